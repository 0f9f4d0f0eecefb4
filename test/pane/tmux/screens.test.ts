import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { expect, test } from 'vitest';
import settings from '../../../src/cli/headless/default-settings.precomputed.js';
import { ANY_SIZE } from '../../../src/main/tmux/link.js';
import type { PaneOrder } from '../../../src/tmux/messages.js';
import { Feed } from '../../../src/pane/tmux/feed.js';
import { attach, factory, opened, shown, start, tmux, view } from './support.js';

const DIVIDER = '[The tmux session ended. This is a new shell.]';

test('what a program draws for a new size is shown as tmux has it, though it came before word of that size', async () => {
  const draw = String.raw`printf '\033[H\033[2J%070d\033[2Hsecond\033[3H' 7`;
  await start(String.raw`stty -echo; printf '\033[?1049hready'; read x; ${draw}; exec cat`);
  // This holds each announcement of a layout back until the next output has passed, as tmux now and then does.
  const filter = join(tmux.folder, 'late.pl');
  writeFileSync(
    filter,
    '$| = 1; while (<STDIN>) { if (/^%layout-change/) { $held .= $_; next } print; if ($held && /second/) { print "%message\\r\\n"; select undef, undef, undef, 0.05; print $held; $held = "" } }',
  );
  const late = await attach([
    'sh',
    '-c',
    `stty raw -echo; script -qfc 'tmux -CC attach' /dev/null | perl ${filter}`,
  ]);
  const { waitFor, type } = view(late);
  await waitFor('ready');
  await tmux.run('resize-window', '-x', '80', '-y', '10');
  await type('\r');
  expect((await waitFor(`${'0'.repeat(69)}7\nsecond`)).cursor).toMatchObject({ row: 2, col: 0 });
});

test('the output just before word of a new size is parsed at that size', () => {
  const posted: string[] = [];
  const postMessage = ({ type, bytes }: { type: string; bytes?: Uint8Array }) =>
    posted.push(bytes ? Buffer.from(bytes).toString() : type);
  const feed = new Feed(0, { server: '' } as never, true);
  feed.connect({ postMessage, on() {} } as never);
  for (const text of ['older', 'redrawn']) feed.output(Buffer.from(text));
  feed.resize({ cols: 80, rows: 24 }, true);
  expect(posted).toEqual(['identity', 'older', 'grid', 'redrawn']);
});

/** A pane that showed a full-screen program, and now shows a pane of another server from its first byte. */
async function succeeded(script: string) {
  await start(
    String.raw`printf 'old\n\033[?1049h\033[?1002h\033[?2004h\033[?25l\033[31;2;5r\033[Hunsaved'; exec cat`,
  );
  await shown('unsaved');
  const first = await attach();
  const viewed = view(first);
  await viewed.waitFor('unsaved');
  await tmux.stop();
  await first.ended;
  await tmux.run('new-session', '-d', '-x', '60', '-y', '10', 'cat');
  const link = await attach();
  await link.call('run', [`new-window 'stty -echo; echo new; read x; ${script}; exec cat'`]);
  link.send('feed', 1, viewed.source.connect('local'));
  await link.call('state');
  return { ...viewed, link };
}

test('a new shell comes below a divider, with the old screens in history and no mode left on', async () => {
  const { waitFor, lines, type } = await succeeded(String.raw`printf "\033[2Hsecond"`);
  const screen = await waitFor('new shell.]\nnew');
  expect(await lines()).toEqual(['old', 'unsaved', DIVIDER, 'new']);
  expect(screen.cell(0, 0)?.style).toMatchObject({ dim: true });
  expect([1049, 1002, 2004, 25].map((mode) => screen.hasMode(mode))).toEqual([false, false, false, true]);
  // A program that names a row means tmux's.
  await type('\r');
  expect((await waitFor('second')).text.trimEnd()).toBe('new\nsecond');
  expect(await lines()).toEqual(['old', 'unsaved', DIVIDER, 'new', 'second']);
});

test('the divider outlasts a new connection, which adds no other', async () => {
  const { link, waitFor, lines, source } = await succeeded('echo missed');
  await waitFor('new shell.]\nnew');
  link.send('detach');
  await link.ended;
  await tmux.run('send-keys', '-t', '%1', 'Enter');
  await expect.poll(() => tmux.run('capture-pane', '-p', '-t', '%1')).toContain('missed');
  (await attach()).send('feed', 1, source.connect('local'));
  await waitFor('missed');
  expect(await lines()).toEqual(['old', 'unsaved', DIVIDER, 'new', 'missed']);
});

test.each([
  [true, ['here']],
  [false, [DIVIDER, 'here']],
])('a restored pane whose server is the same (%s) shows %j', async (isSame, expected) => {
  await tmux.run('new-session', '-d', '-x', '60', '-y', '10', 'echo here; exec cat');
  await shown('here');
  const link = await attach();
  const [orders, feed] = [new MessageChannel(), new MessageChannel()];
  const source = { pid: 0, exited: new Promise<never>(() => {}), signal() {}, terminate: async () => true };
  const pane = factory.open(
    { ...source, link: { kind: 'tmux', port: orders.port2 } },
    { program: 'test', size: ANY_SIZE, settings },
  );
  opened.push(pane);
  const server = isSame ? (await link.call('state')).server : '1-1';
  orders.port1.postMessage({ type: 'earlier', server, pane: 0 } satisfies PaneOrder);
  orders.port1.postMessage({ type: 'connect', port: feed.port1, purpose: 'local' } satisfies PaneOrder, [
    feed.port1,
  ]);
  link.send('feed', 0, feed.port2);
  const lines = async () => (await pane.call('screenText', { history: true })).trimEnd().split('\n').slice(1);
  await expect.poll(lines).toEqual(expected);
});
