import { readlinkSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';

export interface LockHolder {
  /** Differs from one holder to the next. */
  mark: string;
  /** Windows does not say. There the lock goes with its process, and elsewhere a crash leaves it. */
  pid?: number;
}

/** Who on this machine has an instance's folder, by the lock as Chromium leaves it. */
export function lockHolder(platform: string, folder: string): LockHolder | undefined {
  try {
    if (platform === 'win32') return { mark: String(statSync(join(folder, 'lockfile')).mtimeMs) };
    const mark = readlinkSync(join(folder, 'SingletonLock'));
    const [, host, pid] = /^(.*)-(\d+)$/.exec(mark) ?? [];
    // A Mac's name changes with its network.
    return pid && (platform === 'darwin' || host === hostname()) ? { mark, pid: Number(pid) } : undefined;
  } catch {
    // A lock that cannot be read could not be taken either, and that is reported.
    return undefined;
  }
}
