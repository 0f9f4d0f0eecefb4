import { ColdStore } from '../grid/storage/cold-store.js';
import { Alarm } from '../time/clock.js';
import { SLICE_MS } from '../time/slices.js';
import { free } from './free-memory.js';
import type { Pane } from './pane.js';
import { zlib } from './zlib.js';

/** A flood fills pages more often than this. It is sooner than saving starts, which uses the same bytes. */
const REST_MS = 300;
/** The next level takes twice the time to save a twentieth more. */
const LEVEL = 2;
/** zlib's least. */
const LEAST_CHUNK_BYTES = 64;

/** Compresses a pane's older history whenever output rests. Each array is a gzip member, which a saved file can hold as it is. */
export function coolHistory(pane: Pane): void {
  const { terminal, clock } = pane;
  const { history } = terminal.primary.screen;
  const alarm: Alarm = new Alarm(clock, () => {
    const deadline = performance.now() + SLICE_MS;
    while (history.coolOne()) if (performance.now() > deadline) return alarm.set(clock.now());
  });
  pane.on('dispose', () => alarm.dispose());
  history.coldStore = new ColdStore({
    compress(bytes) {
      const result = zlib().gzipSync(bytes, { level: LEVEL, chunkSize: bytes.length + LEAST_CHUNK_BYTES });
      const copy = new Uint8Array(result);
      // A smaller one is part of Node's shared pool.
      if (result.buffer.byteLength === bytes.length + LEAST_CHUNK_BYTES && bytes.length > Buffer.poolSize)
        free(result.buffer);
      return copy;
    },
    // With room for all of it in one chunk, nothing is copied at the end.
    expand: (compressed, length) => zlib().gunzipSync(compressed, { chunkSize: length + LEAST_CHUNK_BYTES }),
    free,
    noteWarmPage: () => alarm.set(clock.now() + REST_MS),
  });
}
