// Launch time, memory and idle CPU, beside an empty Electron window.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { median, printTable } from './measure.js';
import { type Display, pause } from './window/display.js';
import { logFile } from './window/log-file.js';
import { type Running, withDisplay, withRunning } from './window/running.js';
import { CANDELA_COMMAND, EMPTY_WINDOW, MARKER, paint, TUNED_EMPTY_WINDOW } from './window/terminals.js';

const LAUNCHES = 31;
const SETTLE_MS = 6000;
const TABS = 20;
const RESTORED_LINES = 10_000;
const IDLE_MS = 20_000;
const SECOND_MARKER = 0x00ffff;

type Row = (string | number)[];

const workspaceOf = (display: Display): string => join(display.folder, 'home/.local/state/candela/workspace');

function shellConfig(...args: string[]): string {
  return `[window]\ncolumns = 80\nrows = 24\n[shell]\nprogram = "sh"\nargs = ${JSON.stringify(['-c', ...args])}`;
}

/** A plain launch, whose first shell prompts in one colour and later ones in another. */
function withPlainLaunch<T>(display: Display, measure: (running: Running) => T): Promise<T> {
  const flag = join(display.folder, 'started');
  rmSync(flag, { force: true });
  rmSync(workspaceOf(display), { force: true, recursive: true });
  const script = 'if [ -e "$0" ]; then printf %s "$2"; else : > "$0"; printf %s "$1"; fi; read line';
  return withRunning(
    display,
    CANDELA_COMMAND,
    measure,
    shellConfig(script, flag, paint(MARKER), paint(SECOND_MARKER)),
  );
}

function launchTime(running: Running): number {
  running.shows();
  return performance.now() - running.startedAt;
}

function idleMegabytes(running: Running): number {
  running.shows();
  pause(SETTLE_MS);
  return running.megabytes();
}

function furtherWindowTime(display: Display, running: Running): number {
  running.focus(running.shows());
  pause(1500);
  const start = performance.now();
  display.act('key --delay 0 ctrl+shift+n');
  running.shows(SECOND_MARKER);
  return performance.now() - start;
}

function openTabs(display: Display): void {
  for (let tab = 1; tab < TABS; tab++) {
    display.act('key ctrl+shift+t');
    pause(500);
  }
}

/** Fills a workspace with history, and returns a way to time a launch that restores it. */
async function restoredLaunch(display: Display): Promise<() => Promise<number>> {
  const [workspace, saved] = [workspaceOf(display), join(display.folder, 'saved')];
  const fill = (running: Running): void => {
    running.focus(running.shows(SECOND_MARKER));
    openTabs(display);
    pause(SETTLE_MS);
  };
  const file = logFile(display, RESTORED_LINES, paint(SECOND_MARKER));
  rmSync(workspace, { force: true, recursive: true });
  await withRunning(display, CANDELA_COMMAND, fill, shellConfig('cat "$0"; read line', file));
  cpSync(workspace, saved, { recursive: true });
  return () => {
    rmSync(workspace, { force: true, recursive: true });
    cpSync(saved, workspace, { recursive: true });
    return withRunning(
      display,
      CANDELA_COMMAND,
      launchTime,
      shellConfig('printf %s "$0"; read line', paint(MARKER)),
    );
  };
}

async function launches(display: Display): Promise<Row[]> {
  const empties = [EMPTY_WINDOW, TUNED_EMPTY_WINDOW];
  const times: number[][] = [[], [], [], [], []];
  const restore = await restoredLaunch(display);
  // Taking turns spreads any noise evenly.
  for (let round = 0; round < LAUNCHES; round++) {
    for (const [index, empty] of empties.entries())
      times[index].push(await withRunning(display, empty.command([], 80, 24), launchTime));
    await withPlainLaunch(display, (running) => {
      times[2].push(launchTime(running));
      times[3].push(furtherWindowTime(display, running));
    });
    times[4].push(await restore());
  }
  const rows: Row[] = [];
  for (const [index, empty] of empties.entries()) {
    rows.push([
      empty.name,
      median(times[index]),
      await withRunning(display, empty.command([], 80, 24), idleMegabytes),
    ]);
  }
  return [
    ...rows,
    ['Candela', median(times[2]), await withPlainLaunch(display, idleMegabytes)],
    ['A further Candela window', median(times[3]), ''],
    [`Restoring ${TABS} tabs of ${RESTORED_LINES} lines`, median(times[4]), ''],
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
    printTable('Launch to first prompt drawn, and idle memory', [
      ['', 'ms', 'MB'],
      ...(await launches(display)),
    ]);
    printTable('Panes', [
      ['', 'Candela'],
      ...(await withPlainLaunch(display, (running) => manyTabs(display, running))),
    ]);
  });
}
