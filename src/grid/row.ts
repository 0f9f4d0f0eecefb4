import { Cells } from './cells.js';
import { PackedText } from './packed-text.js';
import type { Anchor } from './position.js';
import { unpack } from './runs.js';
import { type Color, DEFAULT_COLOR, type Style } from './style.js';

/** How a row ends: the line stops, wraps at the edge, or wraps a column early for a wide character. */
export type Wrap = typeof NO_WRAP | typeof WRAP | typeof WRAP_EARLY;
export const NO_WRAP = 0;
export const WRAP = 1;
export const WRAP_EARLY = 2;

/** A cluster this short cannot pass the size limit, so it can grow without being measured. */
const MAX_PACKED_JOINS = 4;

/**
 * One screen row. It starts packed, where appending copies bytes and adds at most one run, and it
 * turns into flat cells when it is first edited elsewhere or read.
 */
export class Row {
  wrap: Wrap = NO_WRAP;
  /** When its text arrived, as a stamp (see `stamp.ts`); 0 while it has none. */
  stamp = 0;
  anchors: Set<Anchor> | undefined = undefined;

  private readonly packed = new PackedText(60, 16);
  private readonly flat = new Cells();
  private isPacked = true;
  private packedLength = 0;

  /** Columns from here on are blank. */
  get length(): number {
    return this.isPacked ? this.packedLength : this.flat.length;
  }

  get tailBackground(): Color {
    return this.flat.tailBackground;
  }

  get cells(): Cells {
    if (this.isPacked) {
      const { bytes, runs, runWords } = this.packed;
      this.isPacked = false;
      unpack(bytes, 0, runs, 0, runWords, this.flat);
    }
    return this.flat;
  }

  /** How many columns it adds to its logical line on a screen `cols` wide. */
  span(cols: number): number {
    if (this.wrap === NO_WRAP) return this.length;
    return Math.max(this.length, this.wrap === WRAP ? cols : cols - 1);
  }

  /** Blanks the row. Anchors stay: shells erase a line after marking their prompt on it. */
  clear(background: Color): void {
    this.packed.truncate(0, 0);
    this.flat.clear(background);
    this.isPacked = true;
    this.packedLength = 0;
    this.wrap = NO_WRAP;
    this.stamp = 0;
  }

  /** Blanks the row for reuse elsewhere on the screen. */
  recycle(background: Color = DEFAULT_COLOR): void {
    this.clear(background);
    if (this.anchors === undefined) return;
    for (const anchor of this.anchors) anchor.release();
    this.anchors = undefined;
  }

  eraseFrom(col: number, background: Color): void {
    this.wrap = NO_WRAP;
    if (col === 0) this.clear(background);
    else if (col < this.length || background !== this.tailBackground)
      this.cells.erase(col, Infinity, background);
  }

  /** Writes printable ASCII from `start`, stopping at `limit` or any other byte. Returns where it stopped. */
  writeAscii(col: number, source: DataView, start: number, limit: number, style: Style): number {
    if (!this.prepareAppend(col)) return this.overwriteAscii(col, source, start, limit, style);
    const end = this.packed.appendAscii(source, start, limit, style);
    this.packedLength += end - start;
    return end;
  }

  write(col: number, codePoint: number, width: number, style: Style): void {
    if (this.prepareAppend(col)) {
      this.packed.appendCodePoint(codePoint, width, style);
      this.packedLength += width;
    } else {
      this.cells.write(col, codePoint, width, style);
    }
  }

  /** Adds a code point to the last cell if that ends at `end` and the row can stay packed. */
  tryJoin(end: number, codePoint: number): boolean {
    if (!this.isPacked || end !== this.packedLength || this.packed.trailingJoins >= MAX_PACKED_JOINS)
      return false;
    this.packed.join(codePoint);
    return true;
  }

  /** Appends the row's text to `target`, padded with blanks to `span` columns. */
  packInto(target: PackedText, span: number): void {
    if (this.isPacked) target.appendPacked(this.packed);
    else target.appendCells(this.flat, 0, this.flat.length);
    if (span > this.length) target.appendBlanks(span - this.length, this.tailBackground);
  }

  private prepareAppend(col: number): boolean {
    if (!this.isPacked || col < this.packedLength) return false;
    if (col > this.packedLength) {
      this.packed.appendBlanks(col - this.packedLength, this.tailBackground);
      this.packedLength = col;
    }
    return true;
  }

  private overwriteAscii(col: number, source: DataView, start: number, limit: number, style: Style): number {
    let end = start;
    for (; end < limit; end++) {
      const byte = source.getUint8(end);
      if (byte < 0x20 || byte > 0x7e) break;
    }
    const { cells } = this;
    cells.open(col, col + end - start);
    for (let at = start; at < end; at++) cells.set(col++, source.getUint8(at), style);
    return end;
  }
}
