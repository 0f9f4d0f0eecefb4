import type { CellPoint, Position } from '../../grid/position.js';
import type { Command, CommandLog } from '../state/commands.js';
import { MIB, osc, type Outcome, type StringSequence } from '../parser/sequence.js';
import type { Terminal } from '../terminal.js';
import { decodePercents } from './directory.js';

const REDRAWS = new Map<string | undefined, Command['redraws']>([
  ['1', 'all'],
  ['last', 'last'],
]);

/** As long as a line of cmd.exe can be. */
const MAX_ENTERED_LENGTH = 8191;
const MAX_JOBS = 256;
const MAX_JOB_LENGTH = 1024;

const withoutBlanks = (text: string): string => text.replace(/\s/g, '');

/**
 * Bash's last history entry has the tabs and blanks that the screen loses, and what `!!` stood for. But it joins
 * the lines of a loop, splits those of a paste, and may be an older command's.
 */
function reconcile(recalled: string | undefined, shown: string): string {
  if (!recalled) return shown;
  const isExpansion = /^\^|!/.test(shown) && shown.endsWith(`\n${recalled}`);
  const hasRightPrompt = !shown.includes('\n') && shown.startsWith(`${recalled}   `);
  return isExpansion || hasRightPrompt || withoutBlanks(shown) === withoutBlanks(recalled) ? recalled : shown;
}

function start({ host }: Terminal, command: Command, text: string, commands: CommandLog): void {
  commands.setText(command, text);
  commands.typed.clear();
  commands.redraw.end();
  command.startedAt = host.now();
  host.notify({ type: 'command-started' });
}

function finish({ buffer: { commands }, host }: Terminal, point: CellPoint, status = ''): void {
  const command = commands.running;
  if (!command) return;
  commands.mark('end', point);
  command.finishedAt = host.now();
  if (/^-?\d{1,10}$/.test(status)) command.exitCode = Number(status);
  commands.lastFinished = command;
  if (command.exitCode) commands.anyFailed = true;
  host.notify({ type: 'command-finished' });
}

/** Starts the command of a shell that cannot say so, if the cursor has left the line that it was typed on. */
export function startEnteredCommand(terminal: Terminal): void {
  const { commands, transcript, savedCursor } = terminal.primary;
  const command = commands.current;
  if (!command?.startsAtEnter || !command.input) return;
  const input = transcript.locate(command.input);
  const cursor = terminal.isAlternate ? savedCursor : terminal.cursor;
  if (!input || !cursor || transcript.positionAt(cursor).line <= input.line) return;
  command.startsAtEnter = false;
  const cells = transcript.line(input.line)?.cells;
  const text =
    cells && input.offset < cells.length
      ? cells.text(input.offset, Math.min(cells.length, input.offset + MAX_ENTERED_LENGTH)).trim()
      : '';
  if (!text || command.output) return;
  command.output = transcript.anchor({ line: input.line + 1, offset: 0 });
  start(terminal, command, text, commands);
}

/** Marks a prompt that came without marks. Its command starts with the next line. */
export function markSeenPrompt(terminal: Terminal, start: Position, end: Position): void {
  const { commands, transcript } = terminal.primary;
  startEnteredCommand(terminal);
  const { current: earlier, running } = commands;
  // It may have scrolled away already, so the marks are made on the screen and then moved.
  const point = transcript.pointAt(start) ?? { row: 0, col: 0 };
  finish(terminal, point);
  commands.markPrompt(point, undefined);
  for (const anchor of [running?.end, commands.current?.prompt]) if (anchor) transcript.move(anchor, start);
  if (commands.current)
    Object.assign(commands.current, { input: transcript.anchor(end), startsAtEnter: true });
  terminal.host.notify({ type: 'prompt-shown', skipped: earlier !== undefined && !earlier.output });
  startEnteredCommand(terminal);
}

/** `J;SHELL;PID,COMMAND;...` */
function listJobs({ host }: Terminal, payload: string): void {
  const [, shell, ...listed] = payload.split(';', MAX_JOBS + 2);
  const jobs = listed.map((job) => ({
    pid: parseInt(job),
    text: decodePercents(job.slice(job.indexOf(',') + 1, MAX_JOB_LENGTH)),
  }));
  host.notify({ type: 'jobs', shell: Number(shell), jobs });
}

function markCommand(terminal: Terminal, payload: string): Outcome {
  if (payload.startsWith('J;')) return listJobs(terminal, payload);
  startEnteredCommand(terminal);
  const { buffer, cursor, host } = terminal;
  const { commands } = buffer;
  const [kind, ...options] = payload.split(';');
  const option = (name: string): string | undefined =>
    options.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
  const decoded = (name: string): string | undefined => {
    const value = option(name);
    return value && decodePercents(value);
  };
  const command = commands.current;
  const editing = command && !command.output;
  // Of a last line that is redrawn alone, only the end is marked.
  const drawn =
    kind === 'A' ? 0 : kind === 'B' && command?.redraws === 'last' ? command.lastLineWidth : undefined;
  if (drawn !== undefined && !commands.hasStrayOutput) commands.redraw.closeGap(cursor, drawn);
  const point = { row: cursor.row, col: cursor.pendingWrap ? cursor.col + 1 : cursor.col };
  commands.hasStrayOutput = false;
  switch (kind) {
    case 'A':
    case 'P': {
      // Continuation and right-hand prompts belong to the command being typed.
      const role = option('k') ?? 'i';
      if (role !== 'i' && role !== 'r') commands.redraw.end();
      if (role !== 'i')
        return editing ? commands.typed.mark(role === 'r' ? 'right' : 'more', point) : undefined;
      // A nested shell's prompt: the command that started it will get no status.
      finish(terminal, point);
      if (!commands.markPrompt(point, REDRAWS.get(option('redraw')))) return;
      return host.notify({ type: 'prompt-shown', skipped: editing === true });
    }
    case 'B':
      if (!editing) return;
      if (!command.input) commands.markPromptEnd(command, point);
      commands.redraw.land(cursor);
      if (option('enter')) command.startsAtEnter = true;
      if (commands.typed.lastKind !== 'right') commands.typed.mark('input', point);
      return;
    case 'C':
      // fish 4 sends its own mark before the user's hooks have printed, and our script's comes after them.
      if (commands.running && option('move')) return commands.mark('output', point);
      if (!editing) return;
      commands.mark('output', point);
      return start(
        terminal,
        command,
        decoded('cmdline_url') ?? reconcile(decoded('history_url'), commands.typed.read(point)),
        commands,
      );
    case 'D':
      return finish(terminal, point, options[0]);
    case 'R': {
      const row = commands.redraw.topRow;
      if (!editing || row === undefined) return;
      Object.assign(cursor, { row, col: 0, pendingWrap: false });
      return commands.mark('prompt', cursor);
    }
    default:
      return 'unsupported';
  }
}

export const PROMPT_STRINGS: readonly StringSequence[] = [
  osc(
    133,
    'Prompt marks',
    'Mark a prompt (`A` or `P`), its end (`B`), a redraw (`R`), the start of output (`C`) and the exit status (`D`), or list the jobs of a shell (`J`)',
    { limit: MIB, run: markCommand },
  ),
];
