import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { sendSignal } from '../../src/platform/send-signal.js';
import { environmentFor, TestApp, until, xdotool } from '../support/app.js';

test('a minimized window gets no frames, and shows what it missed when it is back', async () => {
  const app = await TestApp.launch();
  const manager = spawn('openbox', { stdio: 'ignore', env: environmentFor(app.home) });
  onTestFinished(async () => {
    await app.close();
    if (sendSignal(manager)) await once(manager, 'exit');
  });
  await until(() => xdotool('get_num_desktops').catch(() => ''));
  await app.focusWindow();
  const window = await app.nativeId();
  await xdotool('windowminimize', window);
  await until(() => app.main((main) => main.frontWindow!.browser.isMinimized()));
  await expect(app.ctl('screenshot')).rejects.toThrow('The window is minimized.');
  await app.print('');

  await app.main((main) => {
    globalThis.frameCount = 0;
    main.on('pane-event', (_, { type }) => type === 'frame' && globalThis.frameCount++);
  });
  await app.print('\x1b[48;2;255;0;255m    \x1b[m');
  expect(await app.main(() => globalThis.frameCount)).toBe(0);

  await xdotool('windowactivate', window);
  await until(async () => (await app.pixels().catch(() => undefined))?.count(0xff00ff));
});
