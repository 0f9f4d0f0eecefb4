// Throughput and query round trips in the window, beside other terminals, and frames during a flood.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { barChart } from './chart.js';
import { geometricMean, median, printTable } from './measure.js';
import { recordPrograms } from './recordings.js';
import { type Display, pause, poll } from './window/display.js';
import {
  ALACRITTY,
  candela,
  KITTY,
  MARKER,
  paint,
  type Terminal,
  withDisplay,
  withRunning,
  XTERM_JS,
} from './window/terminals.js';
import { allWorkloads } from './workloads.js';

const TERMINALS = [
  candela(),
  ALACRITTY,
  KITTY,
  XTERM_JS,
  candela('Candela, software WebGPU', 'renderer=webgpu'),
];
const CHART = 'dist/.bench/throughput.svg';
const FLOOD_SECONDS = 4;
const FRAME_PIECES_MS = 6;
const RUN_PATIENCE_MS = 180_000;

function save(display: Display, inputs: Map<string, Buffer>): string[] {
  return Array.from(inputs.values(), (bytes, index) => {
    const file = join(display.folder, `${index}.vt`);
    writeFileSync(file, bytes);
    return file;
  });
}

async function measure(
  display: Display,
  terminal: Terminal,
  files: string[],
  cols: number,
  rows: number,
): Promise<number[]> {
  const result = join(display.folder, 'result.json');
  rmSync(result, { force: true });
  const program = [process.execPath, resolve('bench/window/inside.js'), result, ...files];
  // kitty can outlive its program, so the result marks the end.
  await withRunning(display, terminal.command(program, cols, rows), () =>
    poll(250, () => existsSync(result), RUN_PATIENCE_MS),
  );
  const { queries, workloads } = JSON.parse(readFileSync(result, 'utf8')) as {
    queries: number[];
    workloads: number[][];
  };
  const speeds = workloads.map(median);
  return [...speeds, geometricMean(speeds), median(queries)];
}

/** Counts how often one line of pixels changes while a file is printed over and over. */
function framesPerSecond(display: Display, terminal: Terminal, file: string): Promise<number> {
  const script = `stty raw; printf '\\033[12H%s' "$1"; sleep 2; while cat "$2"; do :; done`;
  return withRunning(
    display,
    terminal.command(['sh', '-c', script, 'sh', paint(MARKER), file], 80, 24),
    (running) => {
      const { y } = running.shows();
      pause(3000);
      // One of the two lines passes through letters, wherever the rows fall.
      const sample = (): number =>
        [y, y + 7].reduce(
          (total, at) => display.row(at).reduce((hash, pixel) => (hash * 31 + pixel) | 0, total),
          0,
        );
      let [frames, last] = [0, 0];
      for (const end = performance.now() + 1000 * FLOOD_SECONDS; performance.now() < end; pause(2)) {
        if (sample() === last) continue;
        frames++;
        // A frame can reach the X server in pieces.
        pause(FRAME_PIECES_MS);
        last = sample();
      }
      return frames / FLOOD_SECONDS;
    },
  );
}

async function compare(
  display: Display,
  title: string,
  inputs: Map<string, Buffer>,
  cols: number,
  rows: number,
  terminals: Terminal[],
): Promise<number[][]> {
  const files = save(display, inputs);
  const columns: number[][] = [];
  for (const terminal of terminals) columns.push(await measure(display, terminal, files, cols, rows));
  printTable(`${title} in the window, ${cols}x${rows}, MB/s`, [
    ['workload', ...terminals.map(({ name }) => name)],
    ...[...inputs.keys(), 'geometric mean', 'query round trip, ms'].map((name, row) => [
      name,
      ...columns.map((column) => column[row]),
    ]),
  ]);
  return columns;
}

export async function run(): Promise<void> {
  await withDisplay(async (display) => {
    const workloads = allWorkloads(16);
    const charted = (await compare(display, 'Workloads', workloads, 80, 24, TERMINALS)).slice(0, 4);
    const [names, groups] = [TERMINALS.slice(0, 4).map(({ name }) => name), [...workloads.keys()]];
    writeFileSync(CHART, barChart('Throughput in an 80x24 window, MB/s', groups, names, charted));
    console.log(`\nThe chart is in ${CHART}.`);

    const rates: number[] = [];
    const [ascii] = save(display, workloads);
    for (const terminal of TERMINALS) rates.push(await framesPerSecond(display, terminal, ascii));
    printTable('Frames a second during the ascii flood', [TERMINALS.map(({ name }) => name), rates]);

    await compare(
      display,
      'Real programs',
      await recordPrograms(200, 60, 16),
      200,
      60,
      TERMINALS.slice(0, 3),
    );
  });
}
