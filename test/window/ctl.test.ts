import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { decode } from 'fast-png';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { socketEntries } from '../../src/platform/control-socket.js';
import { candela } from '../cli/support.js';
import { TestApp } from '../support/app.js';
import { CANDELA } from '../support/session.js';

let app: TestApp;
beforeAll(async () => {
  app = await TestApp.launch();
});
afterAll(() => app.close());
beforeEach(() => app.reset());

const sockets = () => socketEntries('linux', join(app.home, 'candela')).map(({ path }) => path);
const outside = (...args: string[]) =>
  candela(args, { cwd: app.home, env: { XDG_RUNTIME_DIR: app.home, CANDELA_SOCKET: '', CANDELA_PANE: '' } });

async function ctl(...args: string[]) {
  const { status, stdout, stderr } = await outside(
    'ctl',
    ...args,
    ...(args[0] === 'wait' ? ['--timeout=30'] : []),
  );
  expect(status, stderr + stdout).toBe(0);
  return stdout;
}

test('a script splits, lists, types and waits', async () => {
  const first = await app.focusedPane();
  const second = Number(await ctl('action', 'split_right'));
  const panes = JSON.parse(await ctl('list', '--json'));
  const shared = { window: expect.any(Number), tab: panes[0].tab, title: expect.any(String), cwd: app.home };
  expect(panes).toMatchObject([
    { id: first, focused: false, ...shared, ...(await app.size(first)) },
    { id: second, focused: true, ...shared },
  ]);
  await ctl('--pane', String(first), 'send-text', 'seq 100; echo $((6 * 7))x');
  await ctl('send-keys', 'backspace', 'enter', '--pane', String(first));
  expect(await ctl('wait', '--pane', String(first), '--regex', '^100\\n42$')).toMatch(/^size: [^]*^42$/m);
  expect(await ctl('screen', '--history', '--pane', String(first))).toContain('\n1\n2\n3\n');
  const json = JSON.parse(await ctl('screen', '--history', '--format', 'json', '--pane', String(first)));
  expect(json.state.scrollback).toEqual(
    (await app.ctl('snapshot', { allHistory: true }, first)).state.scrollback,
  );
  expect(await ctl('wait', '--idle', '50')).not.toContain('42');
});

test('a program acts on its own pane, whichever has the focus', async () => {
  await app.type(
    `${CANDELA} ctl action new_tab >/dev/null; ${CANDELA} ctl send-text 'echo mi'; ${CANDELA} ctl send-text $'ne\\n'\n`,
  );
  const [{ tabs }] = (await app.workspace()).windows;
  await app.waitFor(/^mine$/m, tabs[0].focusOrder[0]);
  expect(await app.focusedPane()).not.toBe(tabs[0].focusOrder[0]);
});

test('a program that has come and gone can still be waited for', async () => {
  const pane = [
    '--pane',
    (await ctl('spawn', '--split', 'down', 'sh', '-c', 'printf "\\033[1mdone"')).trim(),
  ];
  expect(await ctl('wait', '--exit', ...pane)).toContain('\ndone\n');
  expect(await ctl('screen', '--format', 'styles', ...pane)).toContain('\n0: 0-3 bold\n');
  expect(await outside('ctl', 'wait', '--text', 'more', '--timeout', '600', ...pane)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('exited with status 0'),
  });
  expect((await outside('ctl', 'send-text', 'x', ...pane)).stderr).toContain('has closed');
});

test('frames are whole, and each satisfies one wait', async () => {
  const frames = ['one', 'two'].map((word) => `\\033[?2026h\\033[H\\033[2J${word}\\033[?2026l`).join('');
  await ctl('spawn', '--', 'sh', '-c', `read a; printf '${frames}\\033[?2026h torn'; read b`);
  await ctl('send-keys', 'enter');
  expect((await ctl('wait', '--frame', '--text', 'two')).split('\n')[1]).toBe('two');
  expect(await outside('ctl', 'wait', '--frame', '--text', 'two', '--timeout', '0.1')).toEqual({
    status: 1,
    stdout: expect.stringContaining('\ntwo torn\n'),
    stderr: expect.stringContaining('is open'),
  });
});

test('a pattern that never ends holds up only its own command, until its deadline', async () => {
  await app.type(`echo ${'a'.repeat(50)}b\n`);
  await app.waitFor(/^a+b$/m);
  const stuck = outside('ctl', 'wait', '--regex', '(a+)+$', '--timeout', '0.1');
  await app.type('echo ali""ve\n');
  await app.waitFor('alive');
  expect(await stuck).toMatchObject({ status: 1, stderr: expect.stringContaining('backtracks') });
});

test('a read-only pane refuses input', async () => {
  await ctl('action', 'toggle_read_only');
  const ways = [
    ['send-text', 'x'],
    ['send-keys', 'x'],
    ['action', 'send_text', 'x'],
  ];
  for (const result of await Promise.all(ways.map((args) => outside('ctl', ...args))))
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('read-only') });
  expect(await app.screen()).toBe('$');
});

test('a screenshot shows what was just printed', async () => {
  await ctl('send-text', "printf '\\033[48;2;1;200;3m\\033[2J%s\\n' pain''ted\n");
  await ctl('wait', '--text', 'painted');
  await ctl('screenshot', 'shot.png');
  const { width, height, channels, data } = decode(readFileSync(join(app.home, 'shot.png')));
  const middle = ((height >> 1) * width + (width >> 1)) * channels;
  expect([...data.subarray(middle, middle + 3)]).toEqual([1, 200, 3]);
});

test('inspect answers a script and the palette, and doctor learns the painter', async () => {
  await app.type("printf '\\033[21t\\033[1;2y%s\\n' se''nt\n");
  await app.waitFor(/^sent\n\$$/m);
  const report = await ctl('inspect');
  expect(report).toMatch(
    /\?2004 Bracketed paste[^]*queries:\n {2}CSI 21t\n[^]*sequences:\n {2}CSI 1;2y\ndropped replies: 0/,
  );
  await app.press('ctrl+shift+p');
  await app.page.getByRole('combobox').waitFor();
  await app.type('inspect pane\n');
  expect(await app.page.locator('.inspection pre').textContent()).toBe(report.trimEnd());
  await app.press('Escape');
  expect((await outside('doctor')).stdout).toMatch(/in use +(canvas|webgpu)\n +why +\w/);
});

test("the palette's recording replays to the pane's screen", async () => {
  await app.type('echo before\n');
  await app.waitFor(/^before$/m);
  const file = (await ctl('action', 'toggle_recording')).trim();
  await app.type('ls -d --color /tmp; echo af""ter\n');
  await app.waitFor(/^after\n\$$/m);
  await app.click(app.page.getByRole('button', { name: 'Recording' }));
  await app.page.getByText(`Recording saved to ${file}`).waitFor();
  expect((await outside('replay', '--screen', '--format=styles', file)).stdout).toBe(
    await ctl('screen', '--format=styles'),
  );
});

test('only the owner can connect, and bad requests get their reasons', async () => {
  const [socket] = sockets();
  expect([socket, dirname(socket)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  const requests = [
    { version: 2, call: 'list' },
    { version: 1, call: 'constructor' },
    { version: 1, call: 'wait', argument: { until: 'exit', timeoutMs: -1 } },
    { version: 1, call: 'inspect', pane: 9999 },
    { version: 1, call: 'action', argument: { name: 'split_rihgt', args: [] } },
  ];
  const lines = ['{', ...requests.map((request) => JSON.stringify(request)), 'x'.repeat(2 ** 20 + 1)];
  const replies = await text(connect(socket).end(lines.join('\n')));
  expect(
    replies
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).error),
  ).toEqual(
    ['JSON', 'version 1', 'call', 'timeoutMs', 'no pane 9999', 'split_right', 'longer than'].map((part) =>
      expect.stringContaining(part),
    ),
  );
});

test('the config turns the socket off', async () => {
  writeFileSync(app.configFile, 'security.control_socket = false');
  await expect.poll(sockets).toEqual([]);
  await app.press('ctrl+shift+t');
  await app.page.getByRole('tab').nth(1).waitFor();
  await app.type('echo "[$CANDELA_SOCKET$CANDELA_PANE]" > ~/variables\n');
  const file = join(app.home, 'variables');
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toBe('[]\n');
});
