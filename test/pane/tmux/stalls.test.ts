import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Sshd } from '../../support/sshd.js';
import { attach, file, start, tmux, view } from './support.js';

let sshd: Sshd;
beforeAll(async () => void (sshd = await Sshd.start()));
afterEach(() => sshd.link.reset());
afterAll(() => sshd.close());

const attachSlowly = (isDedicated = true) =>
  attach(
    [
      'ssh',
      '-F',
      sshd.config,
      '-tt',
      '-e',
      'none',
      'slow',
      `TMUX_TMPDIR=${tmux.folder} PATH='${process.env.PATH}' tmux -CC attach`,
    ],
    isDedicated,
  );

/** The server's timers fire each second. */
async function outlivesItsTimers() {
  const clock = async () => Number(await tmux.show('%s', '%0').catch(() => 0));
  const from = await clock();
  await expect.poll(clock).toBeGreaterThan(from + 2);
}

test('the server survives when a typed attach is detached behind a stalled link', async () => {
  await start('cat');
  const link = await attachSlowly(false);
  sshd.link.stall();
  await tmux.run('detach-client', '-t', ...(await tmux.list('clients', '#{client_name}')));
  await outlivesItsTimers();
  sshd.link.resume();
  expect(await link.ended).toMatch(/^(detached|$)/);
});

test('the server survives when a session ends while its output fills the link', async () => {
  await start('read x; exec yes');
  await attachSlowly();
  await tmux.run('new-session', '-d', '-s', 'other', 'cat');
  sshd.link.stall();
  await tmux.run('send-keys', '-t', '%0', 'Enter');
  await outlivesItsTimers();
  await tmux.run('kill-session', '-t', '$0');
  await outlivesItsTimers();
});

async function typingIntoFile() {
  await start('stty raw -echo; printf ready; exec cat >input');
  const link = await attachSlowly();
  const shown = view(link);
  await shown.waitFor('ready');
  await shown.type('a');
  await expect.poll(() => file('input')).toBe('a');
  return { link, ...shown };
}

test('keys wait out a short stall, and none arrives after the connection is said to be lost', async () => {
  const { link, pane, type, notices } = await typingIntoFile();
  sshd.link.stall();
  await type('b');
  sshd.link.resume();
  await expect.poll(() => file('input')).toBe('ab');
  expect(notices).toEqual([]);

  sshd.link.stall();
  await type('late');
  await pane.call('paste', 'pasted', true);
  // Once they are in the network, ending ssh does not call them back.
  await expect.poll(() => sshd.link.heldBytes).toBeGreaterThan(300);
  link.terminal.signal('SIGKILL');
  expect(await link.ended).toBeUndefined();
  expect(notices).toEqual([expect.stringContaining('may not have been sent')]);
  sshd.link.resume();
  await expect.poll(() => tmux.list('clients', '#{client_pid}')).toEqual([]);
  await tmux.run('send-keys', 'z');
  await expect.poll(() => file('input')).toBe('abz');
});
