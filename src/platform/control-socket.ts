// Where running instances listen for `candela ctl`. Each has an entry in a folder that only its user can open.
import { accessSync, constants, lstatSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { Environment } from './paths.js';

/** A socket's path may have 103 bytes on macOS, and an entry's name takes about 30. */
const MAX_FOLDER_BYTES = 70;
const ENTRY = /^(main|own)-(\d+)-[a-z0-9]+\.sock$/;

export interface SocketEntry {
  path: string;
  pid: number;
  /** Whether it is the instance that plain launches share. */
  primary: boolean;
  startedAt: number;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function socketFolder(platform: string, env: Environment): string {
  if (platform === 'win32') return join(tmpdir(), 'candela-control');
  const uid = process.getuid?.();
  // A script started by cron or ssh may lack the variable that the app had.
  const runtime = env.XDG_RUNTIME_DIR || `/run/user/${uid}`;
  const usable = (folder: string): boolean =>
    Buffer.byteLength(folder) <= MAX_FOLDER_BYTES && isWritable(dirname(folder));
  return [join(runtime, 'candela'), join(tmpdir(), `candela-${uid}`)].find(usable) ?? `/tmp/candela-${uid}`;
}

/** In a shared temporary directory, someone else may have made the folder first. Windows gives each user one. */
export function isPrivateFolder(platform: string, folder: string): boolean {
  try {
    const found = lstatSync(folder);
    return (
      found.isDirectory() &&
      (platform === 'win32' || (found.uid === process.getuid?.() && (found.mode & 0o077) === 0))
    );
  } catch {
    return false;
  }
}

/** The random part keeps anyone from taking a pipe's name beforehand, and a reused pid from a stale entry. */
export function newEntryName(primary: boolean): string {
  return `${primary ? 'main' : 'own'}-${process.pid}-${Math.random().toString(36).slice(2, 10)}.sock`;
}

/** On Windows the entry is an empty file, which gives its name to a pipe. */
export function addressOf(platform: string, entry: string): string {
  return platform === 'win32' ? `\\\\.\\pipe\\candela-${basename(entry, '.sock')}` : entry;
}

/** The shared instance first, and then the newest. Some may have been left by a crash. */
export function socketEntries(platform: string, folder: string): SocketEntry[] {
  if (!isPrivateFolder(platform, folder)) return [];
  const entries = readdirSync(folder).flatMap((name) => {
    const [, kind, pid] = ENTRY.exec(name) ?? [];
    const path = join(folder, name);
    const startedAt = kind ? lstatSync(path, { throwIfNoEntry: false })?.mtimeMs : undefined;
    return startedAt === undefined ? [] : [{ path, pid: Number(pid), primary: kind === 'main', startedAt }];
  });
  return entries.sort((a, b) => Number(b.primary) - Number(a.primary) || b.startedAt - a.startedAt);
}

/** Whether a socket's error says only that the other end has gone, which it may at any moment. */
export function isPeerGone(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return /^(ENOENT|ECONNREFUSED|ECONNRESET|ENOTCONN|EPIPE|EOF|ERR_STREAM_PREMATURE_CLOSE)$/.test(code);
}
