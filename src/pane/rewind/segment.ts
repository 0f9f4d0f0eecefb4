import { encodeChanges } from '../../protocol/frame-codec.js';
import { zlib } from '../zlib.js';

/** The screen at one time. */
export interface Moment {
  readonly time: number;
  readonly cols: number;
  readonly cursor: { row: number; col: number; visible: boolean };
  readonly isAlternate: boolean;
  readonly reverseVideo: boolean;
  /** As `encodeRow` gives them. A row that has not changed is the same array as in the moment before. */
  readonly rows: readonly Int32Array[];
}

/*
 * A moment's record, in 32-bit words. The first of a segment has all its rows.
 *
 *   words of changes | columns | rows | cursor's row | cursor's column | flags | changes, as in a frame
 */
const HEADER_WORDS = 6;
const [CURSOR_VISIBLE, ALTERNATE, REVERSE_VIDEO] = [1, 2, 4];
/** For a moment's time, and its record's array while the segment is open. */
const MOMENT_BYTES = { sealed: 8, open: 160 };

function headerOf({ cols, rows, cursor, isAlternate, reverseVideo }: Moment): number[] {
  const flags =
    (cursor.visible ? CURSOR_VISIBLE : 0) |
    (isAlternate ? ALTERNATE : 0) |
    (reverseVideo ? REVERSE_VIDEO : 0);
  return [cols, rows.length, cursor.row, cursor.col, flags];
}

/** A whole screen and the changes after it, which are compressed together once there are enough. */
export class Segment {
  readonly times: number[] = [];
  /** Before compression. */
  recordBytes = 0;
  private records: Int32Array[] = [];
  private last: Moment | undefined;
  private sealed: Uint8Array | undefined;

  /** `thinning` is how often every other moment has been left out. */
  constructor(readonly thinning = 0) {}

  get byteLength(): number {
    const { sealed, times } = this;
    return sealed
      ? sealed.length + times.length * MOMENT_BYTES.sealed
      : this.recordBytes + times.length * MOMENT_BYTES.open;
  }

  /** Does nothing if the screen is as it was. */
  add(moment: Moment): void {
    const { last } = this;
    const changes = encodeChanges(moment.rows, last?.rows ?? []);
    const header = headerOf(moment);
    if (last && changes.length === 1 && changes[0] === 0 && header.join() === headerOf(last).join()) return;
    const record = new Int32Array(HEADER_WORDS + changes.length);
    record.set([changes.length, ...header]);
    record.set(changes, HEADER_WORDS);
    this.records.push(record);
    this.times.push(moment.time);
    this.recordBytes += record.byteLength;
    this.last = moment;
  }

  seal(): void {
    // Brotli's window spans many screens, and deflate's not even one.
    const { brotliCompressSync, constants } = zlib();
    // The copy lets go of zlib's larger buffer.
    this.sealed = new Uint8Array(
      brotliCompressSync(this.joined(), { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } }),
    );
    this.records = [];
    this.last = undefined;
  }

  moments(): Moment[] {
    const bytes = this.sealed ? zlib().brotliDecompressSync(this.sealed) : this.joined();
    const words = new Int32Array(new Uint8Array(bytes).buffer);
    let at = 0;
    let previous: readonly Int32Array[] = [];
    return this.times.map((time) => {
      const [length, cols, count, row, col, flags, delta] = words.subarray(at, at + HEADER_WORDS + 1);
      const rows = Array.from({ length: count }, (_, index) => previous[index + delta]);
      const end = at + HEADER_WORDS + length;
      for (at += HEADER_WORDS + 1; at < end; at += 1 + words[at + 1])
        rows[words[at]] = words.subarray(at + 1, at + 1 + words[at + 1]);
      previous = rows;
      const cursor = { row, col, visible: (flags & CURSOR_VISIBLE) !== 0 };
      return {
        time,
        cols,
        rows,
        cursor,
        isAlternate: (flags & ALTERNATE) !== 0,
        reverseVideo: (flags & REVERSE_VIDEO) !== 0,
      };
    });
  }

  private joined(): Buffer {
    return Buffer.concat(this.records.map(({ buffer }) => new Uint8Array(buffer)));
  }
}
