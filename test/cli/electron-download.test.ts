import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { scratchDirectory } from '../pty/support.js';

/** A zip of one script, `electron`, which prints "stand-in". */
const ARCHIVE = Buffer.from(
  'UEsDBBQAAAAAAAAAIQAgc1BTGAAAABgAAAAIAAAAZWxlY3Ryb24jIS9iaW4vc2gKZWNobyBzdGFuZC1pbgpQSwECFAMUAAAAAAAAACEAIHNQUxgAAAAYAAAACAAAAAAAAAAAAAAA7YEAAAAAZWxlY3Ryb25QSwUGAAAAAAEAAQA2AAAAPgAAAAAA',
  'base64',
);

/** An installed Candela whose Electron comes from a mirror of the test's own. Gives a function that launches it. */
async function installed() {
  const root = scratchDirectory();
  const electron = join(root, 'node_modules/electron');
  for (const path of ['package.json', 'bin', 'dist']) cpSync(path, join(root, path), { recursive: true });
  for (const name of ['package.json', 'install.js'])
    cpSync(join('node_modules/electron', name), join(electron, name));
  for (const name of ['@electron', '@electron-internal', 'node-pty'])
    symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name));
  const { version } = JSON.parse(readFileSync(join(electron, 'package.json'), 'utf8'));
  const sum = createHash('sha256').update(ARCHIVE).digest('hex');
  writeFileSync(
    join(electron, 'checksums.json'),
    JSON.stringify({ [`electron-v${version}-linux-${process.arch}.zip`]: sum }),
  );

  const mirror = createServer((_, response) => response.end(ARCHIVE)).listen(0, '127.0.0.1');
  onTestFinished(() => void mirror.close());
  await once(mirror, 'listening');
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    DISPLAY: ':none',
    ELECTRON_MIRROR: `http://127.0.0.1:${mirror.address().port}/`,
  };
  return (...options: string[]) =>
    promisify(execFile)(
      process.execPath,
      [...options, join(root, 'bin/candela.js'), '--no-sandbox', '-e', 'true'],
      { env },
    );
}

test('the first launch downloads Electron with this Node, and runs it', async () => {
  const { stdout, stderr } = await (await installed())();
  expect(stderr).toMatch(/downloading Electron [\d.]+, once/);
  expect(stdout).toBe('stand-in\n');
});

test("a Node that cannot run Electron's installer is told which can", async () => {
  const launch = (await installed())('--no-experimental-require-module');
  await expect(launch).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('it needs 20.19, or 22.12 or later'),
  });
});
