// The memory that a pane's worker shares with the thread that reads ahead for it.

/** A power of two. It is all that Ctrl+C can find waiting beyond what the kernel holds. */
export const RING_BYTES = 256 * 1024;
/** Waking the parser for each read would cost more than parsing it. */
export const WAKING_BYTES = 48 * 1024;

// The shared words. The counts of bytes wrap round.
export const WRITTEN = 0;
export const TAKEN = 1;
/** Only the owner starts and stops, and only the thread goes back to `IDLE`. */
export const STATE = 2;

export const IDLE = 0;
export const READING = 1;
export const STOPPING = 2;

export interface ReadAheadData {
  fd: number;
  words: Int32Array;
  ring: Uint8Array;
}
