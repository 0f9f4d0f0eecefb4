import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { systemProfile, systemProfileNames } from '../../src/main/places/system-shells.js';
import { prepareLaunch } from '../../src/pty/launch/launch.js';
import { newFolder, onConsole, openPane, run, SIZE } from './support.js';

const LXSS = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Lxss';

function emptyProgram(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '');
  return path;
}

export function shellTests() {
  test('installed shells and the distributions in the registry are profiles', async (t) => {
    const files = newFolder();
    const bash = emptyProgram(join(files, 'Git/bin/bash.exe'));
    const root = newFolder();
    const env = { SystemRoot: root, ProgramFiles: files };
    emptyProgram(join(root, 'System32/cmd.exe'));
    assert.deepEqual(await systemProfileNames(env), ['Command Prompt', 'Git Bash']);
    assert.deepEqual(systemProfile('Git Bash', env), { program: bash, args: ['--login', '-i'], env: {} });

    copyFileSync(join(process.env.SystemRoot!, 'System32/reg.exe'), join(root, 'System32/reg.exe'));
    emptyProgram(join(root, 'System32/wsl.exe'));
    t.after(() => run('reg', ['delete', LXSS, '/f']));
    for (const [index, name] of ['Ubuntu-24.04', 'docker-desktop', 'Debian'].entries())
      await run('reg', ['add', `${LXSS}\\{${index}}`, '/v', 'DistributionName', '/d', name, '/f']);
    assert.deepEqual((await systemProfileNames(env)).slice(2), ['WSL: Debian', 'WSL: Ubuntu-24.04']);
  });

  test("wsl.exe starts in the Linux home, with our variables and its profile's", () => {
    const program = emptyProgram(join(newFolder(), 'wsl.exe'));
    const env = { WSLENV: 'GOPATH/l', EDITOR: 'vi', CANDELA_PANE: '3', Path: 'C:\\' };
    const launch = prepareLaunch({ program, args: ['-d', 'Debian'], cwd: homedir(), env, size: SIZE });
    assert.deepEqual(launch.args, ['~', '-d', 'Debian']);
    assert.equal(
      launch.env.WSLENV,
      'GOPATH/l:COLORTERM:TERM_PROGRAM:TERM_PROGRAM_VERSION:CANDELA_PANE:EDITOR',
    );
    assert.deepEqual(launch.windows, { root: { kind: 'wsl', distribution: 'Debian' }, runsCommand: false });
  });

  test('what cmd prints for our PROMPT marks its commands and reports its directory', async (t) => {
    const folder = newFolder();
    const { env } = prepareLaunch({ program: 'cmd', size: SIZE, shellScripts: 'C:\\scripts' });
    // Into a pipe, where Wine leaves sequences alone. Its cmd does not inherit PROMPT.
    const typed = join(folder, 'typed.txt');
    writeFileSync(typed, `cd /d ${folder}\r\nset PROMPT=${env.PROMPT}\r\nexit\r\n`);
    const stdout = /\x1b[^]*\x1b\\/.exec((await run('cmd', ['/c', `cmd <${typed}`])).stdout)?.[0];
    assert.ok(stdout);
    const { pane, feed, shows } = openPane(t, onConsole('cmd.exe'));
    await shows(/>$/m);
    const directory = new Promise((resolve) =>
      pane.onEvent((event) => event.type === 'directory' && resolve(event.path)),
    );
    await feed(`${stdout}make all\r\nbuilt\r\n${stdout}`);
    assert.equal(await directory, folder);
    assert.equal((await pane.call('lastCommand')).text, 'make all');
  });
}
