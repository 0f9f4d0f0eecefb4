import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sendSignal } from '../../src/platform/send-signal.js';
import { nodeOnConsole, onConsole, openPane, SIZE } from './support.js';

export function paneTests() {
  test('cmd takes keys, prints, and leaves its status', async (t) => {
    const { pane, shows, send } = openPane(t, onConsole('cmd.exe'));
    await shows(/>$/m);
    send('echo %TERM_PROGRAM% é %WSLENV%\r');
    await shows(/^Candela é COLORTERM:TERM_PROGRAM:TERM_PROGRAM_VERSION$/m);
    send('exit 7\r');
    assert.equal((await pane.exited).code, 7);
  });

  test('the relay carries more than its window, up to the last line', async (t) => {
    const script = `for (let n = 1; n <= 6000; n++) console.log(String(n).padEnd(50, '.'))`;
    const { pane, text } = openPane(t, nodeOnConsole(script));
    await pane.exited;
    assert.ok((await pane.call('ioStats')).bytesRead > 256 * 1024);
    assert.deepEqual(
      (await text()).match(/^\d+(?=\.)/gm)?.map(Number),
      Array.from({ length: 6000 }, (_, index) => index + 1),
    );
  });

  test('a pane is resized, and closing it ends its program', async (t) => {
    const { pane, shows, text } = openPane(t, onConsole('cmd.exe'));
    await shows(/>$/m);
    await pane.call('resize', { ...SIZE, cols: 40 });
    assert.match(await text(), /^size: 40x10/);
    assert.equal(sendSignal(pane.pid, 0), true);
    await pane.close();
    await pane.exited;
    assert.equal(sendSignal(pane.pid, 0), false);
  });

  test('a shell that was given a command is at work until it ends', async (t) => {
    const { pane, shows, send } = openPane(t, onConsole('cmd.exe'));
    await shows(/>$/m);
    assert.equal((await pane.foreground()).isShell, false);
    send('exit\r');
    await pane.exited;
    assert.equal((await pane.foreground()).isShell, true);
  });

  test('marks name the running program, and a reported directory becomes a Windows path', async (t) => {
    const { pane, shows, feed } = openPane(t, {
      program: 'cmd.exe',
      args: ['/k', onConsole('cmd.exe').args[1]],
    });
    await shows(/>$/m);
    const directory = new Promise((resolve) =>
      pane.onEvent((event) => event.type === 'directory' && resolve(event.path)),
    );
    assert.deepEqual(await pane.foreground(), { name: 'cmd', cwd: undefined, isShell: true });
    await feed('\x1b]7;file:///c/users\x07\x1b]133;A\x07\x1b]133;C;cmdline_url=ping.exe -t\x07');
    assert.deepEqual(await pane.foreground(), { name: 'ping', isShell: false });
    await feed('\x1b]133;D;0\x07');
    assert.equal((await pane.foreground()).isShell, true);
    assert.equal(await directory, 'C:\\users');
  });

  test("Clear History leaves the rows where the system's ConPTY has them", async (t) => {
    const { pane, shows, send, text } = openPane(t, onConsole('cmd.exe'));
    await shows(/>$/m);
    send('for /l %n in (1,1,20) do @echo line %n\r');
    await shows(/^line 20 *\n[^]*>$/m);
    const screen = await text(false);
    await pane.call('clearHistory');
    assert.equal(await text(), screen);
  });
}
