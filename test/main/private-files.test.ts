import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { PrivateFiles } from '../../src/main/private-files.js';
import { scratchDirectory } from '../pty/support.js';

function temporaryFolder() {
  const folder = scratchDirectory();
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

test('the folder is made on first use, again after the system has cleaned it away, and goes at the end', async () => {
  const temporary = temporaryFolder();
  const files = new PrivateFiles();
  await files.removeAbandoned();
  expect(readdirSync(temporary)).toEqual([]);
  const root = dirname(await files.newFolder());
  rmSync(root, { recursive: true });
  expect(dirname(await files.newFolder())).toBe(root);
  expect(statSync(root).mode & 0o777).toBe(0o700);
  await files.removeOwn();
  expect(readdirSync(temporary)).toEqual([]);
});

test('only the private folders of processes that have ended are swept', async () => {
  const temporary = temporaryFolder();
  const files = new PrivateFiles();
  const own = dirname(await files.newFolder());
  const namespace = /(\d+)-\d+-\w+$/.exec(own)![1];
  const ended = spawnSync('true').pid;
  const named = (name: string) => join(temporary, `candela-tmp-${name}`);
  const made = (name: string, mode = 0o700) => (mkdirSync(named(name), { mode }), named(name));
  const swept = [made(`${namespace}-${ended}-a`), made(`${namespace}-${process.pid}-a`)];
  const link = named(`${namespace}-${ended}-c`);
  symlinkSync(own, link);
  const kept = [
    own,
    link,
    made(`${namespace}-${process.ppid}-a`),
    made(`1-${ended}-a`),
    made(`${namespace}-${ended}-b`, 0o755),
  ];
  await files.removeAbandoned();
  expect([...swept, ...kept].filter(existsSync)).toEqual(kept);
});
