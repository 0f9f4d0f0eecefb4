import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { settlesWithin, within } from '../../src/platform/deadline.js';
import { sendSignal } from '../../src/platform/send-signal.js';

test.each([0, -0, 1, -1, NaN, undefined])('no signal is sent to %s', (id) => {
  const kill = vi.spyOn(process, 'kill').mockReturnValue(true);
  onTestFinished(() => kill.mockRestore());
  expect(sendSignal(id, 'SIGCONT')).toBe(false);
  expect(kill).not.toHaveBeenCalled();
});

test('a child gets its signal, unless it never started or has ended', async () => {
  const missing = spawn('no-such-program').on('error', () => undefined);
  expect(sendSignal(missing, 'SIGCONT')).toBe(false);
  const child = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  expect(sendSignal(child)).toBe(true);
  expect(await once(child, 'exit')).toEqual([null, 'SIGTERM']);
  expect(sendSignal(child)).toBe(false);
});

test('a deadline gives the answer, the failure, or nothing', async () => {
  expect(await within(60_000, Promise.resolve(3))).toBe(3);
  await expect(within(60_000, Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(await within(0, new Promise(() => undefined))).toBeUndefined();
  expect(await settlesWithin(Promise.reject(new Error('no')), 60_000)).toBe(true);
});
