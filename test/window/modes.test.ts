import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { environmentFor, TestApp } from '../support/app.js';
import { CANDELA } from '../support/launched.js';
import { session } from '../support/session.js';

let app: TestApp;
let pane: number;
beforeAll(async () => {
  app = await TestApp.launch({
    config: `[window]\ncolumns = 80\nrows = 12\n[keys]\n"f6" = { action = "send_text", text = "bound" }`,
  });
});
afterAll(() => app.close());
beforeEach(async () => {
  await app.reset();
  pane = await app.focusedPane();
  await app.type('echo /some/path$((6 * 7))\n');
  await app.waitFor(/^\/some\/path42\n\$$/m);
});

const timeline = () => app.page.getByRole('group', { name: 'Rewind' });
const modeBar = () => app.page.getByRole('status', { name: 'Keyboard mode' });
const clipboard = () => app.withElectron(({ clipboard }) => clipboard.readText());

async function attached() {
  const args = [CANDELA[1], 'attach', '--pane', String(pane)];
  const outer = session(CANDELA[0], args, { env: environmentFor(app.home), cols: 70, rows: 10 });
  await outer.waitUntil('path');
  return outer;
}

async function broadcastFromSplit() {
  const other = (await app.action('split_right')) as number;
  await app.waitFor(/^\$$/m, other);
  await app.action('toggle_broadcast');
  return other;
}

test('an attached viewer is told of a rewind, searches it, and leaves it', async () => {
  await app.action('rewind');
  const outer = await attached();
  await outer.type('touch blind\r');
  await outer.waitUntil(/Rewind .*touch blind.*Esc returns/);
  await outer.press('escape');
  await timeline().waitFor({ state: 'detached' });
  await outer.type('echo $((5 * 5))\r');
  await outer.waitUntil(/^25/m);
  expect(existsSync(join(app.home, 'blind'))).toBe(false);
});

test("an attached viewer's typing ends a filter, and the find bar stays", async () => {
  await app.action('filter_lines', { text: 'path' });
  const outer = await attached();
  await outer.waitUntil(/Filter: path.*Esc returns/);
  await outer.type('echo $((5 * 5))\r');
  await outer.waitUntil(/^25/m);
  await app.page.getByRole('button', { name: 'Only matching lines', pressed: false }).waitFor();
});

test("an attached viewer sees quick select's labels, and copies to its own terminal", async () => {
  await app.withElectron(({ clipboard }) => clipboard.writeText('untouched'));
  await app.action('quick_select');
  const outer = await attached();
  await outer.waitUntil(/^asome\/path42/m);
  await outer.type('A');
  await outer.waitUntil("Sent to this terminal's clipboard");
  expect(await clipboard()).toBe('untouched');
});

test('a broadcast brings a rewound pane back to its live screen', async () => {
  await app.action('rewind');
  await timeline().waitFor();
  await broadcastFromSplit();
  await app.type('echo $((5 * 5))\n');
  await app.waitFor(/^25$/m, pane);
  await expect.poll(() => timeline().count()).toBe(0);
});

test("a mode's keys are not broadcast, and those right after it are", async () => {
  await broadcastFromSplit();
  await app.press('ctrl+shift+x', 'k', 'F6', 'j', 'q', 'o', 'k');
  await app.waitFor(/^\$ ok$/m, pane);
  await app.waitFor(/^\$ ok$/m);
});

test('a broadcast passes over the panes behind a zoomed one', async () => {
  await broadcastFromSplit();
  await app.action('toggle_zoom');
  await app.page.getByRole('button', { name: 'Broadcast paused' }).waitFor();
  await app.type('unseen');
  await app.waitFor('unseen');
  await app.action('toggle_zoom');
  await app.type('seen');
  await app.waitFor(/^\$ seen$/m, pane);
});

test("a script's input ends a mode and reaches the program", async () => {
  await app.action('toggle_copy_mode');
  await modeBar().waitFor();
  await app.ctl('input', { type: 'text', text: 'echo $((5 * 5))\r' });
  await app.waitFor(/^25$/m);
  await expect.poll(() => modeBar().count()).toBe(0);
});

test('what a mode copies or pastes comes before the keys that follow it', async () => {
  await app.press('ctrl+shift+x', 'k', 'y', 'y', 'ctrl+shift+v', 'space');
  await app.press('ctrl+shift+space', 'Tab', 'Tab', 'a', 'x');
  await app.waitFor(/^\$ \/some\/path42 \/some\/path42x$/m);
});

test('a mode keeps its keys through a reload of the page', async () => {
  await app.action('rewind');
  await app.markCanvas();
  await app.main((app) => app.frontWindow!.load());
  await app.page.locator('canvas:not([data-old])').first().waitFor();
  await timeline().waitFor();
  await app.type('path');
  await timeline().getByText('path').waitFor();
  await app.press('Escape', 'x');
  await app.waitFor(/^\$ x$/m);
});
