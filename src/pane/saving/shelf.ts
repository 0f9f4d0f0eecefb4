// Where the files of a history are: in a folder, or in memory for a pane that has closed.
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { writeAtomically } from '../../platform/atomic-file.js';
import { zlib } from '../zlib.js';
import { readChecked, removeEntries, setAside } from './files.js';
import { type FilePart, HEAD_FILE } from './history-format.js';

export const MAX_FILE_BYTES = 128 * 1024 * 1024;
/** Less than this is compressed sooner than another thread could be asked. */
const SMALL_BYTES = 1024;

type Decode<Content> = (compressed: Uint8Array, written: Date) => Content;

export interface Shelf {
  /** Compresses the parts that are not yet. */
  write(name: string, ...parts: FilePart[]): Promise<void>;
  keepOnly(names: ReadonlySet<string>): Promise<void>;
  clear(): Promise<void>;
  /** What `decode` refuses is damaged. Any other failure may pass, and is thrown. */
  read<Content>(name: string, decode: Decode<Content>): Content | 'missing' | 'damaged';
  /** Moves a damaged file out of the way, and with the head all the others. Says where to. */
  setAside(name: string): string;
}

async function compress(parts: FilePart[]): Promise<Buffer> {
  const { gzip, gzipSync, constants } = zlib();
  const options = { level: constants.Z_BEST_SPEED, chunkSize: 64 * 1024 };
  const members = parts.map(async (part) => {
    if ('bytes' in part) return part.bytes;
    return part.length < SMALL_BYTES ? gzipSync(part) : promisify(gzip)(part, options);
  });
  return Buffer.concat(await Promise.all(members));
}

/** Compression and writing run on other threads. */
export function folderShelf(directory: string): Shelf {
  return {
    async write(name, ...parts) {
      await writeAtomically(join(directory, name), await compress(parts), { flush: false });
    },
    keepOnly: (names) => removeEntries(directory, (name) => !names.has(name)),
    // With anything of it that was set aside.
    clear: () => removeEntries(dirname(directory), (name) => name.startsWith(basename(directory))),
    read: (name, decode) => readChecked(join(directory, name), MAX_FILE_BYTES, decode),
    setAside: (name) =>
      name === HEAD_FILE ? setAside(directory) : setAside(join(directory, name), `${directory}.${name}`),
  };
}

export interface PackedHistory {
  files: Map<string, Uint8Array>;
  written: Date;
}

export function memoryShelf({ files, written }: PackedHistory): Shelf {
  return {
    // A copy, since a small result shares a larger buffer, all of which would be kept.
    write: async (name, ...parts) => void files.set(name, new Uint8Array(await compress(parts))),
    keepOnly: async (names) => files.forEach((_, name) => names.has(name) || files.delete(name)),
    clear: async () => files.clear(),
    read(name, decode) {
      const file = files.get(name);
      files.delete(name);
      return file ? decode(file, written) : 'missing';
    },
    setAside: (name) => name,
  };
}
