import { closeSync, openSync, readSync } from 'node:fs';
import { fileError } from './values.js';

const CHUNK_BYTES = 1024 * 1024;

/** A stream would take fresh memory for each chunk, which costs half as much as parsing it. */
function* readInOneBuffer(file: string): Generator<Uint8Array> {
  const fd = openSync(file, 'r');
  try {
    const buffer = new Uint8Array(CHUNK_BYTES);
    for (let length; (length = readSync(fd, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(fd);
  }
}

/** The bytes of a file, or of standard input for `-`. Each chunk is valid only until the next. */
export async function* chunksOf(file: string, failureStatus?: number): AsyncGenerator<Uint8Array> {
  try {
    yield* file === '-' ? process.stdin : readInOneBuffer(file);
  } catch (error) {
    throw fileError('read', file, error, failureStatus);
  }
}
