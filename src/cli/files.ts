import { createReadStream } from 'node:fs';
import { fileError } from './values.js';

const CHUNK_BYTES = 1024 * 1024;

/** The bytes of a file, or of standard input for `-`. */
export async function* chunksOf(file: string, failureStatus?: number): AsyncGenerator<Uint8Array> {
  try {
    yield* file === '-' ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw fileError('read', file, error, failureStatus);
  }
}
