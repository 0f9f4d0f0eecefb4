// How long a key takes to be drawn, with the next pane idle and with `yes` flooding it.
import type { PaneEvent } from '../src/protocol/pane.js';
import type { Bridge } from '../src/protocol/window.js';
import { TestApp, xdotool } from '../test/support/app.js';
import prepareDisplay from '../test/support/window-setup.js';
import { median, percentile, printTable } from './measure.js';

const KEYS = 200;
/** No multiple of the display's frame time, so that keys fall at every point of a frame. */
const KEY_INTERVAL_MS = 53;

/** Runs in the page: times each key from its event to the end of the draw that shows its echo. */
function timeKeys([pane, count]: number[]): Promise<number[]> {
  const pressed: number[] = [];
  const times: number[] = [];
  addEventListener('keydown', (event) => pressed.push(event.timeStamp), true);
  return new Promise((resolve) =>
    (window as unknown as { candela: Bridge }).candela.listen((message) => {
      if (!('name' in message) || message.name !== 'paneEvent' || message.args[0] !== pane) return;
      const event = message.args[1] as PaneEvent;
      if (event.type !== 'frame') return;
      // Typing starts on the second row, and every tenth key is Enter.
      const { row, col } = event.frame.state.cursor;
      const shown = (row - 1) * 10 + col;
      // The page asked for its animation frame first, so this runs after it has drawn.
      requestAnimationFrame(() => {
        while (times.length < shown) times.push(performance.now() - pressed[times.length]);
        if (times.length >= count) resolve(times);
      });
    }),
  );
}

async function latencies(neighbour: string): Promise<number[]> {
  const app = await TestApp.launch({ args: ['-o', 'cursor.blink=false'] });
  try {
    await app.waitFor('$');
    await app.action('send_text', { text: `${neighbour}\r` });
    const pane = (await app.action('split_right')) as number;
    await app.waitFor('$');
    await app.type('clear; echo ready; cat >/dev/null\n');
    await app.waitFor(/^ready$/);
    const timing = app.page.evaluate(timeKeys, [pane, KEYS]);
    await app.page.evaluate('0');
    await xdotool('type', '--delay', KEY_INTERVAL_MS, 'abcdefghi\r'.repeat(KEYS / 10));
    return await timing;
  } finally {
    await app.close();
  }
}

export async function run(): Promise<void> {
  const stopDisplay = await prepareDisplay();
  try {
    const [idle, flooded] = [await latencies('cat'), await latencies('yes')];
    const row = (name: string, times: number[]): (string | number)[] => [
      name,
      median(times),
      percentile(times, 0.99),
      median(times) / median(idle),
    ];
    printTable('Key press to drawn frame, in milliseconds', [
      ['Next pane', 'Median', '99th percentile', 'Median over idle'],
      row('Idle', idle),
      row('Flooded by `yes`', flooded),
    ]);
  } finally {
    await stopDisplay?.();
  }
}
