import { afterEach, expect, test, vi } from 'vitest';
import { Lookout } from '../../../src/pane/tmux/lookout.js';
import { attach, start, tmux } from './support.js';

afterEach(() => void vi.useRealTimers());

test.each([
  ['1,0, @01 %0', 3],
  ['1,1, @01 %0', 60],
])('seeing %s, it looks %d times in the minute after a key', (answer, count) => {
  vi.useFakeTimers();
  const look = vi.fn((): void => void lookout.see(answer));
  const lookout = new Lookout(look);
  lookout.noteActivity();
  vi.advanceTimersByTime(60_000);
  expect(look).toHaveBeenCalledTimes(count);
});

test.each([
  ['a swap of windows', 'swap-window -s :0 -t :1'],
  ['a change of automatic-rename', 'set -w -t :1 automatic-rename off'],
  ['a pane in another session', 'split-window -d -t other: cat'],
])('%s is noticed, though tmux does not announce it', async (_name, command) => {
  await start('exec cat');
  await tmux.run(...'new-window -d cat ; new-session -d -s other cat'.split(' '));
  const link = await attach(['tmux', '-CC', 'attach', '-t', '$0']);
  const before = await link.call('state');
  let seen = before;
  link.events.on('changed', () => void link.call('state').then((state) => (seen = state), String));
  await tmux.run(...command.replaceAll(' :', ' $0:').split(' '));
  await expect
    .poll(async () => (await link.call('run', ['display-message -p key']), seen))
    .not.toEqual(before);
});
