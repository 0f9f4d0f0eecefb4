// What one visible spinner costs.
import { median, printTable, ROUNDS } from './measure.js';
import { withWayland } from './window/desktop.js';
import { pause } from './window/display.js';
import { withRunning } from './window/running.js';
import { ALACRITTY, barePage, candela, FOOT, type Terminal } from './window/terminals.js';

const HERTZ = 12;
/** Electron has work left for some seconds after it starts. */
const SETTLE_MS = { electron: 4500, native: 1000 };
const MEASURE_MS = 3000;

function spinner(setsTitle: boolean): string[] {
  const text = setsTitle ? '`\\x1b]2;${glyph} working\\x07\\r${glyph}`' : '`\\r${glyph}`';
  const turn = `const glyph = '|/-+'[turn++ % 4]; process.stdout.write(${text})`;
  return [process.execPath, '-e', `let turn = 0; setInterval(() => { ${turn} }, 1000 / ${HERTZ})`];
}

export async function run(): Promise<void> {
  const titled = candela('Candela, with the title too');
  const terminals: Terminal[] = [candela(), titled, barePage('wayland', HERTZ), FOOT, ALACRITTY];
  const shares = terminals.map((): number[] => []);
  await withWayland(async (desktop) => {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, terminal] of terminals.entries()) {
        await withRunning(desktop, terminal.command(spinner(terminal === titled), 80, 24), (running) => {
          pause([FOOT, ALACRITTY].includes(terminal) ? SETTLE_MS.native : SETTLE_MS.electron);
          const before = running.cpuMilliseconds();
          pause(MEASURE_MS);
          shares[index].push((100 * (running.cpuMilliseconds() - before)) / MEASURE_MS);
        });
      }
    }
  });
  printTable(`A ${HERTZ} Hz spinner, % of a core`, [terminals.map(({ name }) => name), shares.map(median)]);
}
