// Parsing speed beside @xterm/headless and Ghostty's core. Each run is a new process, less the time of one with no input.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fetchGhostty, RESTTY_VERSION } from './core/ghostty.js';
import { geometricMean, median, packageVersion, printTable, ROUNDS } from './measure.js';
import { recordPrograms } from './recordings.js';
import { allWorkloads, variantWorkloads } from './workloads.js';

const MEGABYTES = 24;

type Core = (cols: number, rows: number, file: string) => string[];

const fed =
  (emulator: string): Core =>
  (cols, rows, file) => ['dist/.bench/feed.js', emulator, `${cols}`, `${rows}`, file];

const CORES: Record<string, Core> = {
  '`candela render`': (cols, rows, file) => ['bin/candela.js', 'render', '--size', `${cols}x${rows}`, file],
  'With frames': fed('candela'),
  [`@xterm/headless ${packageVersion('@xterm/headless')}`]: fed('xterm'),
  [`Ghostty (restty ${RESTTY_VERSION})`]: fed('ghostty'),
};

/** Not a number if it fails. */
function timeProcess(args: string[]): number {
  const start = performance.now();
  const { status } = spawnSync(process.execPath, args, { stdio: 'ignore' });
  return status === 0 ? performance.now() - start : NaN;
}

function compareCores(title: string, inputs: Map<string, Uint8Array>, cols: number, rows: number): void {
  const folder = mkdtempSync(join(tmpdir(), 'candela-bench-'));
  const [empty, file] = [join(folder, 'empty.vt'), join(folder, 'input.vt')];
  writeFileSync(empty, '');
  const cores = Object.values(CORES);
  const starts = cores.map((): number[] => []);
  const times = Array.from(inputs.values(), (data) => {
    writeFileSync(file, data);
    const rounds = Array.from({ length: ROUNDS }, () =>
      cores.map((core, index) => {
        starts[index].push(timeProcess(core(cols, rows, empty)));
        return timeProcess(core(cols, rows, file));
      }),
    );
    return cores.map((_, index) => median(rounds.map((round) => round[index])));
  });
  // Starting takes longer than most inputs do, so all of its samples count for each.
  const speeds = Array.from(inputs.values(), ({ length }, row) =>
    times[row].map((time, index) => length / (time - median(starts[index])) / 1000),
  );
  rmSync(folder, { recursive: true });
  speeds.push(
    cores.map((_, index) => geometricMean(speeds.map((row) => row[index]).filter(Number.isFinite))),
  );
  printTable(`${title} through the core, ${cols}x${rows}, MB/s`, [
    ['workload', ...Object.keys(CORES)],
    ...[...inputs.keys(), 'geometric mean'].map((name, row) => [name, ...speeds[row]]),
  ]);
}

export async function run(): Promise<void> {
  fetchGhostty();
  compareCores('Workloads', allWorkloads(MEGABYTES), 80, 24);
  compareCores('Variants', variantWorkloads(MEGABYTES), 80, 24);
  compareCores('Real programs', await recordPrograms(200, 60, MEGABYTES), 200, 60);
}
