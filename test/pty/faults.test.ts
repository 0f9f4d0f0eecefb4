import * as fs from 'node:fs';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { sendSignal } from '../../src/platform/send-signal.js';
import { Connection } from '../../src/pty/connection.js';
import { prepareLaunch } from '../../src/pty/launch/launch.js';
import { UnixChild } from '../../src/pty/unix/child.js';
import { scratchFile } from './support.js';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, writeSync: vi.fn(real.writeSync) };
});
const writeSync = vi.mocked(fs.writeSync);
const realWrite = writeSync.getMockImplementation()!;
afterEach(() => void writeSync.mockReset());

/** A program that prints ticks and reads nothing, until SIGUSR1 makes it copy its input to a file. */
async function deafProgram() {
  const copy = scratchFile('');
  const script = `stty raw -echo; trap 'exec cat >${copy}' USR1; while :; do echo tick; sleep 0.02; done`;
  const size = { cols: 80, rows: 24, cellWidth: 8, cellHeight: 16 };
  const child = new UnixChild(prepareLaunch({ program: 'sh', args: ['-c', script], size }));
  const notices: string[] = [];
  const connection = new Connection(child.link, 'sh', { output() {}, notice: (text) => notices.push(text) });
  onTestFinished(async () => void (connection.close(), await child.terminate()));
  const ticks = (count: number) => {
    const wanted = connection.stats().bytesRead + 5 * count;
    return expect.poll(() => connection.stats().bytesRead).toBeGreaterThanOrEqual(wanted);
  };
  await ticks(1);
  const receives = async (text: string) => {
    sendSignal(child.pid, 'SIGUSR1');
    await expect.poll(() => fs.readFileSync(copy, 'latin1') === text).toBe(true);
  };
  return { connection, notices, ticks, receives };
}

test('a blocked writer makes no system call until the program reads', async () => {
  const { connection, ticks, receives } = await deafProgram();
  const paste = '0123456789'.repeat(100_000);
  connection.send(Buffer.from(paste));
  // The kernel makes a little more room at first, as it moves bytes along.
  const callsDuringTicks = async () => {
    writeSync.mockClear();
    await ticks(15);
    return writeSync.mock.calls.length;
  };
  await expect.poll(callsDuringTicks).toBe(0);
  expect(connection.stats().queuedInputBytes).toBeGreaterThan(0);
  await receives(paste);
});

test.runIf(process.platform === 'linux')(
  'on a disk that fills in the middle of a write, drops are shown, output goes on and the rest is whole',
  async () => {
    const { connection, notices, ticks, receives } = await deafProgram();
    const full = fs.openSync('/dev/full', 'w');
    onTestFinished(() => fs.closeSync(full));
    let room = 100_000;
    writeSync.mockImplementation((fd, bytes, offset, length, position) => {
      if (position === undefined) return realWrite(fd, bytes);
      if (room === 0) return realWrite(full, bytes);
      const written = realWrite(fd, bytes, offset, Math.min(length, room), position);
      room -= written;
      return written;
    });
    const replies = Array.from({ length: 40_000 }, (_, n) => `[${String(n).padStart(8)}]`);
    for (const reply of replies) connection.reply(Buffer.from(reply));
    const { droppedReplies } = connection.stats();
    await expect.poll(() => notices.join()).toContain(`${droppedReplies} dropped (ENOSPC`);
    await ticks(2);
    await receives(replies.slice(0, -droppedReplies).join(''));
  },
);
