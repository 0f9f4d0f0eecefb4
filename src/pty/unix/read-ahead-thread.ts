// The entry point of the thread that reads a flood. Each message sets it reading until the output is quiet.
import { readSync } from 'node:fs';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import {
  IDLE,
  type ReadAheadData,
  READING,
  RING_BYTES,
  STATE,
  TAKEN,
  WAKING_BYTES,
  WRITTEN,
} from './read-ahead-ring.js';

/** The thread goes back to sleep once it has waited this long for too little output. */
const QUIET_MS = 3;
const POLL_MS = 0.1;

const { fd, words, ring } = workerData as ReadAheadData;

function readInto(at: number, room: number): number {
  try {
    return readSync(fd, ring, at, room, null);
  } catch {
    // Nothing is there yet. Any other error meets the owner, which reads again once this thread is idle.
    return 0;
  }
}

function readWhileBusy(): void {
  for (let waits = 0; waits < QUIET_MS / POLL_MS && Atomics.load(words, STATE) === READING;) {
    const written = words[WRITTEN];
    const taken = Atomics.load(words, TAKEN);
    const waiting = (written - taken) | 0;
    const at = written & (RING_BYTES - 1);
    const length = readInto(at, Math.min(RING_BYTES - waiting, RING_BYTES - at));
    Atomics.add(words, WRITTEN, length);
    if (length === 0 || waiting + length >= WAKING_BYTES) Atomics.notify(words, WRITTEN);
    waits = length === 0 ? waits + 1 : Math.max(0, waits - (length >> 9));
    if (length === 0) Atomics.wait(words, TAKEN, taken, POLL_MS);
  }
  Atomics.store(words, STATE, IDLE);
  Atomics.notify(words, STATE);
}

// Every empty read throws.
Error.stackTraceLimit = 0;
const port = parentPort as MessagePort;
port.on('message', readWhileBusy);
port.postMessage('ready');
