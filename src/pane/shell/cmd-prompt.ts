// cmd has no hooks. Marks in its PROMPT would also be printed with each line that a batch file echoes, into any file
// that this is redirected to. So its prompts are recognised on the screen.
import type { Cells } from '../../grid/storage/cells.js';
import { reportWindowsDirectory } from '../../vt/strings/directory.js';
import { markSeenPrompt } from '../../vt/strings/prompt.js';
import type { Terminal } from '../../vt/terminal.js';
import type { Pane } from '../pane.js';

const MAX_PROMPT_CELLS = 1024;
const SEQUENCE = /\$E(\[[0-?]*[@-~]|\].*?(\$E\\|\x07)|[0-~])/gi;
/** Python's and conda's environments put their names first. */
const ENVIRONMENTS = String.raw`(?:\([^)]{0,80}\) ?)*`;
const SOME_TEXT = '.{0,80}?';
const CODES: Record<string, string | undefined> = {
  ...{ A: '&', B: '\\|', C: '\\(', F: '\\)', G: '>', L: '<', Q: '=', S: ' ', $: '\\$', '+': '\\+*' },
  ...{ D: SOME_TEXT, M: SOME_TEXT, T: SOME_TEXT, V: SOME_TEXT, N: '[A-Za-z]', _: '\n' },
  P: String.raw`([A-Za-z]:\\[^<>|"*?]*)`,
};

interface Shape {
  /** Each captures the directory, if it shows it. */
  lines: RegExp[];
  /** Its end can be told from what is typed after it. Any other counts only while the cursor stands at its end. */
  isClosed: boolean;
}

function shapeOf(prompt: string): Shape {
  const visible = prompt.replace(SEQUENCE, '');
  const sources = visible
    .replace(/\$(.?)|[\\^.*+?()[\]{}|]/gu, (literal, code?: string) =>
      code === undefined ? `\\${literal}` : (CODES[code.toUpperCase()] ?? ''),
    )
    .split('\n');
  const isClosed = /\$P.*\$G(\$S| )*$/i.test(visible);
  const lines = sources.map((source, index) => {
    const end = isClosed && index === sources.length - 1 ? '' : ' *$';
    return new RegExp(`^${index === 0 ? ENVIRONMENTS : ''}${source.trimEnd()}${end}`);
  });
  return { lines, isClosed };
}

function cellsTaken(cells: Cells, text: string): number {
  let offset = 0;
  while (offset < cells.length && cells.text(0, offset).length < text.length) offset++;
  return offset;
}

function markIfPrompt(terminal: Terminal, { lines, isClosed }: Shape, last: number): void {
  const { transcript } = terminal.primary;
  const first = last - lines.length + 1;
  let directory: string | undefined;
  let offset = 0;
  for (const [index, pattern] of lines.entries()) {
    const cells = transcript.line(first + index)?.cells;
    const found = cells && pattern.exec(cells.text(0, Math.min(cells.length, MAX_PROMPT_CELLS)));
    if (!found) return;
    directory ??= found.at(1);
    offset = cellsTaken(cells, found[0]);
  }
  if (!isClosed && transcript.positionAt(terminal.cursor).offset < offset) return;
  markSeenPrompt(terminal, { line: first, offset: 0 }, { line: last, offset });
  if (directory) reportWindowsDirectory(terminal, directory.trimEnd());
}

/** Marks what looks like `prompt`, which is written in the codes of cmd's PROMPT. */
export function watchCmdPrompts(pane: Pane, prompt: string): void {
  const shape = shapeOf(prompt);
  const { terminal } = pane;
  const { transcript, commands } = terminal.primary;
  /** The first line that may have changed since it was looked at. */
  let unread = transcript.positionAt(terminal.cursor).line;
  pane.on('output', () => {
    if (terminal.isAlternate) return;
    const input = commands.current?.input && transcript.locate(commands.current.input);
    const { line: last, offset } = transcript.positionAt(terminal.cursor);
    // A line without end would otherwise be read whole after every read.
    const end = offset > MAX_PROMPT_CELLS ? last : last + 1;
    const first = Math.max(
      shape.isClosed ? Math.min(unread, last) : last,
      input ? input.line + 1 : transcript.firstLine,
    );
    for (let line = first; line < end; line++) markIfPrompt(terminal, shape, line);
    unread = last;
  });
}
