// From a key press to changed pixels on the X server.
import { median, percentile, printTable, ROUNDS } from './measure.js';
import { type Display, pause, poll } from './window/display.js';
import { withDisplay, withRunning } from './window/running.js';
import {
  ALACRITTY,
  barePage,
  candela,
  KITTY,
  MARKER,
  paint,
  type Terminal,
  XTERM_JS,
} from './window/terminals.js';
import { seededRandom } from './workloads.js';

/** For each launch. A short run has fewer. */
const KEYS = 1 + 16 * ROUNDS;
const COLORS = [0x00ffff, MARKER];

/** Answers each key with the next colour. */
const ECHO = [
  'bash',
  '-c',
  `stty raw -echo; printf '\\033[?25l%s' "$1"; while read -rn1; do printf '\\r%s' "$0"; read -rn1; printf '\\r%s' "$1"; done`,
  ...COLORS.map((color) => paint(color)),
];

function latencies(display: Display, terminal: Terminal, flooded: boolean): Promise<number[]> {
  const config = '[shell]\nprogram = "yes"';
  return withRunning(
    display,
    terminal.command(ECHO, 80, 24),
    (running) => {
      const spot = running.shows();
      running.focus(spot);
      pause(2000);
      // The new pane runs the configured shell. Then the focus goes back.
      for (const chord of flooded ? ['ctrl+shift+d', 'ctrl+shift+Left'] : []) {
        display.act(`key ${chord}`);
        pause(1500);
      }
      const random = seededRandom(1);
      return Array.from({ length: KEYS }, (_, index) => {
        // Uneven gaps put the keys at every point of a display frame.
        pause(random(400, 800) / 10);
        const start = performance.now();
        display.act('key --delay 0 a');
        poll(0.25, () => display.colorAt(spot) === COLORS[index % 2]);
        return performance.now() - start;
      });
    },
    config,
  );
}

export async function run(): Promise<void> {
  await withDisplay(async (display) => {
    const flooded = candela('Candela, with `yes` in the next pane');
    const terminals = [candela(), flooded, barePage('x11'), XTERM_JS, ALACRITTY, KITTY];
    const times = terminals.map((): number[][] => []);
    for (let turn = 0; turn < ROUNDS; turn++) {
      for (const [index, terminal] of terminals.entries())
        times[index].push(await latencies(display, terminal, terminal === flooded));
    }
    const rows = terminals.map(({ name }, index) => {
      // A launch's first key runs cold code. It alone would make the 99th percentile.
      const [firsts, later] = [
        times[index].map(([first]) => first),
        times[index].flatMap((turn) => turn.slice(1)),
      ];
      return [name, median(later), percentile(later, 0.99), median(firsts)];
    });
    printTable('Key press to changed pixels, ms', [
      ['terminal', 'median', '99th percentile', 'first key'],
      ...rows,
    ]);
  });
}
