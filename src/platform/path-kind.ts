import type { Stats } from 'node:fs';

/** `unanswered` is a file system that took too long, such as a network mount that has hung. */
export type PathKind = 'file' | 'directory' | 'other' | 'missing' | 'unanswered';

export function kindOfFound(found: Stats): PathKind {
  return found.isFile() ? 'file' : found.isDirectory() ? 'directory' : 'other';
}
