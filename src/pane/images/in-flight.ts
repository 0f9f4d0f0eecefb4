/** The bytes that unfinished images hold, in memory that threads share. It can be posted to a worker. */
export interface InFlight {
  /** In all the panes that share the limit. */
  readonly total: Int32Array;
  /** In one pane. A worker that dies gives nothing back, so its owner needs to know this. */
  readonly own: Int32Array;
}

export function sharedCounter(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

export function shareOf(total: Int32Array): InFlight {
  return { total, own: sharedCounter() };
}

/** Returns the new total. */
export function addInFlight({ total, own }: InFlight, bytes: number): number {
  Atomics.add(own, 0, bytes);
  return Atomics.add(total, 0, bytes) + bytes;
}

/** Call once the pane has stopped. */
export function releaseShare(share: InFlight): void {
  addInFlight(share, -Atomics.load(share.own, 0));
}
