// Replaces a file in one step, so that a crash leaves the old one or the new.
import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };
const UNFINISHED = '.part';

/** Whether a name is that of a replacement, which only a crash leaves behind. */
export const isUnfinished = (name: string): boolean => name.endsWith(UNFINISHED);

/** For a file with one writer, which waits for each write. Only its owner can read it. */
export async function writeAtomically(
  path: string,
  data: string | Uint8Array,
  { flush = true } = {},
): Promise<void> {
  const temporary = path + UNFINISHED;
  await mkdir(dirname(path), PRIVATE_FOLDER);
  // One that a crash left would keep its permissions.
  await rm(temporary, { force: true });
  try {
    await writeFile(temporary, data, { mode: PRIVATE_FILE, flag: 'wx', flush });
    await rename(temporary, path);
  } catch (error) {
    // Half a file would keep a full disk full.
    await rm(temporary, { force: true });
    throw error;
  }
}

/** Other writers may be at work on the same file. A `mode` is given to it exactly; otherwise only its owner can read it. */
export function writeAtomicallySync(
  path: string,
  data: string | Uint8Array,
  { flush = true, mode }: { flush?: boolean; mode?: number } = {},
): void {
  // Loading `crypto` would slow the launch.
  const temporary = join(
    dirname(path),
    `.${basename(path)}.${Math.random().toString(36).slice(2)}${UNFINISHED}`,
  );
  mkdirSync(dirname(path), PRIVATE_FOLDER);
  try {
    writeFileSync(temporary, data, { mode: PRIVATE_FILE, flag: 'wx', flush });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
