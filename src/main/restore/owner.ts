import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { dirname } from 'node:path';
import { sendSignal } from '../../platform/send-signal.js';
import { readChecked } from '../../pane/saving/files.js';

const MAX_FILE_BYTES = 64 * 1024;

export function isRunning(pid: number): boolean {
  // This is false for a process that has ended and has not been reaped, too.
  return process.platform === 'linux' ? existsSync(`/proc/${pid}/exe`) : sendSignal(pid, 0);
}

function isHeldByAnother(file: string, instance: string): boolean {
  const isHeld = readChecked(file, MAX_FILE_BYTES, (bytes, written) => {
    const owner = JSON.parse(bytes.toString()) as { pid: number; instance: string };
    const sinceBoot = written.getTime() > Date.now() - 1000 * uptime();
    return owner.instance !== instance && sinceBoot && isRunning(owner.pid);
  });
  return isHeld === true;
}

/**
 * Each display has an instance of its own, and one at a time may keep the workspace. A display's name
 * changes between logins, so they cannot keep one each. Returns how to let go, unless another has it.
 */
export function claimWorkspace(file: string, instance: string): (() => void) | undefined {
  if (isHeldByAnother(file, instance)) return undefined;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, JSON.stringify({ pid: process.pid, instance }), { mode: 0o600 });
  return () => rmSync(file, { force: true });
}
