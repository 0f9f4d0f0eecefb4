import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sendSignal } from '../../src/platform/send-signal.js';
import { TestApp, until } from '../support/app.js';

let app: TestApp;
beforeAll(async () => {
  const config = `profiles.broken = { program = 'sh', args = ['-c', 'echo no such option; exit 3'] }`;
  app = await TestApp.launch({ config });
});
afterAll(() => app.close());

const log = () => readFileSync(join(app.home, '.state', 'candela', 'logs', 'candela.log'), 'utf8');
const renderers = () =>
  app.main((app) =>
    [...app.windows.values()].map(({ browser, drawing }) => drawing && browser.webContents.getOSProcessId()),
  );

test('a shell that fails at once stays open with its output', async () => {
  const pane = await app.action('new_tab', { profile: 'broken' });
  await app.page.getByText('Exited with status 3').waitFor();
  await app.waitFor('no such option', pane as number);
  await app.action('close_pane');
});

test('exceptions are logged without what was typed or displayed, and the app goes on', async () => {
  await app.type('echo hunter$((1 + 1))\n');
  await app.waitFor(/^hunter2$/m);
  await app.main((app) => {
    const terminal = app.focused()!.pane.terminal!;
    terminal.send('pointer', null as never);
    // Both quote the screen.
    void terminal.call('screenText', { history: true }).then((text) => {
      setImmediate(() => BigInt(text));
      throw new Error(text);
    });
  });
  await app.page.getByText('Candela had an internal error').waitFor();
  await expect.poll(log).toMatch(/uncaughtException: SyntaxError\n {4}at /);
  expect(log()).toMatch(/pane: TypeError\n {4}at /);
  expect(log()).toContain('unhandledRejection: Error');
  expect(log()).not.toMatch(/hunter|echo/);
});

test('killing the renderer during a counter loses no number, in any window', async () => {
  const counter = await app.focusedPane();
  await app.type(
    'clear; for ((n = 1; ; n++)); do echo $n; read -t 0 && break; sleep 0.002; done; echo done\n',
  );
  await app.waitFor(/^\d\d+$/m);
  const second = await app.action('new_window');
  await app.focusWindow(2);
  await app.type("printf '\\e[48;2;1;200;3m%40s\\e[m\\n'\n");
  const showsGreen = () => until(async () => (await app.pixels(2)).count(0x01c803) > 1000);
  await showsGreen();

  const before = await renderers();
  for (const pid of new Set(before)) sendSignal(pid as number, 'SIGKILL');
  await until(async () => (await renderers()).every((pid) => pid && !before.includes(pid)));
  await showsGreen();
  await app.type('echo still $((6 * 7))\n');
  await app.waitFor('still 42', second as number);
  await app.focusWindow(1);
  await app.type('\n');
  await app.waitFor(/^done$/m, counter);
  const numbers = (await app.screen(counter, { history: true })).match(/^\d+$/gm)!.map(Number);
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
  expect(log()).toContain('renderer of window 1 gone: killed');
  expect(log()).not.toMatch(/printf|read -t/);
});
