// What the library does not reach: the relay, events, faults and the factory. The rest is in programs.test.ts.
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import settings from '../../src/cli/headless/default-settings.precomputed.js';
import { Wait } from '../../src/harness/waiting.js';
import { PaneFactory, type PaneHandle } from '../../src/pane/handle.js';
import { waitSourceOf } from '../../src/pane/script/wait-source.js';
import { heldResources, openAndClosePanes, size } from '../soak/resources.js';
import { fedPane } from '../support/source.js';
import { isRunning, scratchDirectory } from '../pty/support.js';

afterEach(() => void vi.unstubAllEnvs());

function factory(options = {}) {
  const faults: Error[] = [];
  const panes = new PaneFactory({ onFault: (error) => faults.push(error), ...options });
  onTestFinished(() => panes.dispose());
  const shell = (script: string, more = {}) =>
    panes.spawn({ program: 'sh', args: ['-c', script], size, settings, ...more });
  return { panes, faults, shell };
}

const screen = (pane: PaneHandle) => pane.call('screenText', { history: false });
const shows = (pane: PaneHandle, text: string) => new Wait(waitSourceOf(pane), 30_000).until(text);
const bytes = (text: string) => new TextEncoder().encode(text);

function record(pane: PaneHandle, type: string) {
  const events = [];
  pane.onEvent((event) => event.type === type && events.push(event));
  return events;
}

describe('through the relay', () => {
  const relay = true;

  test('a program is answered, typed at, resized and seen to exit', async () => {
    const query = `stty raw -echo; printf 'ab\\033[6n'; head -c 6 | tail -c 5; stty sane`;
    const pane = factory({ relay }).shell(`${query}; echo .; read a; stty size; read b; exit 7`);
    await shows(pane, 'ab[1;3R.');
    pane.send('resize', { ...size, cols: 50, rows: 10 });
    pane.send('sendBytes', bytes('\n'));
    await shows(pane, '10 50');
    pane.send('sendBytes', bytes('\n'));
    expect(await pane.exited).toEqual({ code: 7, signal: null });
    expect(await screen(pane)).toContain('10 50');
  });

  test('Ctrl+C and calls get through a flood', async () => {
    const pane = factory({ relay }).shell('exec yes');
    await shows(pane, 'y\ny\n');
    pane.send('sendBytes', bytes('\x03'));
    expect((await pane.exited).signal).toBe('SIGINT');
  });
});

test.each([false, true])('a flood that gives way to typing arrives whole (relay: %s)', async (relay) => {
  const { panes, shell } = factory({ relay });
  // The program stays: on Unix the relay uses node-pty's wrapper, which can drop output at exit.
  const pane = shell('seq 60000; read line');
  const typing = setInterval(() => panes.noteTyping(), 5);
  await shows(pane, '60000').finally(() => clearInterval(typing));
  const rows = (await pane.call('screenText', { history: true })).trimEnd().split('\n').slice(1);
  expect(rows.length).toBe(60_000);
  expect(rows.find((row, index) => row !== String(index + 1))).toBeUndefined();
});

test('a program that fails at once leaves its output, and its events wait for a listener', async () => {
  const pane = factory().shell(`printf '\\033]2;early\\007broken'; exit 9`);
  expect((await pane.exited).code).toBe(9);
  expect(await screen(pane)).toContain('broken');
  expect(record(pane, 'title')).toEqual([{ type: 'title', title: 'early' }]);
});

test('replies that cannot be stored are counted and shown, and output goes on', async () => {
  vi.stubEnv('TMPDIR', '/no/such/directory');
  const pane = factory().shell(
    `stty raw -echo; yes "$(printf '\\033[6n')" | head -n 200000; printf '\\rstill here'; exec sleep 60`,
  );
  const notices = record(pane, 'notice');
  await shows(pane, 'still here');
  const { droppedReplies } = await pane.call('ioStats');
  expect(droppedReplies).toBeGreaterThan(50_000);
  await expect.poll(() => notices.at(-1)?.message).toContain(`${droppedReplies} dropped`);
});

test('input past the limit is refused with its reason', async () => {
  const pane = factory().shell('exec sleep 60');
  const notices = record(pane, 'notice');
  pane.send('sendBytes', new Uint8Array(17 * 2 ** 20));
  await expect.poll(() => notices[0]?.message).toContain('16 MiB');
  expect((await pane.call('ioStats')).queuedInputBytes).toBe(0);
});

test('an exception in a pane is reported, and the pane goes on', async () => {
  const { shell, faults } = factory();
  const pane = shell('read line; echo "got $line"');
  const notices = record(pane, 'notice');
  pane.send('scroll', null);
  pane.send('sendBytes', bytes('through\n'));
  await shows(pane, 'got through');
  expect([faults.length, notices[0].message]).toEqual([1, expect.stringContaining('internal error')]);
});

test('the death of a worker ends its own pane and no other', async () => {
  const { shell, faults } = factory();
  const bystander = shell('read line; echo "got $line"');
  const doomed = shell('exec sleep 60', { settings: null });
  const notices = record(doomed, 'notice');
  await expect(screen(doomed)).rejects.toThrow('closed');
  await doomed.exited;
  expect([faults.length, notices.length, isRunning(doomed.pid)]).toEqual([1, 1, false]);
  bystander.send('sendBytes', bytes('through\n'));
  await shows(bystander, 'got through');
});

test('a worker that dies gives back what its unfinished images held', async () => {
  const { panes } = factory();
  const [doomed, { pane: survivor, feed }] = [fedPane(panes), fedPane(panes)];
  const chunk = `\x1b_Gm=1;${Buffer.alloc(3 * 2 ** 20).toString('base64')}\x1b\\`;
  // 36 MiB: two of them are more than may be in flight.
  const upload = bytes(`\x1b_Ga=t,f=32,s=3072,v=3072,q=2,i=1,m=1;\x1b\\${chunk.repeat(12)}`);
  await doomed.feed(upload);
  await doomed.pane['thread'].worker.terminate();
  await feed(upload);
  await feed(bytes('\x1b_Gm=0;\x1b\\done'));
  await shows(survivor, 'done');
  expect((await survivor.call('imageStats')).storedBytes).toBeGreaterThanOrEqual(36 * 2 ** 20);
});

test.each([
  [false, '\x1b[1;3Rtyped'],
  [true, 'typed'],
])('a source that answers queries itself (%s) gets %j', async (answersQueries, expected) => {
  const { pane, feed, input } = fedPane(factory().panes, { answersQueries });
  await feed('ab\x1b[6n');
  pane.send('sendBytes', bytes('typed'));
  await expect.poll(input).toBe(expected);
});

test('a cancelled wait rejects, and the pane goes on', async () => {
  const { pane } = fedPane(factory().panes);
  const caller = new AbortController();
  const wait = pane.call('wait', { until: 'exit', timeoutMs: 600_000 }, caller.signal);
  caller.abort(new Error('gave up'));
  await expect(wait).rejects.toThrow('gave up');
  expect(await screen(pane)).toContain('size: 80x24');
});

test('closing answers earlier calls and refuses later ones', async () => {
  const pane = factory().shell('exec sleep 60');
  const earlier = screen(pane);
  await pane.close();
  expect(await earlier).toContain('size: 80x24');
  await expect(screen(pane)).rejects.toThrow('closed');
});

test('disposing of the factory ends every program, however stubborn', async () => {
  const { panes, shell } = factory();
  panes.keepSpareWorker();
  const pane = shell("trap '' HUP TERM; echo ready; while :; do sleep 1; done");
  await shows(pane, 'ready');
  await panes.dispose();
  expect(isRunning(pane.pid)).toBe(false);
  expect(() => shell('true')).toThrow('shutting down');
});

test('a program that cannot be killed does not hold up the exit', async () => {
  const { panes, shell } = factory();
  const pane = shell("trap '' HUP; echo ready; exec sleep 60");
  await shows(pane, 'ready');
  const exit = vi.spyOn(process, 'reallyExit').mockReturnValue(undefined);
  const kill = vi.spyOn(process, 'kill').mockImplementation(() => {
    throw Object.assign(new Error(), { code: 'EPERM' });
  });
  await panes.dispose();
  panes.exitIfStuck(3);
  kill.mockRestore();
  pane.signal('SIGKILL');
  expect(exit).toHaveBeenCalledWith(3);
  exit.mockRestore();
});

test.runIf(process.platform === 'linux')(
  'closed panes leave no process, descriptor, thread or file',
  async () => {
    const directory = scratchDirectory();
    vi.stubEnv('TMPDIR', directory);
    const { panes, faults } = factory();
    await openAndClosePanes(panes, 2);
    const before = heldResources(directory);
    await openAndClosePanes(panes, 20);
    const leaked = () =>
      Object.entries(heldResources(directory)).filter(([kind, count]) => count > before[kind]);
    await expect.poll(leaked).toEqual([]);
    expect(faults).toEqual([]);
  },
);

test('panes share threads, and neither an exception nor a close in one harms another', async () => {
  const { shell, faults } = factory();
  const all = Array.from({ length: 8 }, () => shell('read line; echo "got $line"'));
  expect(new Set(all.map((pane) => pane['thread'])).size).toBeLessThan(7);
  const doomed = shell('exec sleep 60', { settings: null });
  await doomed.exited;
  const [closed, ...rest] = all;
  await closed.close();
  for (const pane of rest) {
    pane.send('sendBytes', bytes('through\n'));
    await shows(pane, 'got through');
  }
  expect([faults.length, doomed.failure]).toEqual([1, expect.stringContaining('internal error')]);
});

test('a thread that reads no messages gets no further pane', async () => {
  const { shell } = factory();
  const all = [shell('cat'), shell('cat'), shell('cat')];
  await Promise.all(all.map(screen));
  const stuck = all[0]['thread'];
  all[0]['port'].postMessage = () => undefined;
  all[0].send('focus', true);
  await expect.poll(() => stuck.isStuck).toBe(true);
  expect(shell('cat')['thread']).not.toBe(stuck);
});
