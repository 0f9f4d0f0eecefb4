import { parseArgs } from 'node:util';
import type { PaneSettings } from '../../protocol/pane.js';
import { DetachedPane } from '../headless/detached-pane.js';
import { UsageError } from '../errors.js';
import { chunksOf } from '../files.js';
import { parseSettings, parseSize, SCREEN_OPTIONS, formatScreen } from '../headless/screen-options.js';
import { parseFormat } from '../values.js';

/** More than any resize can bring back to the screen. */
const UNSEEN_HISTORY_LINES = 10_000;

/** Nobody can rewind this pane, and history that is not printed need not take its memory. */
function keepingLess(settings: PaneSettings, onlyScreen: boolean): PaneSettings {
  const scrollbackLines = Math.min(
    settings.terminal.scrollbackLines,
    onlyScreen ? UNSEEN_HISTORY_LINES : Infinity,
  );
  return { ...settings, rewindBytes: 0, terminal: { ...settings.terminal, scrollbackLines } };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: SCREEN_OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError('render needs one file, or - for standard input');
  const format = parseFormat(values.format);
  const size = parseSize(values.size);
  const settings = await parseSettings(values.option);

  const pane = new DetachedPane(size, keepingLess(settings, format === 'text' && !values.history));
  try {
    for await (const chunk of chunksOf(positionals[0])) {
      // The parser is fastest when it sees only one kind of array.
      pane.write(new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length));
    }
    process.stdout.write(await formatScreen(pane, format, values.history));
  } finally {
    pane.dispose();
  }
  return 0;
}
