import { open } from 'node:fs/promises';
import { fileError } from './values.js';

const CHUNK_BYTES = 1024 * 1024;

/** A stream would take fresh memory for each chunk, which costs half as much as parsing it. */
async function* readInOneBuffer(file: string): AsyncGenerator<Uint8Array> {
  const handle = await open(file);
  try {
    const buffer = new Uint8Array(CHUNK_BYTES);
    for (let length; (length = (await handle.read(buffer)).bytesRead) > 0;) yield buffer.subarray(0, length);
  } finally {
    await handle.close();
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
