import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { migrateConfig } from '../../src/config/foreign/configs.js';
import { TestApp } from '../support/app.js';

const KITTY = `env PATH=$HOME/bin:$PATH
env PRICE=$$HOME
mouse_map left click ungrabbed no_op
map f1 clear_terminal scroll active
map f2 clear_terminal scrollback active
map f3 combine : send_text all - : send_text application A : send_text normal N : send_text kitty K
map f4 send_key up ctrl+a
map f5 combine : send_key f5 : new_tab`;

let app: TestApp;
const history = () => app.screen(undefined, { history: true });

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'candela-migrated-'));
  writeFileSync(join(folder, 'kitty.conf'), KITTY);
  const { text } = migrateConfig(join(folder, 'kitty.conf'), { platform: 'linux', env: {} });
  rmSync(folder, { recursive: true });
  app = await TestApp.launch({ config: text });
});
beforeEach(() => app.reset());
afterAll(() => app.close());

test('variables are expanded at launch', async () => {
  await app.type('[[ $PATH = $HOME/bin:/* ]] && ls -d / && echo $PRICE\n');
  await app.waitFor(/^\/\n\$HOME$/m);
});

test('the screen and the history are cleared each by itself', async () => {
  await app.type('seq 100\n');
  await app.waitFor(/^100\n\$/m);
  await app.press('F1');
  await app.waitFor(/^\$\s*$/);
  expect(await history()).toMatch(/^1\n2\n[^]*^100\n\$/m);
  await app.type('echo kept\n');
  await app.waitFor(/^kept\n\$/m);
  await app.press('F2');
  await expect.poll(history).toMatch(/^\$ echo kept\nkept\n\$/);
});

test('text and keys follow the modes of the keyboard', async () => {
  await app.type('echo ready; cat\n');
  await app.waitFor(/^ready$/m);
  for (const [modes, typed] of [
    ['', 'N^[[A^A'],
    ['\x1b[?1h', 'A^[OA^A'],
    ['\x1b[>1u', 'K^[[A^[[97;5u'],
  ]) {
    await app.print(`${modes}\r\n<${typed[0]}>`);
    await app.waitFor(`<${typed[0]}>`);
    await app.press('F3', 'F4');
    await app.waitFor(`>-${typed}`);
  }
});

test('a key that is sent on does not run its binding again', async () => {
  await app.type('echo ready; cat\n');
  await app.waitFor(/^ready$/m);
  const pane = await app.focusedPane();
  await app.press('F5');
  await app.waitFor('^[[15~', pane);
  await expect.poll(() => app.ctl('list')).toHaveLength(2);
});

test('dragging selects although a click is unbound', async () => {
  await app.type('yes dragged over | head -99\n');
  await app.waitFor(/over\n\$/);
  const terminal = app.page.locator('.terminal').first();
  await app.drag(await app.pointOf(terminal, 0.02, 0.2), await app.pointOf(terminal, 0.5, 0.5));
  await expect
    .poll(() => app.main((app) => app.focused()!.pane.terminal!.call('selectionText')))
    .toContain('dragged over');
});
