import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { sendSignal } from '../../src/platform/send-signal.js';
import type { Screen } from '../../src/harness/index.js';
import { environmentFor, TestApp, until } from '../support/app.js';
import { kitty, RED, rgb } from '../support/images.js';
import { CANDELA } from '../support/launched.js';
import { session } from '../support/session.js';

let app: TestApp;
beforeAll(async () => {
  app = await TestApp.launch({ config: '[window]\ncolumns = 60\nrows = 12' });
});
afterAll(() => app.close());

const candela = (...args: string[]) =>
  promisify(execFile)(CANDELA[0], [CANDELA[1], ...args], { env: environmentFor(app.home) });
const attach = (...args: string[]) =>
  session(CANDELA[0], [CANDELA[1], 'attach', ...args], { env: environmentFor(app.home), cols: 50, rows: 10 });
const windowCount = () => app.withElectron(({ BrowserWindow }) => BrowserWindow.getAllWindows().length);
const isRestored = (screen: Screen) =>
  ![1049, 1002, 1003, 1006, 2004].some((mode) => screen.hasMode(mode)) &&
  screen.hasMode(7) &&
  screen.hasMode(25);

describe('candela attach', () => {
  let pane: number;
  beforeEach(async () => {
    await app.reset();
    pane = await app.focusedPane();
  });

  async function attached() {
    const outer = attach('--pane', String(pane));
    await outer.waitUntil(/^\$/);
    return outer;
  }

  test('is chosen from a list, takes keys, shares the size with the window, and leaves', async () => {
    expect((await candela('attach')).stdout).toMatch(new RegExp(`^ID .*\n${pane}\\* `));
    const outer = attach();
    await outer.waitUntil(`Attach to pane [${pane}]:`);
    await outer.type('99\r');
    await outer.waitUntil('Type one of the IDs');
    await outer.type('\r');
    await outer.waitUntil('Ctrl+] then d leaves');
    await app.page.getByRole('button', { name: 'Attached' }).waitFor();
    await outer.type('stty size\r');
    await outer.waitUntil('10 50');
    await outer.resize(40, 8);
    await expect.poll(() => app.size()).toEqual({ cols: 40, rows: 8 });
    await app.type('stty size\n');
    await outer.waitUntil('12 60');
    await outer.press('x');
    await expect.poll(() => app.size()).toEqual({ cols: 40, rows: 8 });

    await outer.press('ctrl+]', 'd');
    const { code, screen } = await outer.waitExit();
    expect([code, isRestored(screen), (await outer.inspect()).keyboard_flags]).toEqual([0, true, 0]);
    expect(screen.text).toContain(`left pane ${pane}`);
    await expect.poll(() => app.listed()).toMatchObject({ attached: 0 });
    expect(await app.size()).toEqual({ cols: 60, rows: 12 });
  });

  test("encodes keys, the mouse and pastes for the program, and passes none of the program's sequences", async () => {
    const outer = await attached();
    const modes = '\\e[?1;1000;2004h\\e]2;secret\\a\\e]11;#123456\\a';
    await outer.type(`printf '${modes}'; stty raw -echo; echo $((6 * 7)); cat >received\r`);
    expect((await outer.waitUntil(/^42/m)).title).toBe('');
    const pasted = 'é line\r'.repeat(200_000);
    await outer.press('up', 'escape', 'ctrl+c', 'ctrl+]', 'ctrl+]');
    await outer.click({ row: 1, col: 2 }, { ctrl: true });
    await outer.wheel({ row: 0, col: 0 }, 'down');
    await outer.paste(pasted);
    const received = () => readFileSync(join(app.home, 'received'), 'utf8');
    await until(() => received().endsWith('\x1b[201~'));
    expect(received().replace(pasted, '…')).toBe(
      '\x1bOA\x1b\x03\x1d\x1b[M0#"\x1b[M3#"\x1b[Ma!!\x1b[200~…\x1b[201~',
    );
  });

  test('runs neovim, and scrolls history with the wheel', async () => {
    const outer = await attached();
    await outer.type('seq 100\r');
    await outer.waitUntil(/^100/m);
    await outer.wheel({ row: 0, col: 0 }, 'up');
    await outer.waitUntil(/^89/m);
    await outer.type('nvim --clean -n\r');
    await outer.waitUntil('[No Name]');
    await outer.type('iHello 漢字');
    await outer.press('escape');
    await outer.type('yyp');
    await outer.waitUntil(/^Hello 漢字\s+Hello 漢字/);
    await outer.type(':q!\r');
    await outer.waitUntil('$ nvim');
  });

  test('leaves a read-only pane alone', async () => {
    await app.action('toggle_read_only');
    const outer = await attached();
    await outer.type('a');
    await outer.paste('b');
    await outer.waitUntil('This pane is read-only.');
    expect([await app.screen(), await app.size()]).toEqual(['$', { cols: 60, rows: 12 }]);
  });

  test.each([
    ['a signal', 143, (outer) => outer.signal('SIGTERM')],
    ['a click in the window', 0, () => app.page.getByRole('button', { name: 'Attached' }).click()],
    ['the pane closing', 0, () => app.reset()],
  ])('restores the terminal after %s', async (_, status, end) => {
    const outer = await attached();
    await end(outer);
    const { code, screen } = await outer.waitExit();
    expect([code, isRestored(screen)]).toEqual([status, true]);
  });

  test('refuses a pane that is not there, or its own', async () => {
    const { code, screen } = await attach('--pane', '999').waitExit();
    expect([code, screen.lines[0]]).toEqual([1, 'candela: There is no pane 999.']);
    await app.ctl('input', { type: 'text', text: `clear; ${CANDELA.join(' ')} attach --pane ${pane}\r` });
    await app.waitFor('cannot show itself');
  });
});

test('"Keep Running" closes the window only, the next launch brings it back as it was, and the last program ends it all', async () => {
  await app.reset();
  const pane = await app.focusedPane();
  await app.withElectron(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setBounds({ x: 30, y: 40, width: 600, height: 300 }),
  );
  await app.type('exec cat\n');
  await expect.poll(async () => (await app.listed()).title).toBe('cat');
  await app.print(`\x1b[?1049h\x1b[Hfull screen\r\n${kitty('a=T,f=24,s=20,v=20,q=2', rgb(20, 20, RED))}`);
  const look = async () => [
    await app.screen(pane),
    (await app.pixels()).count(RED),
    await app.withElectron(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds()),
  ];
  await expect.poll(look).toContain(400);
  const before = await look();

  void app.action('close_window');
  const keep = app.page.getByRole('button', { name: 'Keep Running' });
  await keep.waitFor();
  await app.click(keep);
  await expect.poll(windowCount).toBe(0);
  expect((await candela('ctl', 'list')).stdout).toContain('(detached)');

  await candela();
  await app.focusWindow();
  await expect.poll(look).toEqual(before);
  expect([await windowCount(), (await app.listed()).id]).toEqual([1, pane]);

  await app.action('detach_window');
  const outer = attach('--pane', String(pane));
  await outer.waitUntil('full screen');
  const exited = once(app.process, 'exit');
  await outer.press('ctrl+d');
  expect(await exited).toEqual([0, null]);
  expect(isRestored((await outer.waitExit()).screen)).toBe(true);
});

test('a plain launch also brings back the window of a process with settings of its own, and a crash frees the terminal', async () => {
  const own = await TestApp.launch({ home: app.home, args: ['-o', 'window.rows=9'] });
  onTestFinished(() => own.close());
  await own.action('detach_window');
  const plain = await TestApp.launch({ home: app.home });
  onTestFinished(() => plain.close());
  await expect.poll(() => own.ctl('list')).toMatchObject([{ detached: false }]);

  const outer = attach('--pane', '1');
  await outer.waitUntil('$');
  sendSignal(plain.process, 'SIGKILL');
  const { code, screen } = await outer.waitExit();
  expect([code, isRestored(screen), screen.lines[0]]).toEqual([
    1,
    true,
    'candela: Candela closed the connection',
  ]);
});
