import type { Worker } from 'node:worker_threads';
import { startHelperThread } from '../../platform/helper-thread.js';
import {
  IDLE,
  type ReadAheadData,
  READING,
  RING_BYTES,
  STATE,
  STOPPING,
  TAKEN,
  WAKING_BYTES,
  WRITTEN,
} from './read-ahead-ring.js';

/** The thread's reads never block, so only one that has died takes this long. */
const STOP_PATIENCE_MS = 5000;

/**
 * Reads a flood on a thread of its own. A PTY gives 4 KiB at a time and wakes a kernel thread for each, which takes
 * as long as parsing it. With this the two overlap.
 */
export class ReadAhead {
  /** Once its thread has started. */
  isReady = false;
  private readonly words = new Int32Array(new SharedArrayBuffer(12));
  private readonly ring = new Uint8Array(new SharedArrayBuffer(RING_BYTES));
  private readonly thread: Worker | undefined;

  constructor(fd: number) {
    const data: ReadAheadData = { fd, words: this.words, ring: this.ring };
    this.thread = startHelperThread('#read-ahead-thread', data)
      ?.once('message', () => (this.isReady = true))
      // Then the pane goes on reading for itself.
      .on('error', () => (this.isReady = false));
    this.thread?.unref();
  }

  /** While this is true, nothing else may read the descriptor. */
  get isActive(): boolean {
    return Atomics.load(this.words, STATE) !== IDLE || this.waiting > 0;
  }

  private get waiting(): number {
    return (Atomics.load(this.words, WRITTEN) - this.words[TAKEN]) | 0;
  }

  start(): void {
    Atomics.store(this.words, STATE, READING);
    this.thread?.postMessage('read');
  }

  /** Moves what has been read into `buffer` and returns that part, after waiting up to `patienceMs` for a good portion. */
  take(buffer: Uint8Array, patienceMs: number): Uint8Array {
    const { words, ring } = this;
    const written = Atomics.load(words, WRITTEN);
    if (this.waiting < WAKING_BYTES) Atomics.wait(words, WRITTEN, written, patienceMs);
    const at = words[TAKEN] & (RING_BYTES - 1);
    // V8 copies shared memory a byte at a time, unless both sides start at the same place in a word.
    const start = at % 8;
    const length = Math.min(this.waiting, buffer.length - start, RING_BYTES - at);
    buffer.set(ring.subarray(at, at + length), start);
    Atomics.add(words, TAKEN, length);
    Atomics.notify(words, TAKEN);
    return buffer.subarray(start, start + length);
  }

  /** Returns once the thread has let go of the descriptor. What it has read can still be taken. */
  stop(): void {
    if (Atomics.compareExchange(this.words, STATE, READING, STOPPING) === READING)
      Atomics.wait(this.words, STATE, STOPPING, STOP_PATIENCE_MS);
  }

  dispose(): void {
    this.stop();
    void this.thread?.terminate();
  }
}
