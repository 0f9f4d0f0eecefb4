// Feeds random sequences to real xterm and to Candela, and prints each difference, shrunk.
//
// usage: xvfb-run -a npm run compare:xterm [-- CASES [SEED]]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { COLS, ROWS } from './cases.js';

const [count = '2000', seed = '1'] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'candela-xterm-'));
const report = join(folder, 'report');
const inside = fileURLToPath(new URL('inside.ts', import.meta.url));
const options = [
  '-u8',
  '-geometry',
  `${COLS}x${ROWS}`,
  '-xrm',
  '*allowWindowOps: true',
  '-xrm',
  '*precompose: false',
];
const program = [process.execPath, '--import', 'tsx', inside, report, count, seed];

const { error } = spawnSync('xterm', [...options, '-e', ...program], {
  env: { ...process.env, LC_ALL: 'C.UTF-8' },
});
if (error) throw error;
const text = readFileSync(report, 'utf8');
rmSync(folder, { recursive: true });
process.stdout.write(text);
process.exitCode = text.endsWith(' 0 failed\n') ? 0 : 1;
