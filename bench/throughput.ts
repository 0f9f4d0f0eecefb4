// Throughput and query round trips in the window, beside other terminals, and frames during a flood.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { barChart } from './chart.js';
import { geometricMean, median, printTable, ROUNDS } from './measure.js';
import { recordPrograms } from './recordings.js';
import { type Desktop, withWayland } from './window/desktop.js';
import { type Display, pause, poll } from './window/display.js';
import { withDisplay, withRunning } from './window/running.js';
import {
  ALACRITTY,
  candela,
  FOOT,
  KITTY,
  MARKER,
  paint,
  type Terminal,
  XTERM_JS,
} from './window/terminals.js';
import { allWorkloads } from './workloads.js';

/** What the kernel's PTY can deliver to a program that reads it in the plainest way. */
const DRAIN: Terminal = {
  name: 'Only draining',
  command: (program, cols, rows) => [
    process.execPath,
    resolve('bench/window/peers/drain.js'),
    JSON.stringify({ program, cols, rows }),
  ],
};
const ON_WAYLAND = [candela(), FOOT, ALACRITTY, KITTY, DRAIN];
const ON_X11 = [
  candela(),
  ALACRITTY,
  KITTY,
  XTERM_JS,
  candela('Candela, software WebGPU', 'renderer=webgpu'),
];
const MEGABYTES = 16;
const CHART = 'dist/.bench/throughput.svg';
const FLOOD_SECONDS = 4;
const FRAME_PIECES_MS = 6;
const RUN_PATIENCE_MS = 180_000;

function save({ folder }: Desktop, inputs: Map<string, Buffer>): string[] {
  return Array.from(inputs.values(), (bytes, index) => {
    const file = join(folder, `${index}.vt`);
    writeFileSync(file, bytes);
    return file;
  });
}

/** One run in a new window: each workload's speed when sent again, then when first sent, and then the table's last two rows. */
function measure(
  desktop: Desktop,
  terminal: Terminal,
  files: string[],
  cols: number,
  rows: number,
): Promise<number[]> {
  const result = join(desktop.folder, 'result.json');
  for (const file of [result, `${result}.ready`]) rmSync(file, { force: true });
  const program = [process.execPath, resolve('bench/window/inside.js'), result, ...files];
  return withRunning(desktop, terminal.command(program, cols, rows), (running) => {
    poll(50, () => existsSync(`${result}.ready`));
    const before = running.cpuMilliseconds();
    poll(100, () => existsSync(result), RUN_PATIENCE_MS);
    const cost = (running.cpuMilliseconds() - before) / (2 * MEGABYTES * files.length);
    const { queries, firstSpeeds, speeds } = JSON.parse(readFileSync(result, 'utf8')) as Record<
      string,
      number[]
    >;
    return [...speeds, ...firstSpeeds, cost, median(queries)];
  });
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

export async function compare(
  desktop: Desktop,
  title: string,
  inputs: Map<string, Buffer>,
  cols: number,
  rows: number,
  terminals: Terminal[],
): Promise<number[][]> {
  const files = save(desktop, inputs);
  const runs = terminals.map((): number[][] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, terminal] of terminals.entries())
      runs[index].push(await measure(desktop, terminal, files, cols, rows));
  }
  const names = [...inputs.keys(), 'geometric mean'];
  const withMean = (speeds: number[]): number[] => [...speeds, geometricMean(speeds)];
  const columns = runs.map((all) => {
    const medians = all[0].map((_, row) => median(all.map((run) => run[row])));
    return [
      ...withMean(medians.splice(0, files.length)),
      ...withMean(medians.splice(0, files.length)),
      ...medians,
    ];
  });
  printTable(`${title} in the window, ${cols}x${rows}, MB/s`, [
    ['workload', ...terminals.map(({ name }) => name)],
    ...[
      ...names,
      ...names.map((name) => `${name}, first sent`),
      'processor, s/GB',
      'query round trip, ms',
    ].map((name, row) => [name, ...columns.map((column) => column[row])]),
  ]);
  return columns;
}

export async function run(): Promise<void> {
  const workloads = allWorkloads(MEGABYTES);
  await withWayland(async (desktop) => {
    const charted = await compare(desktop, 'Workloads', workloads, 80, 24, ON_WAYLAND);
    const names = ON_WAYLAND.map(({ name }) => name);
    writeFileSync(
      CHART,
      barChart('Throughput in an 80x24 window, MB/s', [...workloads.keys()], names, charted),
    );
    console.log(`\nThe chart is in ${CHART}.`);
    await compare(desktop, 'Real programs', await recordPrograms(200, 60, MEGABYTES), 200, 60, ON_WAYLAND);
  });
  await withDisplay(async (display) => {
    const rates: number[] = [];
    const [ascii] = save(display, workloads);
    for (const terminal of ON_X11) rates.push(await framesPerSecond(display, terminal, ascii));
    printTable('Frames a second during the ascii flood', [ON_X11.map(({ name }) => name), rates]);
  });
}
