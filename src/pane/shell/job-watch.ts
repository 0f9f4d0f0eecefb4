import { reportFault } from '../../platform/faults.js';
import { Alarm } from '../../time/clock.js';
import type { Pane } from '../pane.js';

/** The gap between looks starts at this, and is then a share of the time that the command has run. */
const SHORTEST_GAP_MS = 10;
const GAP_SHARE = 1 / 8;
/** After this long, only output brings another look. */
const WATCH_MS = 10_000;
const OUTPUT_GAP_MS = 100;
const SPINNER_GAP_MS = 2000;
const CR = 0x0d;

/**
 * Looks at the processes of a command while it runs. An alias or a script may run ssh, and be over long before anyone
 * points at what it printed. A pane at its prompt costs nothing.
 */
export function watchJobs(pane: Pane): void {
  const { clock, whereabouts } = pane;
  const { commands } = pane.terminal.primary;
  let startedAt = -Infinity;
  let inputAt = -Infinity;
  let outputSeenAt = -Infinity;
  const alarm = new Alarm(clock, look);

  function look(): void {
    if (whereabouts.isOnHost || (commands.current && !commands.running)) return;
    const now = clock.now();
    whereabouts.look().catch((error: unknown) => reportFault('looking at a job', error));
    const age = now - startedAt;
    if (age < WATCH_MS) alarm.set(now + Math.max(SHORTEST_GAP_MS, age * GAP_SHARE));
  }

  function start(): void {
    startedAt = clock.now();
    alarm.set(startedAt + SHORTEST_GAP_MS);
  }

  pane.on('terminal', ({ type }) => void (type === 'command-started' && start()));
  pane.on('input', (bytes) => {
    // A shell without marks starts a command at Enter.
    if (!bytes.includes(CR)) inputAt = clock.now();
    else if (!commands.current) start();
  });
  pane.on('output', () => {
    if (clock.now() - outputSeenAt < (pane.spin.isSpinning ? SPINNER_GAP_MS : OUTPUT_GAP_MS)) return;
    outputSeenAt = clock.now();
    // The frame goes first, and an echo's needs the processor all the way to the screen.
    if (outputSeenAt - inputAt < SHORTEST_GAP_MS) alarm.set(outputSeenAt + SHORTEST_GAP_MS);
    else queueMicrotask(look);
  });
  pane.on('dispose', () => alarm.dispose());
}
