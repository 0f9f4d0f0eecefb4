// Real programs on real PTYs, with raw bytes and no parser.
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { sendSignal } from '../../src/platform/send-signal.js';
import { Connection } from '../../src/pty/connection.js';
import { prepareLaunch } from '../../src/pty/launch/launch.js';
import { BATCH_BYTES, WINDOW_BYTES } from '../../src/pty/relay/messages.js';
import { RelayChild } from '../../src/pty/relay/child.js';
import { UnixChild } from '../../src/pty/unix/child.js';
import { isRunning, openDescriptors, scratchDirectory, scratchFile } from './support.js';

const size = { cols: 80, rows: 24, cellWidth: 8, cellHeight: 16 };
const shell = (script: string) => prepareLaunch({ program: 'sh', args: ['-c', script], size });
const lines = (count: number) => Array.from({ length: count }, (_, n) => `${n + 1}\r\n`).join('');

function start(script: string, Child: typeof UnixChild | typeof RelayChild = UnixChild) {
  const child = new Child(shell(script));
  let output = '';
  const notices: string[] = [];
  const connection = new Connection(child.link, 'sh', {
    output: (bytes) => (output += Buffer.from(bytes).toString('latin1')),
    notice: (message) => notices.push(message),
  });
  const close = () => (connection.close(), child.terminate());
  onTestFinished(async () => void (await close()));
  return {
    child,
    connection,
    close,
    notices,
    output: () => output,
    type: (keys: string) => connection.send(Buffer.from(keys)),
    shows: (text: string) =>
      expect.poll(() => output.includes(text), { interval: 5, message: text }).toBe(true),
    exited: child.exited.then(async (status) => (await connection.finish(), status)),
  };
}

describe.each([
  ['a descriptor', UnixChild],
  ['the relay', RelayChild],
  ["a descriptor, without Node's private binding", UnixChild],
])('through %s', (route, Child) => {
  beforeEach(() => {
    if (!route.includes('binding')) return;
    const binding = vi.spyOn(process as unknown as { binding(): never }, 'binding').mockImplementation(() => {
      throw new Error('No such module');
    });
    return () => binding.mockRestore();
  });

  test.runIf(Child === UnixChild)(
    'a flood that is read ahead arrives whole and in order, through pauses and at its exit',
    async () => {
      const pty = start('seq 2500000', Child);
      let isResting = false;
      const rests = setInterval(() => pty.connection.setResting((isResting = !isResting)), 7);
      await pty.child.exited.finally(() => clearInterval(rests));
      await pty.exited;
      expect(pty.output() === lines(2_500_000)).toBe(true);
    },
  );

  test('bulk output arrives whole', async () => {
    const pty = start('seq 200000; echo end; read done; exit 3', Child);
    await pty.shows('end');
    expect(pty.output() === `${lines(200_000)}end\r\n`).toBe(true);
    pty.type('\n');
    expect(await pty.exited).toEqual({ code: 3, signal: null });
    expect(() => pty.type('x')).toThrow('the program has exited');
  });

  test('a large paste arrives whole', async () => {
    const paste = lines(300_000);
    const pty = start(`stty raw -echo; echo ready; head -c ${paste.length} | shasum; read done`, Child);
    await pty.shows('ready');
    pty.type(paste);
    await pty.shows(createHash('sha1').update(paste).digest('hex'));
    expect(pty.connection.stats().queuedInputBytes).toBe(0);
  });

  test('Ctrl+C stops a flood', async () => {
    const pty = start('exec yes', Child);
    await pty.shows('y\r\n');
    pty.type('\x03');
    expect(await pty.exited).toEqual({ code: 130, signal: 'SIGINT' });
  });

  test.runIf(process.platform === 'linux')('a resize carries pixels', async () => {
    const report = `perl -e 'ioctl(STDIN, 0x5413, $s = "x" x 8); print join(",", unpack("S4", $s)), "\\n"'`;
    const pty = start(`while read line; do ${report}; done`, Child);
    pty.connection.resize({ cols: 100, rows: 30, cellWidth: 9, cellHeight: 20 });
    pty.type('\n');
    await pty.shows('30,100,900,600');
  });

  test('a program that ignores the hang-up is killed', async () => {
    const pty = start("trap '' HUP; echo ready; exec sleep 60", Child);
    await pty.shows('ready');
    await pty.close();
    expect((await pty.exited).signal).toBe('SIGKILL');
  });

  test('a signal reaches the program', async () => {
    const pty = start('echo ready; read line', Child);
    await pty.shows('ready');
    pty.child.signal('SIGTERM');
    expect((await pty.exited).signal).toBe('SIGTERM');
  });
});

test('the relay stops reading while the worker is behind', async () => {
  const child = new RelayChild(shell('exec yes'));
  onTestFinished(async () => void (await child.terminate()));
  if (child.link.kind !== 'relay') return expect.unreachable();
  const { port } = child.link;
  let [unparsed, total, most] = [0, 0, 0];
  port.on('message', ({ bytes }) => {
    expect(bytes.length).toBeLessThanOrEqual(BATCH_BYTES);
    total += bytes.length;
    most = Math.max(most, (unparsed += bytes.length));
  });
  const parseAFullWindow = () => {
    if (unparsed < WINDOW_BYTES) return total;
    port.postMessage({ type: 'parsed', length: unparsed });
    unparsed = 0;
    return total;
  };
  await expect.poll(parseAFullWindow, { interval: 100 }).toBeGreaterThan(4 * WINDOW_BYTES);
  expect(most).toBeLessThan(WINDOW_BYTES + 2 * BATCH_BYTES);
  port.removeAllListeners('message');
});

test('200 of 200 short-lived programs deliver all their output, and leave no descriptor', async () => {
  await start('true').exited;
  const before = openDescriptors();
  for (let run = 0; run < 200; run++) {
    const count = 1 + run * 20;
    const pty = start(`exec seq ${count}`);
    await pty.exited;
    expect(pty.output()).toBe(lines(count));
  }
  expect(openDescriptors()).toBeLessThanOrEqual(before);
});

test('dropped replies are counted and shown, and output goes on', async () => {
  const pty = start('stty raw -echo; echo ready; while :; do echo alive; sleep 0.05; done');
  await pty.shows('ready');
  pty.connection.reply(new Uint8Array(257 * 1024 * 1024));
  expect(pty.connection.stats().droppedReplies).toBe(1);
  const { bytesRead } = pty.connection.stats();
  await expect.poll(() => pty.notices.join()).toContain('1 dropped');
  await expect.poll(() => pty.connection.stats().bytesRead).toBeGreaterThan(bytesRead);
});

test.runIf(process.platform === 'linux')('the foreground job and its directory are known', async () => {
  const directory = realpathSync(scratchDirectory());
  const pty = start('exec bash --norc +o history');
  const foreground = () => pty.connection.foreground();
  await expect.poll(foreground).toMatchObject({ name: 'bash', isShell: true });
  pty.type(`(cd ${directory}; exec sleep 60)\n`);
  await expect.poll(foreground).toEqual({
    name: 'sleep',
    cwd: directory,
    isShell: false,
    shell: { isNested: false, name: 'bash', job: 'sleep', cwd: expect.not.stringContaining(directory) },
  });
  pty.type('\x03');
  await expect.poll(foreground).toMatchObject({ name: 'bash', isShell: true });
});

describe('closing', () => {
  test('sends the program no bytes', async () => {
    const copy = scratchFile('');
    const pty = start(`trap '' HUP; stty raw; echo ready; cat >${copy}; test ! -s ${copy}`);
    await pty.shows('ready');
    pty.connection.close();
    expect((await pty.exited).code).toBe(0);
  });

  test('wakes a stopped program to hang it up', async () => {
    const pty = start('echo ready; read line');
    await pty.shows('ready');
    pty.child.signal('SIGSTOP');
    await pty.close();
    expect((await pty.exited).signal).toBe('SIGHUP');
  });

  test("kills what is left of the program's group, but not what detached itself", async () => {
    const stubborn = (setUp: string, name: string) =>
      `perl -MPOSIX -e '$|=1; $SIG{HUP}="IGNORE"; ${setUp}; print "${name} $$\\n"; sleep 60' &`;
    const pty = start(`${stubborn('', 'member')} ${stubborn('setsid', 'detached')} wait`);
    const pidOf = async (name: string) => {
      await pty.shows(name);
      return Number(new RegExp(`${name} (\\d+)`).exec(pty.output())![1]);
    };
    const [member, detached] = [await pidOf('member'), await pidOf('detached')];
    onTestFinished(() => void sendSignal(detached, 'SIGKILL'));
    await pty.close();
    await expect.poll(() => isRunning(member)).toBe(false);
    expect(isRunning(detached)).toBe(true);
  });

  test('right after the fork ends the program', async () => {
    for (let run = 0; run < 20; run++) {
      const pty = start('exec sleep 60');
      expect([await pty.close(), isRunning(pty.child.pid)]).toEqual([true, false]);
    }
  });
});
