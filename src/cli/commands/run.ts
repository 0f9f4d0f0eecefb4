import { parseArgs } from 'node:util';
import { PaneFactory, SpawnError, type PaneHandle } from '../../pane/handle.js';
import { CommandError, UsageError } from '../errors.js';
import { formatScreen, parseSettings, parseSize, SCREEN_OPTIONS } from '../headless/screen-options.js';
import { STOP_SIGNALS, statusAfter } from '../../pty/signals.js';
import { parseFormat, parseSeconds } from '../values.js';

/** As timeout(1) exits. */
const TIMED_OUT = 124;

function stopSignalStatus(): Promise<number> {
  return new Promise((resolve) => {
    for (const name of STOP_SIGNALS) process.once(name, () => resolve(statusAfter(name)));
  });
}

/** The status to exit with, once the program has exited, time has run out or we are told to stop. */
function outcome(pane: PaneHandle, stopped: Promise<number>, seconds: number | undefined): Promise<number> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise<number>((resolve) => {
    void pane.exited.then(({ code }) => resolve(code));
    void stopped.then(resolve);
    if (seconds === undefined) return;
    timer = setTimeout(() => {
      console.error(`candela: ${pane.program} timed out after ${seconds} s`);
      resolve(TIMED_OUT);
    }, seconds * 1000);
  }).finally(() => clearTimeout(timer));
}

export async function run(args: string[]): Promise<number> {
  const split = args.indexOf('--');
  const [program, ...programArgs] = split < 0 ? [] : args.slice(split + 1);
  if (program === undefined) throw new UsageError('run needs -- and then a program');
  const options = { ...SCREEN_OPTIONS, timeout: { type: 'string' } } as const;
  const { values } = parseArgs({ args: args.slice(0, split), options });
  const format = parseFormat(values.format);
  const size = parseSize(values.size);
  const seconds = values.timeout === undefined ? undefined : parseSeconds('--timeout', values.timeout);

  const panes = new PaneFactory();
  try {
    const settings = await parseSettings(values.option);
    // Listening only afterwards would let an early signal end this process and leave the program running.
    const stopped = stopSignalStatus();
    const pane = panes.spawn({ program, args: programArgs, cwd: process.cwd(), size, settings });
    pane.onEvent((event) => {
      if (event.type === 'notice') console.error(`candela: ${event.message}`);
      // There is no clipboard here, and the program is waiting.
      if (event.type === 'clipboard-read') pane.send('answerClipboardRead', '');
    });
    const status = await outcome(pane, stopped, seconds);
    const screen = await formatScreen(pane, format, values.history);
    await new Promise((written) => process.stdout.write(screen, written));
    await panes.dispose();
    panes.exitIfStuck(status);
    return status;
  } catch (error) {
    await panes.dispose();
    throw error instanceof SpawnError ? new CommandError(error.message, error.status) : error;
  }
}
