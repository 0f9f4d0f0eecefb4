import assert from 'node:assert/strict';
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { copyWithSubsystem } from '../../scripts/console-program.js';
import { ControlListener } from '../../src/main/control/listener.js';
import { stateDirectory } from '../../src/platform/state-directory.js';
import { jsonLine } from '../../src/protocol/control.js';
import { candela, CLI, newFolder, nodeOnConsole, onConsole, openPane } from './support.js';

/** The installer's layout. Node, made a GUI program, stands in for Electron, and a folder for the archive. */
function install() {
  const root = join(newFolder(), 'Program Files');
  const archive = join(root, 'resources/app.asar');
  mkdirSync(join(root, 'resources/bin'), { recursive: true });
  const entry = readdirSync('dist').filter((name) => name.startsWith('entry'));
  for (const name of ['package.json', ...entry.map((name) => `dist/${name}`), 'dist/cli.js', 'dist/cli'])
    cpSync(name, join(archive, name), { recursive: true });
  copyFileSync('packaging/windows/candela.cmd', join(root, 'resources/bin/candela.cmd'));
  copyWithSubsystem(process.execPath, join(root, 'Candela.exe'), 'gui');
  copyWithSubsystem(join(root, 'Candela.exe'), join(root, 'candela-console.exe'), 'console');
  return join(root, 'resources/bin/candela.cmd');
}

export function commandLineTests() {
  test("`run` falls back to the system's ConPTY, and ends with the program's status", async () => {
    const { program, args } = nodeOnConsole('console.log(process.stdout.columns); process.exitCode = 3');
    const { status, stdout, stderr } = await candela(['run', '--size', '33x4', '--', program, ...args]);
    assert.deepEqual([status, stderr], [3, '']);
    assert.match(stdout, /^\W*33\W*$/m);
  });

  test('`run` names a missing program', async () => {
    const { status, stderr } = await candela(['run', '--', 'no-such-program']);
    assert.equal(status, 127);
    assert.match(stderr, /cannot run no-such-program: not found/);
  });

  test('the config is under APPDATA, and is read as Notepad saves it', async () => {
    const env = { APPDATA: join(newFolder(), 'Zoë'), XDG_CONFIG_HOME: '' };
    const file = join(env.APPDATA, 'candela', 'config.toml');
    assert.equal((await candela(['config', 'path'], env)).stdout.trim(), file);
    mkdirSync(join(file, '..'), { recursive: true });
    writeFileSync(
      file,
      '\ufeff[keys]\r\nf5 = { action = "new_tab", profile = "WSL: Debian" }\r\n[windows.font]\r\nsize = "big"\r\n',
    );
    const { status, stdout, stderr } = await candela(['config', 'check'], env);
    assert.equal(status, 1);
    assert.deepEqual((stdout + stderr).match(/config\.toml:\d+/g), ['config.toml:4']);
    assert.equal(stateDirectory(process.platform, { LOCALAPPDATA: 'C:\\Local' }), 'C:\\Local\\candela');
  });

  test('`ctl` finds the named pipe, by its variable or by its entry', async (t) => {
    const requests: unknown[] = [];
    const listener = new ControlListener(
      true,
      (socket) =>
        socket.on('data', (line) => {
          requests.push(JSON.parse(String(line)).argument);
          socket.write(jsonLine({ value: null }));
        }),
      assert.ifError,
    );
    t.after(() => (listener.stopListening(), listener.hangUp()));
    assert.match(listener.address, /^\\\\\.\\pipe\\candela-main-/);
    for (const CANDELA_SOCKET of [listener.address, ''])
      assert.equal(
        (await candela(['ctl', 'send-text', 'é漢'], { CANDELA_SOCKET, CANDELA_PANE: '' })).status,
        0,
      );
    assert.deepEqual(requests, Array(2).fill({ type: 'text', text: 'é漢' }));
  });

  test('`record` passes keys to its program, and saves what that prints', async (t) => {
    const cast = join(newFolder(), 'a.cast');
    const inner = onConsole('cmd.exe').args.join(' ');
    const { pane, shows, send } = openPane(
      t,
      onConsole(`"${process.execPath}" "${CLI}" record "${cast}" -- cmd.exe ${inner}`),
    );
    await shows(/>\s*$/m);
    send('echo %OS%\r');
    await shows(/Windows_NT/);
    send('exit 4\r');
    assert.equal((await pane.exited).code, 4);
    assert.match(readFileSync(cast, 'utf8'), /Windows_NT/);
  });

  test('`replay` sends a bare line feed past libuv as IND', async (t) => {
    const cast = join(newFolder(), 'a.cast');
    writeFileSync(
      cast,
      [{ version: 2, width: 20, height: 4 }, [0, 'o', 'left\nright'], [3600, 'o', '']].map(jsonLine).join(''),
    );
    const { shows } = openPane(t, onConsole(`"${process.execPath}" "${CLI}" replay "${cast}"`));
    // Wine's console prints a sequence where Windows's would obey it.
    await shows(/left.?D?right|^ {4}right/m);
  });

  test('`replay` reads the keyboard through the installed candela.cmd', async (t) => {
    const cast = join(newFolder(), 'a.cast');
    const lines = [{ version: 2, width: 20, height: 4 }, [0, 'o', 'playing'], [3600, 'o', 'late']];
    writeFileSync(cast, lines.map(jsonLine).join(''));
    const { pane, shows, send } = openPane(t, onConsole(`cmd.exe /c call "${install()}" replay "${cast}"`));
    await shows(/playing/);
    send('q');
    assert.equal((await pane.exited).code, 0);
  });
}
