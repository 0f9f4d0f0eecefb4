import { constants } from 'node:os';
import type { ExitStatus } from './types.js';

/** How long a program has between the hang-up and the kill, and again before it is given up on. */
export const GRACE_MS = 500;

export function exitStatus(code: number, signalNumber = 0): ExitStatus {
  if (signalNumber === 0) return { code, signal: null };
  const name = Object.entries(constants.signals).find(([, number]) => number === signalNumber)?.[0];
  return { code: 128 + signalNumber, signal: (name as NodeJS.Signals | undefined) ?? null };
}
