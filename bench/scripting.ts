// What a script's attention costs a pane that is flooded with DEC 2026 frames.
import { headlessPane } from './headless-pane.js';
import { median, milliseconds, printTable } from './measure.js';

const FRAMES = 20_000;
const ROUNDS = 5;

const rows = Array.from(
  { length: 24 },
  (_, row) => `\x1b[${row + 1}H\x1b[3${row % 8}m${'text '.repeat(15)}`,
).join('');

async function framesPerSecond(frame: string, watched: boolean): Promise<number> {
  const bytes = new TextEncoder().encode(frame);
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { pane, calls } = headlessPane(80, 24, 1000);
    if (watched) calls.expectFrameWait();
    times.push(
      await milliseconds(() => {
        for (let count = 0; count < FRAMES; count++) pane.write(bytes);
      }),
    );
    pane.dispose();
  }
  return (1000 * FRAMES) / median(times);
}

export async function run(): Promise<void> {
  const synchronized = `\x1b[?2026h${rows}\x1b[?2026l`;
  const results: [string, number][] = [
    ['Without mode 2026', await framesPerSecond(rows, false)],
    ['No script', await framesPerSecond(synchronized, false)],
    ['Frames kept for a script', await framesPerSecond(synchronized, true)],
  ];
  printTable('Full repaints of 80x24', [
    ['Pane', 'Frames a second', 'Ratio'],
    ...results.map(([name, rate]) => [name, rate, rate / results[0][1]]),
  ]);
}
