import type { Task } from '../parser/task.js';

export interface FileRequest {
  path: string;
  offset: number;
  /** Undefined for the rest of the file. */
  length: number | undefined;
  /** The program asks that the file be deleted. */
  isTemporary: boolean;
}

/** What images need from the platform. The tasks throw an `ImageError`. */
export interface ImageHost {
  /** Counts bytes that an unfinished image takes or gives back. Returns what all panes now hold. */
  addInFlight(bytes: number): number;
  /** `makeRoom` hears how much will be read. */
  readFile(request: FileRequest, makeRoom: (bytes: number) => void): Task<Uint8Array>;
  /** Undoes zlib, and gives up as soon as the result passes `limit` bytes. */
  inflate(bytes: Uint8Array, limit: number): Task<Uint8Array>;
  /** Goes on from the checksum of the bytes before. */
  crc32(bytes: Uint8Array, before: number): number;
  /** Gives the memory back at once. Views of it are then empty. */
  free(buffer: ArrayBufferLike): void;
  /** Returns a function that cancels the call. */
  after(delayMs: number, callback: () => void): () => void;
}
