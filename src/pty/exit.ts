import { constants } from 'node:os';
import type { ExitStatus } from './types.js';

/** How long a program has between the hang-up and the kill, and again before it is given up on. */
export const GRACE_MS = 500;

export function exitStatus(code: number, signalNumber = 0): ExitStatus {
  if (signalNumber === 0) return { code, signal: null };
  const name = Object.entries(constants.signals).find(([, number]) => number === signalNumber)?.[0];
  return { code: 128 + signalNumber, signal: (name as NodeJS.Signals | undefined) ?? null };
}

export function settlesWithin(promise: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    void promise.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}

/** Whether the target exists, even if it is not ours to signal. A negative target is a process group. */
export function trySignal(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ESRCH' && code !== 'EPERM') throw error;
    return code === 'EPERM';
  }
}
