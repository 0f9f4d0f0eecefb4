// Parsing speed beside @xterm/headless, in one process, with the same size, history and chunks.
import xterm from '@xterm/headless';
import { headlessPane } from './headless-pane.js';
import { geometricMean, median, milliseconds, printTable } from './measure.js';
import { recordPrograms } from './recordings.js';
import { allWorkloads } from './workloads.js';

const HISTORY_LINES = 10_000;
const CHUNK_BYTES = 64 * 1024;
const MEGABYTES = 4;
/** Many short turns, so that a busy moment on the machine slows both. */
const ROUNDS = 15;

function chunksOf(data: Uint8Array): Uint8Array[] {
  const count = Math.ceil(data.length / CHUNK_BYTES);
  return Array.from({ length: count }, (_, index) =>
    data.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
  );
}

async function compareCores(
  title: string,
  inputs: Map<string, Uint8Array>,
  cols: number,
  rows: number,
): Promise<void> {
  const table: [string, number, number, number][] = [];
  for (const [name, data] of inputs) {
    const chunks = chunksOf(data);
    const { pane } = headlessPane(cols, rows, HISTORY_LINES);
    const peer = new xterm.Terminal({ cols, rows, scrollback: HISTORY_LINES, logLevel: 'off' });
    const ours: number[] = [];
    const theirs: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await milliseconds(() => chunks.forEach((chunk) => pane.write(chunk))));
      theirs.push(
        await milliseconds(async () => {
          for (const chunk of chunks) peer.write(chunk);
          await new Promise<void>((resolve) => peer.write('', resolve));
        }),
      );
    }
    pane.dispose();
    peer.dispose();
    const speed = (times: number[]): number => data.length / median(times) / 1000;
    table.push([name, speed(ours), speed(theirs), speed(ours) / speed(theirs)]);
  }
  printTable(`${title}, ${cols}x${rows}, MB/s`, [
    ['workload', 'Candela', '@xterm/headless', 'ratio'],
    ...table,
    ['geometric mean', ...([1, 2, 3] as const).map((col) => geometricMean(table.map((row) => row[col])))],
  ]);
}

export async function run(): Promise<void> {
  await compareCores('Workloads through the core', allWorkloads(MEGABYTES), 80, 24);
  await compareCores('Real programs through the core', await recordPrograms(200, 60, MEGABYTES), 200, 60);
}
