import { readFileSync, renameSync, statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

function isLackOfMemory({ code, message }: NodeJS.ErrnoException): boolean {
  return /^(Z_MEM_ERROR|ERR_MEMORY_ALLOCATION_FAILED|Array buffer allocation failed)$/.test(code ?? message);
}

/** Only content that `decode` refuses is damaged. Any other failure may pass, and is thrown. */
export function readChecked<Content>(
  path: string,
  maxBytes: number,
  decode: (bytes: Buffer, written: Date) => Content,
): Content | 'missing' | 'damaged' {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return 'missing';
  // A read of a pipe could wait for ever.
  if (!stats.isFile() || stats.size > maxBytes) return 'damaged';
  const bytes = readFileSync(path);
  try {
    return decode(bytes, stats.mtime);
  } catch (error) {
    if (isLackOfMemory(error as Error)) throw error;
    return 'damaged';
  }
}

/** The wait before another try at a file, after so many failures in a row. */
export function retryDelayMs(failures: number): number {
  return Math.min(500 * 2 ** failures, 30_000);
}

/** Moves a damaged file or folder to a new name that starts with `stem`, and returns that. */
export function setAside(path: string, stem = path): string {
  const aside = `${stem}.damaged-${new Date().toISOString().replace(/\W/g, '')}`;
  renameSync(path, aside);
  return aside;
}

export async function removeEntries(directory: string, matches: (name: string) => boolean): Promise<void> {
  const names = await readdir(directory).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  for (const name of names) {
    if (matches(name)) await rm(join(directory, name), { recursive: true, force: true });
  }
}

/** Sixteen hexadecimal digits, which no file that a crash left behind has. Loading `crypto` would slow the launch. */
export function freshName(): string {
  return Buffer.from(Uint8Array.from({ length: 8 }, () => Math.random() * 256)).toString('hex');
}
