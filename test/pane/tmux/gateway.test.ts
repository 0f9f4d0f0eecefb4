import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sendSignal } from '../../../src/platform/send-signal.js';
import settings from '../../../src/cli/headless/default-settings.precomputed.js';
import { ANY_SIZE, type GatewayLink } from '../../../src/main/tmux/link.js';
import { attach, factory, file, opened, shown, start, tmux, view } from './support.js';

const numbers = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, at) => String(from + at));

test('attaching loads history, wrapped lines, styles, the cursor and the title', async () => {
  await start(
    String.raw`seq 300; printf '\033]2;a\\b\007%050d\n\033[1;38;2;1;2;3m漢\\033\033[m\033(0q\033(B\n%%end 1 2 1\nend\033[2D' 7; cat`,
  );
  await shown('%end');
  const { waitFor, lines } = view(await attach());
  const screen = await waitFor('%end');
  expect((await lines()).slice(0, 300)).toEqual(numbers(1, 300));
  expect(screen.logicalText).toContain(`${'0'.repeat(49)}7\n漢\\033─\n%end 1 2 1\nend`);
  expect(screen.cell(7, 0)?.style).toMatchObject({ bold: true, fg: { rgb: [1, 2, 3] } });
  expect(screen).toMatchObject({ title: 'a\\b', cursor: { row: 9, col: 1 } });
});

test('attaching loads the alternate screen, the one behind it, modes and a begun sequence', async () => {
  const full = String.raw`\033[?1049h\033[?1h\033[?1002h\033[?1006h\033[?25l\033[3;8r\033[5;5Hfull\033[3`;
  await start(
    String.raw`stty -echo; seq 30; printf '${full}'; read x; printf '1mred'; read x; printf '\033[?1049lback'; cat`,
  );
  await shown('full');
  const { waitFor, type, lines } = view(await attach());
  const screen = await waitFor('full');
  expect([1049, 1, 1002, 1006, 25].map((mode) => screen.hasMode(mode))).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
  await type('\r');
  expect((await waitFor('fullred')).cell(4, 8)?.style.fg).toEqual({ indexed: 1 });
  await type('\r');
  await waitFor('back');
  expect(await lines()).toEqual([...numbers(1, 30), 'back']);
});

test('neovim is loaded with its background, without drawing again', async () => {
  await start('nvim --clean -c "set tgc | hi Normal guibg=#102030"');
  await shown('All');
  const screen = await view(await attach()).waitFor('All');
  for (const row of [0, 4, 7]) expect(screen.cell(row, 39)?.style.bg).toEqual({ rgb: [16, 32, 48] });
});

test('a cursor that waits to wrap still does', async () => {
  await start(`stty -echo; printf %040d 1; read x; printf next; cat`);
  await shown('01');
  const { waitFor, type } = view(await attach());
  await waitFor('01');
  await type('\r');
  await waitFor('01\nnext');
});

test('a query is answered once, and every byte of input arrives', async () => {
  await start(
    String.raw`stty raw -echo; printf ready; head -c 1 >/dev/null; printf '\033[5n\033[6nasked'; cat >input`,
  );
  const { pane, waitFor, type } = view(await attach());
  await waitFor('ready');
  await type('x');
  await waitFor('asked');
  const bytes = Uint8Array.from({ length: 1000 }, (_, at) => at);
  await pane.call('sendBytes', bytes);
  await expect.poll(() => file('input')).toBe(`\x1b[0n\x1b[1;6R${Buffer.from(bytes).toString('latin1')}`);
});

test('a paste is bracketed just when the program asked, even before attaching', async () => {
  await start(String.raw`stty raw -echo; printf '\033[?2004hready'; cat >input`);
  await shown('ready');
  const { pane, waitFor, type } = view(await attach());
  await waitFor('ready');
  const text = `-t "$HOME" ~ #{pid} ; é\r`.repeat(20_000);
  await Promise.all([type('a'), pane.call('paste', text, true), type('z')]);
  const expected = Buffer.from(`a\x1b[200~${text}\x1b[201~z`).toString('latin1');
  await expect.poll(() => file('input').length).toBe(expected.length);
  expect(file('input') === expected).toBe(true);
  expect(await tmux.run('list-buffers')).toBe('');
});

test('attaching in the middle of two floods loses and repeats no line', async () => {
  writeFileSync(join(tmux.folder, '.tmux.conf'), 'set -g history-limit 100000');
  await start(
    'i=0; while [ $i -lt 200 ]; do seq $((i*100+1)) $((i*100+100)); i=$((i+1)); done; echo done; cat',
  );
  await tmux.run('new-window', 'yes');
  const link = await attach();
  view(link, 1);
  const { waitFor, lines } = view(link);
  await waitFor('done');
  expect((await lines()).join() === [...numbers(1, 20_000), 'done'].join()).toBe(true);
});

test('a pane that was away adds what it missed to a history longer than tmux keeps', async () => {
  await start('stty -echo; echo 0; read x; seq 5000; read x; seq 5001 5500; read x; seq 5501 20000; cat');
  const first = await attach();
  const { waitFor, type, lines, follow } = view(first);
  await waitFor('0');
  await type('\r');
  await waitFor('5000');
  async function missing(link: GatewayLink, last: string) {
    link.send('detach');
    await link.ended;
    await tmux.run('send-keys', 'Enter');
    await shown(last);
    const next = await attach();
    follow(next);
    await waitFor(last);
    return next;
  }
  const second = await missing(first, '5500');
  expect(await lines()).toEqual(numbers(0, 5500));
  await missing(second, '20000');
  const all = await lines();
  expect(all.slice(0, 5501)).toEqual(numbers(0, 5500));
  expect(all[5501]).toContain('tmux no longer had');
  expect(all.slice(-1500)).toEqual(numbers(18_501, 20_000));
});

test.each([
  ['equal lines', 'yes | head -500', 'yes | head -300'],
  ['equal lines that wrap', 'yes $(seq -s x 30) | head -100', 'yes $(seq -s x 30) | head -100'],
  ['a cleared history', 'seq 50; clear; yes | head -500', 'yes | head -300'],
  ['an erased screen', String.raw`seq 50; printf '\033[H\033[2J\n\n'; seq 51 70`, 'seq 71 200'],
  ['a full history of equal lines', 'yes | head -5000', undefined],
  [
    'a full history with a box',
    String.raw`seq 5000; printf '\033(0lqk\033(B\n'; seq 5001 5020`,
    'seq 5021 5200',
  ],
])('after %s, coming back adds what was missed and no more', async (_, heard, missed) => {
  await start(`stty -echo; echo 0; read x; ${heard}; echo one; read x; ${missed ?? ':'}; echo two; cat`);
  let link = await attach();
  const { waitFor, type, lines, follow } = view(link);
  await waitFor('0');
  await type('\r');
  await waitFor('one');
  const before = await lines();
  async function comeBack(title: string, meanwhile?: () => Promise<unknown>) {
    link.send('detach');
    await link.ended;
    await meanwhile?.();
    // Only a capture brings the title.
    await tmux.run('select-pane', '-T', title);
    follow((link = await attach()));
    await expect.poll(async () => (await waitFor('')).title).toBe(title);
  }
  await comeBack('first');
  expect(await lines()).toEqual(before);
  if (!missed) return;
  await comeBack('second', () => tmux.run('send-keys', 'Enter').then(() => shown('two')));
  const theirs = (await tmux.run('capture-pane', '-pS', '-')).split('\n');
  expect((await lines()).slice(before.length)).toEqual(theirs.slice(theirs.indexOf('one') + 1));
});

test('a pane that tmux pauses catches up', async () => {
  writeFileSync(join(tmux.folder, '.tmux.conf'), 'set -g history-limit 100000');
  await start('stty -echo; echo 0; read x; seq 50000; cat');
  // As a network would, this stands between us and tmux, and can stall.
  const link = await attach(['script', '-qfc', 'tmux -CC attach', '/dev/null']);
  const { waitFor, lines } = view(link);
  await waitFor('0');
  // With a client that is not held back, tmux reads on, and the output for a stopped one grows old.
  const other = factory.spawn({
    program: 'tmux',
    args: ['attach', '-f', 'ignore-size'],
    env: tmux.env,
    size: ANY_SIZE,
    settings,
  });
  opened.push(other);
  await link.call('run', ['refresh-client -f pause-after=0']);
  await expect.poll(() => tmux.list('clients', '#{client_pid}')).toHaveLength(2);
  link.terminal.signal('SIGSTOP');
  await tmux.run('send-keys', 'Enter');
  await shown('50000');
  link.terminal.signal('SIGCONT');
  await waitFor('50000');
  expect((await lines()).join() === numbers(0, 50_000).join()).toBe(true);
});

test('keys reach a program that another client has in copy mode', async () => {
  await start('echo ready; cat');
  await tmux.run('copy-mode');
  const { waitFor, type } = view(await attach());
  await waitFor('ready');
  await type('hello');
  await waitFor('hello');
});

test('input is refused while there is no connection, and that of the gateway while there is', async () => {
  await start('cat');
  const link = await attach();
  const { source, type } = view(link);
  await expect(link.terminal.call('text', 'kill-server\r')).rejects.toThrow('carries tmux');
  source.disconnect('No.');
  await expect.poll(() => type('x').catch(String)).toBe('Error: No.');
});

test('names and directories with line breaks stay inside their replies', async () => {
  await start(String.raw`mkdir "$(printf 'a\n%%exit')"; cd a*; echo ready; exec cat`);
  await tmux.run('new-window', '-d', '-n', 'x\n%exit', 'cat');
  const link = await attach();
  const { pane, waitFor } = view(link);
  await waitFor('ready');
  await expect
    .poll(() => pane.foreground())
    .toMatchObject({ name: 'cat', cwd: `${tmux.folder}/a %exit`, isShell: false });
  expect((await link.call('state')).windows[1].name).toMatch(/^x.+%exit$/);
});

test('closing in a flood does not freeze the server, even while another process holds the terminal', async () => {
  await start('yes');
  for (let round = 0; round < 3; round++) {
    const link = await attach();
    await expect.poll(async () => (await link.terminal.call('ioStats')).bytesRead).toBeGreaterThan(100_000);
    // A child of Node's inherits the master of every PTY, as a browser that a link opened would.
    const holder = spawn('cat');
    onTestFinished(() => void sendSignal(holder));
    await link.terminal.close();
    await expect.poll(() => tmux.list('clients', '#{client_pid}')).toEqual([]);
  }
});
