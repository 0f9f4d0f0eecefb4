import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';

const BIN = resolve(import.meta.dirname, '../../bin/candela.js');

export function startCandela(args: string[], { input = '', env = {}, cwd = process.cwd() } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
  child.stdin.on('error', () => undefined).end(input);
  const finished = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  return { child, result: finished.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

/** Runs the real command line to its end. */
export const candela = (...args: Parameters<typeof startCandela>) => startCandela(...args).result;
