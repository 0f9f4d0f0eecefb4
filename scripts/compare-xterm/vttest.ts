// Walks through vttest's menus with its output going to both real xterm and Candela, and prints the screens that differ.
// Candela answers the queries. A path is the choices from the main menu, such as 11.1.2.
//
// usage: xvfb-run -a npm run compare:vttest [-- PATH...]
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { spawn } from 'node-pty';
import { sendSignal } from '../../src/platform/send-signal.js';
import { headlessPane } from '../../bench/headless-pane.js';

const PATHS = `1 2 3.8 4 7 8 9.1 9.2 9.3 9.4 9.5 9.6 9.7 9.8 9.9 11.1.2.2 11.1.2.3 11.1.2.4 11.2.2.1 11.2.2.2
  11.3.2.7 11.3.2.8 11.3.2.9 11.3.3.7 11.3.3.8 11.3.3.9 11.3.3.10 11.3.3.11 11.3.6.7 11.3.6.8 11.3.6.9 11.3.6.10
  11.3.6.11 11.3.6.12 11.5.1 11.5.2 11.5.3 11.5.4 11.5.5 11.5.6 11.6.2 11.6.3 11.6.4 11.6.5 11.7.2 11.7.3 11.7.4
  11.7.5 11.7.6`.split(/\s+/);
const ROWS = 24;
const MOST_SCREENS = 40;
/** vttest gives no sign that it is waiting for a key. */
const QUIET_MS = 150;
const FORM_FEED = '\f';

function startXterm(paths: string[]): void {
  const folder = mkdtempSync(join(tmpdir(), 'candela-vttest-'));
  const resources = [
    `printerCommand: cat >> ${folder}/printed`,
    ...['printerAutoClose', 'printerFormFeed', 'printerExtent', 'c132'].map((name) => `${name}: true`),
    'printAttributes: 0',
  ];
  const program = [process.execPath, '--import', 'tsx', fileURLToPath(import.meta.url), ...paths];
  const options = ['-u8', '-geometry', `80x${ROWS}`, ...resources.flatMap((each) => ['-xrm', `*${each}`])];
  spawnSync('xterm', [...options, '-e', ...program], {
    env: { ...process.env, LC_ALL: 'C.UTF-8', COMPARISON_FOLDER: folder },
  });
  process.stdout.write(readFileSync(join(folder, 'report')));
  rmSync(folder, { recursive: true });
}

/** Unlike checksums, printing the screen works at every level and with any origin. */
async function xtermScreen(printed: string, isVt52: boolean): Promise<string[]> {
  writeFileSync(printed, '');
  process.stdout.write(isVt52 ? '\x1b<\x1b[i\x1b[?2l' : '\x1b[i');
  while (!readFileSync(printed, 'utf8').includes(FORM_FEED)) await pause(10);
  return readFileSync(printed, 'utf8').replace(FORM_FEED, '').split('\n');
}

async function walk(path: string, folder: string): Promise<void> {
  const report = (line: string): void => appendFileSync(join(folder, 'report'), `${line}\n`);
  const { pane } = headlessPane(80, ROWS, 0);
  const { terminal } = pane;
  terminal.configure({ ...terminal.settings, allowColumnSwitch: true });
  process.stdout.write('\x1b<\x1bc');
  const vttest = spawn('vttest', [`${ROWS}x80.132`], { cols: 80, rows: ROWS, encoding: null });
  let lastOutput = Date.now();
  terminal.host.reply = (reply) => vttest.write(Buffer.from(pane.encodeSequence(reply)));
  vttest.onData((data) => {
    lastOutput = Date.now();
    process.stdout.write(data);
    pane.write(Buffer.from(data));
  });

  const choices = path.split('.');
  let [screens, differing] = [0, 0];
  for (; screens < MOST_SCREENS; lastOutput = Date.now()) {
    const shown = (): string[] => terminal.screen.allRows().map(({ cells }) => cells.text().trimEnd());
    const patience = (): number => (/RETURN|choice/.test(shown().join()) ? QUIET_MS : 10 * QUIET_MS);
    while (Date.now() - lastOutput < patience()) await pause(10);
    const ours = shown();
    if (ours[terminal.cursor.row].includes('Enter choice')) {
      if (choices.length === 0) break;
      vttest.write(`${choices.shift()}\r`);
      continue;
    }
    const theirs = await xtermScreen(join(folder, 'printed'), terminal.modes.vt52);
    const rows = [...ours.keys()].filter((row) => ours[row] !== theirs[row].trimEnd());
    screens++;
    if (rows.length > 0) differing++;
    for (const row of rows)
      report(
        `${path} screen ${screens} row ${row + 1}\n  xterm   ${theirs[row].trimEnd()}\n  Candela ${ours[row]}`,
      );
    vttest.write('\r');
  }
  sendSignal(vttest);
  report(`${path}: ${screens} screens, ${differing} differ`);
}

const { COMPARISON_FOLDER: folder } = process.env;
const paths = process.argv.slice(2);
if (folder) {
  execFileSync('stty', ['raw', '-echo'], { stdio: 'inherit' });
  process.stdin.resume();
  for (const path of paths) await walk(path, folder);
  process.exit();
}
startXterm(paths.length > 0 ? paths : PATHS);
