import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { spawn } from '../../src/harness/index.js';
import { isRunning } from '../../src/main/restore/owner.js';
import { sendSignal } from '../../src/platform/send-signal.js';
import { until } from './app.js';
import { newestApp, temporaryHome } from './launched.js';

/** Launches the app from a shell in a terminal, and resolves once its window has a prompt. */
export async function launchFromTerminal([program, ...words]: string[], args: string[]) {
  const { home, env } = temporaryHome();
  const terminal = spawn('bash', ['--norc', '-s', program, ...words, ...args], {
    env,
    cwd: home,
    timeoutMs: 30_000,
  });
  onTestFinished(() => terminal.close());
  await terminal.type('"$@"; echo "status $?"\n');
  const pid = await until(() => newestApp(env));
  onTestFinished(async () => {
    if (isRunning(pid)) sendSignal(pid);
    await until(() => !isRunning(pid));
  });
  const candela = async (...rest: string[]) =>
    (await promisify(execFile)(program, [...words, ...rest], { env })).stdout;
  await candela('ctl', 'wait', '--regex', '(^|\\n)\\$', '--timeout', '30');
  return { terminal, pid, candela };
}

/** Keeps the window running, closes the terminal, and brings the same shell back. */
export async function expectToOutliveTerminal(command: string[], args: string[]) {
  const { terminal, pid, candela } = await launchFromTerminal(command, args);
  const launcher = parentOf(pid);
  await candela('ctl', 'send-text', 'kept=yes\r');
  await candela('ctl', 'action', 'detach_window');
  await terminal.close();
  await until(() => !isRunning(launcher));

  await candela('ctl', '--pane', '1', 'send-text', 'echo "<$kept>"\r');
  await candela('ctl', '--pane', '1', 'wait', '--text', '<yes>');
  await candela('ctl', 'action', 'reattach_windows');
  await candela('ctl', 'screenshot', '/dev/null');
  expect(JSON.parse(await candela('ctl', 'list', '--json'))).toMatchObject([{ id: 1, detached: false }]);
  await candela('ctl', 'send-text', 'exit\r');
  await until(() => !isRunning(pid));
}

export function parentOf(pid: number) {
  return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
}
