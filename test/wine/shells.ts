import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { systemProfile, systemProfileNames } from '../../src/main/places/system-shells.js';
import type { PaneEvent } from '../../src/protocol/pane.js';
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

  test("cmd's own prompt marks its commands and gives its directory, and a redirected batch file has no marks", async (t) => {
    const folder = newFolder();
    writeFileSync(join(folder, 'make.bat'), 'echo built\r\n');
    // The prompt is looked for only in a cmd that was given no command, so this one opens the console and stays.
    const args = ['/k', onConsole('cmd.exe').args[1]];
    const { pane, send, shows } = openPane(t, { program: 'cmd.exe', args, shellScripts: 'C:\\scripts' });
    await shows(/>\s*$/);
    const event = (wanted: (event: PaneEvent) => boolean) =>
      new Promise((resolve) => pane.onEvent((each) => wanted(each) && resolve(each)));
    const moved = event((each) => each.type === 'directory' && each.path === folder);
    send(`cd /d ${folder}\r`);
    await moved;
    const ended = event((each) => each.type === 'command-finished');
    send('make > log\r');
    await ended;
    assert.equal((await pane.call('lastCommand')).text, 'make > log');
    assert.match(readFileSync(join(folder, 'log'), 'utf8'), /^[^\x1b]*>echo built[^\x1b]*$/);
    assert.equal(
      prepareLaunch({ program: 'cmd', size: SIZE, shellScripts: 'C:\\scripts' }).env.PROMPT,
      process.env.PROMPT,
    );
  });
}
