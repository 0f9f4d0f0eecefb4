import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { sendSignal } from '../../src/platform/send-signal.js';

export function scratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'candela-test-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function scratchFile(content: string | Uint8Array, mode = 0o755) {
  const path = join(scratchDirectory(), 'file');
  writeFileSync(path, content, { mode });
  return path;
}

export const openDescriptors = () => readdirSync('/dev/fd').length;

/** A zombie counts as gone: in a container, nobody may be there to reap an orphan. */
export function isRunning(pid: number) {
  try {
    if (!sendSignal(pid, 0)) return false;
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
