import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, sep } from 'node:path';
import type { FileRequest, ImageHost } from '../../vt/images/host.js';
import {
  ImageError,
  MAX_DEFLATE_RATIO,
  MAX_IN_FLIGHT_BYTES,
  MAX_PIXELS,
  SLICE_BYTES,
} from '../../vt/images/limits.js';
import type { Task } from '../../vt/parser/task.js';
import type { Clock } from '../../time/clock.js';
import { PathProbe } from '../../platform/path-probe.js';
import { free } from '../free-memory.js';
import { zlib } from '../zlib.js';
import { addInFlight, sharedCounter, shareOf } from './in-flight.js';

/** Files of the kernel, and on Windows devices and other machines' shares, which get credentials when opened. */
const FORBIDDEN = /^(\/(proc|sys|dev(?!\/shm\/))\/|[\\/][\\/?])/;
const TEMPORARY_MARK = 'tty-graphics-protocol';
const MIN_CHUNK_BYTES = 64;

export function isReadablePath(path: string): boolean {
  return isAbsolute(path) && !FORBIDDEN.test(path);
}

const probe = new PathProbe(1);

function isTemporary(realPath: string): boolean {
  const directories = [tmpdir(), '/tmp', '/var/tmp', '/dev/shm'].filter((path) =>
    statSync(path, { throwIfNoEntry: false }),
  );
  return (
    realPath.includes(TEMPORARY_MARK) &&
    directories.some((path) => realPath.startsWith(realpathSync(path) + sep))
  );
}

function* readRange(
  fd: number,
  { offset, length }: FileRequest,
  makeRoom: (bytes: number) => void,
): Task<Uint8Array> {
  const stats = fstatSync(fd);
  const wanted = Math.max(0, Math.min(stats.size - offset, length ?? Infinity));
  if (!stats.isFile() || wanted > (length ? 4 * MAX_PIXELS : MAX_IN_FLIGHT_BYTES))
    throw new Error('Refused.');
  makeRoom(wanted);
  const bytes = new Uint8Array(wanted);
  for (let at = 0; at < wanted; yield) {
    const count = readSync(fd, bytes, at, Math.min(SLICE_BYTES, wanted - at), offset + at);
    if (count === 0) return bytes.subarray(0, at);
    at += count;
  }
  return bytes;
}

function* readFile(request: FileRequest, makeRoom: (bytes: number) => void): Task<Uint8Array> {
  try {
    // A mount that does not answer would hold up the other panes of this thread.
    if (isReadablePath(request.path) && (yield)) {
      let isFile = false;
      yield probe.kindOf(request.path).then((kind) => void (isFile = kind === 'file'));
      if (!isFile) throw new Error('Refused.');
    }
    const path = isReadablePath(request.path) ? realpathSync(request.path) : '';
    // Merely opening a device can act on it, and opening a pipe can block.
    if (!isReadablePath(path) || !statSync(path).isFile()) throw new Error('Refused.');
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    try {
      return yield* readRange(fd, request, makeRoom);
    } finally {
      closeSync(fd);
      if (request.isTemporary && isTemporary(path)) rmSync(path, { force: true });
    }
  } catch {
    // The program may be on another machine, so it is not told why.
    throw new ImageError('EBADF', 'the file cannot be read');
  }
}

function* inflate(bytes: Uint8Array, limit: number): Task<Uint8Array> {
  const most = Math.min(limit, bytes.length * MAX_DEFLATE_RATIO);
  // With room for all of it in one chunk, nothing is copied at the end.
  const options = { maxOutputLength: limit, chunkSize: most + MIN_CHUNK_BYTES };
  try {
    if (most <= SLICE_BYTES || !(yield)) return zlib().inflateSync(bytes, options);
    let outcome: Error | Uint8Array = bytes;
    yield new Promise<void>((resolve) =>
      zlib().inflate(bytes, options, (error, result) => {
        outcome = error ?? result;
        resolve();
      }),
    );
    if (outcome instanceof Error) throw outcome;
    return outcome;
  } catch (error) {
    if (error instanceof RangeError) throw new ImageError('EFBIG', 'the data inflates past its size');
    throw new ImageError('EINVAL', 'the compressed data is damaged');
  }
}

export function imageHost(clock: Clock, inFlight = shareOf(sharedCounter())): ImageHost {
  return {
    addInFlight: (bytes) => addInFlight(inFlight, bytes),
    readFile,
    inflate,
    crc32: (bytes, before) => zlib().crc32(bytes, before),
    free,
    after: (delayMs, callback) => clock.after(delayMs, callback),
  };
}
