import { readlinkSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, sep } from 'node:path';
import { isPrivateFolder } from '../platform/control-socket.js';
import { sendSignal } from '../platform/send-signal.js';

const FOLDER = /^candela-tmp-(\d+)-(\d+)-[\da-f]+$/;

/** Containers may share a temporary folder, and a process id means something only in its own. The last digits tell them apart. */
const pidNamespace = (): string =>
  process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid').slice(-5, -1) : '0';

export const removeFolder = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 3 });

/** The one place for this process's temporary files. It is made on first use, and only the user can open it. */
export class PrivateFiles {
  private root: string | undefined;

  /** An empty folder, which lasts until the app quits unless the caller removes it. */
  async newFolder(): Promise<string> {
    const name = `candela-tmp-${pidNamespace()}-${process.pid}-${crypto.randomUUID().slice(-8)}`;
    const root = (this.root ??= join(tmpdir(), name));
    // The system may have cleaned it away, and someone else may then have taken its name.
    await mkdir(root, { recursive: true, mode: 0o700 });
    if (!isPrivateFolder(process.platform, root)) throw new Error(`${root} is not private.`);
    return mkdtemp(root + sep);
  }

  async removeOwn(): Promise<void> {
    if (this.root) await removeFolder(this.root);
  }

  /** Removes what the user's processes that no longer run have left. */
  async removeAbandoned(): Promise<void> {
    const names = await readdir(tmpdir()).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT' || error.code === 'EACCES') return [];
      throw error;
    });
    const abandoned = names.filter((name) => {
      const [, namespace, pid] = FOLDER.exec(name) ?? [];
      if (!pid || namespace !== pidNamespace() || name === basename(this.root ?? '')) return false;
      const hasEnded = Number(pid) === process.pid || !sendSignal(Number(pid), 0);
      return hasEnded && isPrivateFolder(process.platform, join(tmpdir(), name));
    });
    await Promise.all(abandoned.map((name) => removeFolder(join(tmpdir(), name))));
  }
}
