// Memory and idle CPU, beside an empty Electron window.
import { printTable } from './measure.js';
import { type Display, pause } from './window/display.js';
import { FROM_TERMINAL, withPlainLaunch } from './window/plain-launch.js';
import { type Running, withDisplay, withRunning } from './window/running.js';
import { EMPTY_WINDOW, TUNED_EMPTY_WINDOW } from './window/terminals.js';

const SETTLE_MS = 6000;
const TABS = 20;
const IDLE_MS = 20_000;

type Row = (string | number)[];

function idleMegabytes(running: Running): number {
  running.shows();
  pause(SETTLE_MS);
  return running.megabytes();
}

function openTabs(display: Display): void {
  for (let tab = 1; tab < TABS; tab++) {
    display.act('key ctrl+shift+t');
    pause(500);
  }
}

async function idleMemory(display: Display): Promise<Row[]> {
  const rows: Row[] = [];
  for (const empty of [EMPTY_WINDOW, TUNED_EMPTY_WINDOW])
    rows.push([empty.name, await withRunning(display, empty.command([], 80, 24), idleMegabytes)]);
  return [
    ...rows,
    ['Candela, from a desktop', await withPlainLaunch(display, idleMegabytes)],
    ['Candela, from a terminal', await withPlainLaunch(display, idleMegabytes, FROM_TERMINAL)],
  ];
}

function manyTabs(display: Display, running: Running): Row[] {
  running.focus(running.shows());
  const before = idleMegabytes(running);
  openTabs(display);
  pause(IDLE_MS);
  const cpuBefore = running.cpuMilliseconds();
  pause(IDLE_MS);
  return [
    ['Each further pane, MB', (running.megabytes() - before) / (TABS - 1)],
    [`Idle with ${TABS} tabs, % of a core`, (100 * (running.cpuMilliseconds() - cpuBefore)) / IDLE_MS],
  ];
}

export async function run(): Promise<void> {
  await withDisplay(async (display) => {
    printTable('Idle memory', [['', 'MB'], ...(await idleMemory(display))]);
    printTable('Panes', [
      ['', 'Candela'],
      ...(await withPlainLaunch(display, (running) => manyTabs(display, running))),
    ]);
  });
}
