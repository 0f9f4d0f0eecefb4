import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { spawn, type SpawnOptions } from '../../src/harness/index.js';

/** A program that is closed when the test ends. Its waits are patient, as the machine may be busy. */
export function session(program: string, args: string[] = [], options: SpawnOptions = {}) {
  const started = spawn(program, args, { timeoutMs: 30_000, ...options });
  onTestFinished(() => started.close());
  return started;
}

export const shell = (script: string, options?: SpawnOptions) => session('sh', ['-c', script], options);

/** The command line, for a shell script. */
export const CANDELA = `"${process.execPath}" "${resolve(import.meta.dirname, '../../bin/candela.js')}"`;
