import { Worker } from 'node:worker_threads';

/** A power of two. It is all that Ctrl+C can find waiting beyond what the kernel holds. */
const RING_BYTES = 256 * 1024;
/** The thread goes back to sleep once it has waited this long for too little output. */
const QUIET_MS = 3;
const POLL_MS = 0.1;
/** Its reads never block, so only a thread that has died takes this long. */
const STOP_PATIENCE_MS = 5000;
/** Waking the parser for each read would cost more than parsing it. */
const WAKING_BYTES = 48 * 1024;

// The shared words. The counts of bytes wrap round.
const WRITTEN = 0;
const TAKEN = 1;
/** Only the owner starts and stops, and only the thread goes back to `IDLE`. */
const STATE = 2;
const [IDLE, READING, STOPPING] = [0, 1, 2];

const THREAD_CODE = `
const { parentPort, workerData: { fd, words, ring } } = process.getBuiltinModule('node:worker_threads');
const { readSync } = process.getBuiltinModule('node:fs');
Error.stackTraceLimit = 0;
parentPort.on('message', () => {
  for (let waits = 0; waits < ${QUIET_MS / POLL_MS} && Atomics.load(words, ${STATE}) === ${READING}; ) {
    const written = words[${WRITTEN}];
    const taken = Atomics.load(words, ${TAKEN});
    const waiting = (written - taken) | 0;
    const at = written & ${RING_BYTES - 1};
    let length = 0;
    try {
      length = readSync(fd, ring, at, Math.min(${RING_BYTES} - waiting, ${RING_BYTES} - at));
    } catch {}
    Atomics.add(words, ${WRITTEN}, length);
    if (length === 0 || waiting + length >= ${WAKING_BYTES}) Atomics.notify(words, ${WRITTEN});
    waits = length === 0 ? waits + 1 : Math.max(0, waits - (length >> 9));
    if (length === 0) Atomics.wait(words, ${TAKEN}, taken, ${POLL_MS});
  }
  Atomics.store(words, ${STATE}, ${IDLE});
  Atomics.notify(words, ${STATE});
});
parentPort.postMessage('ready');`;

/**
 * Reads a flood on a thread of its own. A PTY gives 4 KiB at a time and wakes a kernel thread for each, which takes
 * as long as parsing it. With this the two overlap.
 */
export class ReadAhead {
  /** Once its thread has started. */
  isReady = false;
  private readonly words = new Int32Array(new SharedArrayBuffer(12));
  private readonly ring = new Uint8Array(new SharedArrayBuffer(RING_BYTES));
  private readonly thread: Worker;

  constructor(fd: number) {
    const workerData = { fd, words: this.words, ring: this.ring };
    this.thread = new Worker(THREAD_CODE, { eval: true, execArgv: [], workerData })
      .once('message', () => (this.isReady = true))
      // Then the pane goes on reading for itself.
      .on('error', () => (this.isReady = false));
    this.thread.unref();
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
    this.thread.postMessage('read');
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
    void this.thread.terminate();
  }
}
