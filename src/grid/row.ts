import type { RowSize } from './cell.js';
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

/**
 * One screen row. It starts packed, where appending copies bytes and adds at most one run, and it
 * turns into flat cells when it is first edited elsewhere or read.
 */
export class Row {
  wrap: Wrap = NO_WRAP;
  /** When its text arrived, as a stamp (see `stamp.ts`); 0 while it has none. */
  stamp = 0;
  size: RowSize | undefined = undefined;
  anchors: Set<Anchor> | undefined = undefined;

  private readonly packed = new PackedText(60, 16);
  private readonly flat = new Cells();
  private isPacked = true;

  /** Columns from here on are blank. */
  get length(): number {
    return this.isPacked ? this.packed.columns : this.flat.length;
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
    this.wrap = NO_WRAP;
    this.stamp = 0;
  }

  /** Blanks the row for reuse elsewhere on the screen. */
  recycle(background: Color = DEFAULT_COLOR): void {
    this.clear(background);
    this.size = undefined;
    if (this.anchors === undefined) return;
    for (const anchor of this.anchors) anchor.release();
    this.anchors = undefined;
  }

  /** Tells its anchors of edits. The row turns flat, so that packed rows pay nothing for this. */
  reportEdits(): void {
    this.cells.onEdit ??= (start, end) => {
      for (const { onEdit, offset } of this.anchors ?? []) onEdit?.(start - offset, end - offset);
    };
  }

  eraseFrom(col: number, background: Color): void {
    this.wrap = NO_WRAP;
    if (col === 0) this.clear(background);
    else if (col < this.length || background !== this.tailBackground || this.flat.onEdit)
      this.cells.erase(col, Infinity, background);
  }

  /** Writes printable ASCII from `start`, stopping at `limit` or any other byte. Returns where it stopped. */
  writeAscii(col: number, source: DataView, start: number, limit: number, style: Style): number {
    const packed = this.packedAt(col);
    return packed
      ? packed.appendAscii(source, start, limit, style)
      : this.cells.writeAscii(col, source, start, limit, style);
  }

  write(col: number, codePoint: number, width: number, style: Style): void {
    const packed = this.packedAt(col);
    if (packed) packed.appendCodePoint(codePoint, width, style);
    else this.cells.write(col, codePoint, width, style);
  }

  /** Adds a code point to the last cell if that ends at `end` and the row can stay packed. */
  tryJoin(end: number, codePoint: number): boolean {
    if (!this.isPacked || end !== this.packed.columns || !this.packed.canJoin) return false;
    this.packed.join(codePoint);
    return true;
  }

  /** The packed text, padded to `col`, if writing there is appending to it. */
  packedAt(col: number): PackedText | undefined {
    const { packed } = this;
    if (!this.isPacked || col < packed.columns) return undefined;
    if (col > packed.columns) packed.appendBlanks(col - packed.columns, this.tailBackground);
    return packed;
  }

  /** Appends the row's text to `target`, padded with blanks to `span` columns. */
  packInto(target: PackedText, span: number): void {
    if (this.isPacked) target.appendPacked(this.packed);
    else target.appendCells(this.flat, 0, this.flat.length);
    if (span > this.length) target.appendBlanks(span - this.length, this.tailBackground);
  }
}
