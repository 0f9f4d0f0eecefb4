import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sendSignal } from '../../src/platform/send-signal.js';
import { environmentFor, makeHome, TestApp, until, xdotool } from '../support/app.js';
import { CANDELA } from '../support/launched.js';

const exec = promisify(execFile);
const home = makeHome();
const env = environmentFor(home);
const config = '[dropdown]\nhotkey = "ctrl+alt+d"\nsize = 40\nspan = 50\nhide_on_blur = true';
let manager: ChildProcess;
let app: TestApp;

const candela = (...args: string[]) => exec(CANDELA[0], [CANDELA[1], ...args], { env, cwd: home });
const xprop = async (id: string, ...names: string[]) => (await exec('xprop', ['-id', id, ...names])).stdout;
const active = () => xdotool('getactivewindow').catch(() => '');
const dropdown = async () => (await app.workspace()).windows.find((window) => window.dropdown);
const isShown = async (id: string) => (await xprop(id, 'WM_STATE')).includes('Normal');

beforeAll(async () => {
  manager = spawn('openbox', { stdio: 'ignore', env });
  await until(() => xdotool('get_num_desktops').catch(() => ''));
  app = await TestApp.launch({ home, config });
});

afterAll(async () => {
  await app.close();
  sendSignal(manager);
  await once(manager, 'exit');
  rmSync(home, { recursive: true, force: true });
});

test('a launch opens a tab in the running window, in a directory, and holds it', async () => {
  mkdirSync(join(home, 'project'));
  await candela('--new-tab', '--hold', 'project', '-e', 'pwd');
  await app.waitFor(join(home, 'project'));
  await app.page.getByRole('button', { name: 'Exited with status 0' }).waitFor();
  expect((await app.workspace()).windows.map(({ tabs }) => tabs.length)).toEqual([2]);
  await app.action('close_tab');
});

test('the hotkey brings the drop-down to the current desktop, and hidden it gets no frames', async () => {
  await xdotool('set_desktop', 1);
  await until(async () => !(await app.main(({ frontWindow }) => frontWindow!.browser.isFocused())));
  await app.press('ctrl+alt+d');
  const { id, tabs } = await until(dropdown);
  const native = await app.nativeId(id);
  const geometry = async () => (await xdotool('getwindowgeometry', native)).match(/\d+[,x]\d+/g);
  await expect.poll(active).toBe(native);
  await expect.poll(geometry).toEqual(['480,0', '960x480']);
  await app.type('echo dropped$((1 + 1))\n');
  await app.waitFor('dropped2');

  await app.press('ctrl+alt+d');
  await expect.poll(() => isShown(native)).toBe(false);
  const pane = tabs[0].focusOrder[0];
  expect(await app.main(({ presenter, panes }, id) => !presenter.viewerOf(panes.get(id!)!), pane)).toBe(true);

  await xdotool('set_desktop', 2);
  await candela('--dropdown');
  await expect.poll(active).toBe(native);
  await expect.poll(geometry).toEqual(['480,0', '960x480']);
  expect(await xdotool('get_desktop')).toBe('2');
  expect(await xprop(native, '_NET_WM_STATE')).toMatch(/_ABOVE/);
  await expect.poll(() => xprop(native, '_NET_WM_STATE')).toMatch(/_SKIP_TASKBAR/);
  expect(await xprop(native, '_NET_WM_DESKTOP')).toContain('4294967295');

  await xdotool('windowactivate', await app.nativeId(1));
  await expect.poll(() => isShown(native)).toBe(false);
});

test('the drop-down is restored hidden, and the first launch can be maximised', async () => {
  await app.close();
  app = await TestApp.launch({ home, args: ['--maximized'] });
  await expect.poll(async () => xprop(await active(), '_NET_WM_STATE')).toMatch(/MAXIMIZED_VERT/);
  const { id } = (await dropdown())!;
  const native = await app.nativeId(id);
  expect((await app.workspace()).windows).toHaveLength(2);
  expect(await isShown(native)).toBe(false);
  await app.action('toggle_dropdown');
  await expect.poll(active).toBe(native);
  await app.waitFor('dropped2');
});

test('the drop-down comes to the screen that has the pointer, wherever that has moved meanwhile', async () => {
  // Chromium takes Xvfb for one screen, however it is divided.
  await app.withElectron(({ screen }) => {
    const halves = [0, 960].map((x) => {
      const bounds = { x, y: 0, width: 960, height: 1200 };
      return { ...screen.getPrimaryDisplay(), id: x, bounds, workArea: bounds };
    });
    screen.getAllDisplays = () => halves;
    screen.getDisplayNearestPoint = ({ x }) => halves[x < 960 ? 0 : 1];
  });
  const native = await app.nativeId((await dropdown())!.id);
  expect(await xdotool('getwindowname', native)).toMatch(/^Drop-down: /);
  for (const left of [960, 0]) {
    await app.action('toggle_dropdown');
    await expect.poll(() => isShown(native)).toBe(false);
    await xdotool('mousemove', left + 100, 900);
    await app.action('toggle_dropdown');
    await expect.poll(active).toBe(native);
    await expect.poll(() => xdotool('getwindowgeometry', native)).toContain(`Position: ${left + 240},0 `);
  }
});

test('a window can have its own class, and no decorations', async () => {
  await app.close();
  app = await TestApp.launch({
    home,
    args: ['--class', 'Scratch', '-o', 'window.decorations=false', '-o', 'window.columns=50'],
  });
  const native = await app.nativeId();
  expect(await xprop(native, 'WM_CLASS')).toMatch(/, "Scratch"/);
  expect(await xprop(native, '_NET_FRAME_EXTENTS')).toMatch(/= 0, 0, 0, 0/);
  expect(await app.size()).toEqual({ cols: 50, rows: 30 });
  await app.action('toggle_full_screen');
  await expect.poll(async () => (await app.pixels()).width).toBe(1920);
});
