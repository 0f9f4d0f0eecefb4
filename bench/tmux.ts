// tmux's control mode: attaching, a flood, and echo beside that flood. Every clock stops on pixels.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sendSignal } from '../src/platform/send-signal.js';
import { median, percentile, printTable } from './measure.js';
import { type Display, pause, poll } from './window/display.js';
import { type Running, withDisplay, withRunning } from './window/running.js';
import { ALACRITTY, CANDELA_COMMAND, MARKER, paint } from './window/terminals.js';
import { generate, seededRandom } from './workloads.js';

const TURNS = 3;
const [COLS, ROWS] = [120, 40];
const [PANES, LINES] = [10, 10_000];
const FLOODS = ['ascii', 'sgr'];
const FLOOD_MEGABYTES = 8;
const KEYS = 40;
const DONE = 0x00ffff;

const WINDOW = `[window]\ncolumns = ${COLS}\nrows = ${ROWS}\n`;
const FRESH = '[restore]\nworkspace = false\n';
const IN_TMUX = '[shell]\ntmux = "bench"\n';

/** A server of the benchmark's own, and the terminals that attach to it. */
class Bench {
  private readonly env: string[];

  constructor(readonly display: Display) {
    this.env = ['env', '-u', 'TMUX', `TMUX_TMPDIR=${display.folder}`, 'LANG=C.UTF-8'];
    this.file(
      'tmux.conf',
      `set -g history-limit ${2 * LINES}\nset -g status off\nset -as terminal-features ',*:RGB'\n`,
    );
  }

  file(name: string, content: string | Buffer): string {
    const path = join(this.display.folder, name);
    writeFileSync(path, content);
    return path;
  }

  tmux(...args: string[]): string {
    const config = join(this.display.folder, 'tmux.conf');
    return execFileSync(this.env[0], [...this.env.slice(1), 'tmux', '-f', config, ...args], {
      encoding: 'utf8',
    });
  }

  async withSession<T>(script: string, work: () => Promise<T>): Promise<T> {
    this.tmux('new-session', '-d', '-s', 'bench', '-x', `${COLS}`, '-y', `${ROWS}`, script);
    try {
      return await work();
    } finally {
      this.tmux('kill-server');
      pause(200);
    }
  }

  /** How long a control client that only looks for the flood's end takes. */
  async drain(): Promise<number> {
    const client = spawn(this.env[0], [...this.env.slice(1), 'tmux', '-C', 'attach']);
    await once(client.stdout, 'data');
    const start = performance.now();
    client.stdin.write('send-keys Enter\n');
    let last = '';
    for await (const chunk of client.stdout) {
      last = last.slice(-200) + (chunk as Buffer).toString('latin1', Math.max(0, chunk.length - 200));
      if (last.includes(paint(DONE).slice(1, 20))) break;
    }
    sendSignal(client);
    return performance.now() - start;
  }

  candela<T>(config: string, measure: (running: Running) => T): Promise<T> {
    return withRunning(this.display, [...this.env, ...CANDELA_COMMAND], measure, WINDOW + config);
  }

  /** Measures control mode in Candela, and then ordinary tmux in Alacritty. */
  async inBoth<T>(measure: (running: Running) => T): Promise<[T, T]> {
    const ordinary = [...this.env, ...ALACRITTY.command(['tmux', 'attach'], COLS, ROWS)];
    return [await this.candela(FRESH + IN_TMUX, measure), await withRunning(this.display, ordinary, measure)];
  }
}

async function attaching(bench: Bench): Promise<void> {
  const lines = generate('ascii', 2).toString().split('\n').slice(0, LINES);
  const history = bench.file('history', `${lines.join('\n')}\n`);
  const marker = bench.file('marker', paint(MARKER));
  const filled = (...files: string[]): string => `cat ${history} ${files.join(' ')} -`;
  const shown = (running: Running, restMs = 0): number => {
    running.shows();
    const ms = performance.now() - running.startedAt;
    pause(restMs);
    return ms;
  };
  const times = new Map<string, number[]>();
  async function time(name: string, config: string, restMs?: number): Promise<void> {
    times.set(name, [
      ...(times.get(name) ?? []),
      await bench.candela(config, (running) => shown(running, restMs)),
    ]);
  }
  const plain = `${FRESH}[shell]\nprogram = "cat"\nargs = ["${marker}", "-"]\n`;
  // The first launch fills the caches.
  await bench.candela(plain, shown);
  for (let turn = 0; turn < TURNS; turn++) {
    await time('A plain launch', plain);
    for (const adding of ['new-window', 'split-window']) {
      await bench.withSession(filled(), async () => {
        // The last pane has the marker. It is the current one, and the last of its tab to be loaded.
        for (let pane = 1; pane < PANES; pane++)
          bench.tmux(adding, pane === PANES - 1 ? filled(marker) : filled(), ';', 'select-layout', 'tiled');
        pause(500);
        if (adding === 'split-window') return time(`One tab of ${PANES} panes`, FRESH + IN_TMUX);
        rmSync(join(bench.display.folder, 'home/.local/state/candela/workspace'), {
          recursive: true,
          force: true,
        });
        // The other tabs get time to open, and so be saved.
        await time(`${PANES} tabs`, IN_TMUX, 2500);
        await time(`${PANES} tabs, restored`, IN_TMUX);
      });
    }
  }
  const rows = [...times].map(([name, each]) => [name, median(each)] as const);
  printTable(`Launch to the visible tab, with ${LINES} lines in each tmux pane`, [
    ['', 'ms', 'ratio'],
    ...rows.map(([name, ms]) => [name, ms, ms / rows[0][1]]),
  ]);
}

async function flooding(bench: Bench): Promise<void> {
  const [ready, done] = [MARKER, DONE].map((color) => bench.file(`${color}`, `\x1b[m\r\n${paint(color)}`));
  const rows = [];
  for (const name of FLOODS) {
    const flood = bench.file('flood', generate(name, FLOOD_MEGABYTES));
    const script = `while clear; cat ${ready}; read x; do cat ${flood} ${done}; read x; done`;
    const speeds = await bench.withSession(script, () =>
      bench.inBoth((running) => {
        const turn = (): number => {
          running.shows();
          pause(500);
          bench.tmux('send-keys', 'Enter');
          const start = performance.now();
          poll(10, () => bench.display.find(DONE));
          const seconds = (performance.now() - start) / 1000;
          bench.tmux('send-keys', 'Enter');
          return FLOOD_MEGABYTES / seconds;
        };
        return median(Array.from({ length: TURNS }, turn));
      }),
    );
    const drains = [];
    while (drains.length < TURNS) drains.push(await bench.withSession(script, () => bench.drain()));
    const most = (1000 * FLOOD_MEGABYTES) / median(drains);
    rows.push([name, ...speeds, speeds[0] / speeds[1], most]);
  }
  printTable('A flood, MB/s', [
    [
      'output',
      'Candela, control mode',
      `${ALACRITTY.name}, ordinary tmux`,
      'ratio',
      'control mode, discarded',
    ],
    ...rows,
  ]);
}

async function echoing(bench: Bench): Promise<void> {
  const { display } = bench;
  const colors = [DONE, MARKER];
  const [first, second] = colors.map((color) => bench.file(`${color}`, `\r${paint(color)}`));
  const echo = `stty raw -echo; a=$(cat ${first}) b=$(cat ${second}); printf '\\033[?25l%s' "$b"
    while read -rn1; do printf %s "$a"; read -rn1; printf %s "$b"; done`;
  const flood = bench.file('flood', generate('ascii', FLOOD_MEGABYTES));
  const results = await bench.withSession(`bash ${bench.file('echo', echo)}`, () =>
    bench.inBoth((running) => {
      const spot = running.shows();
      running.focus(spot);
      const random = seededRandom(1);
      const press = (_: unknown, index: number): number => {
        pause(random(400, 800) / 10);
        const start = performance.now();
        display.act('key --delay 0 a');
        poll(0.25, () => display.colorAt(spot) === colors[index % 2]);
        return performance.now() - start;
      };
      const typing = (): number[] => {
        pause(1000);
        const times = Array.from({ length: KEYS }, press);
        return [median(times), percentile(times, 0.95)];
      };
      const alone = typing();
      bench.tmux('split-window', '-hd', `while cat ${flood}; do :; done`);
      const beside = typing();
      bench.tmux('kill-pane', '-a');
      return [...alone, ...beside];
    }),
  );
  printTable('Key press to changed pixels, ms', [
    ['', 'median', '95th percentile', 'median beside a flood', '95th percentile'],
    ['Candela, control mode', ...results[0]],
    [`${ALACRITTY.name}, ordinary tmux`, ...results[1]],
  ]);
}

export async function run(): Promise<void> {
  await withDisplay(async (display) => {
    const bench = new Bench(display);
    console.log(bench.tmux('-V').trim());
    for (const measure of [attaching, flooding, echoing]) await measure(bench);
  });
}
