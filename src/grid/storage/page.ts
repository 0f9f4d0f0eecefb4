import { BIDI_MODE_MASK, type BidiMode } from '../bidi/mode.js';
import { ROW_SIZES, type RowSize } from './cell.js';
import { Cells } from './cells.js';
import { hasTabs, unpack } from './runs.js';

/*
 * A page's index has four words for each line:
 *
 *   | end in `text`, after the newline | end in `runs` | columns, with flags | arrival stamp |
 */
export const TEXT_END = 0;
export const RUNS_END = 1;
export const COLUMNS = 2;
export const STAMP = 3;
export const INDEX_WORDS = 4;
/** The line was too long to store as one, and the next line is the rest of it. */
export const CONTINUES = 0x20000000;
/** Where the line's `BidiMode` is among the flags. */
export const BIDI_SHIFT = 25;
/** Two bits for a double-size line, which count through `ROW_SIZES` from 1. */
export const SIZE_SHIFT = 23;
export const LINE_FLAGS = CONTINUES | (BIDI_MODE_MASK << BIDI_SHIFT) | (3 << SIZE_SHIFT);

/** One huge line must not stand for a whole group. */
const MOST_SAMPLED_ROWS = 16;

/** A logical line, read into flat cells. */
export interface Line {
  readonly cells: Cells;
  /** It was too long to store as one, and the next line is the rest of it. */
  readonly continues: boolean;
  /** When it arrived (see `stamp.ts`), or 0. */
  readonly stamp: number;
  readonly bidi?: BidiMode;
  readonly size?: RowSize;
}

/** Consecutive logical lines of history. `text` is their UTF-8, each line followed by a newline. */
export class Page {
  private counted: { cols: number; group: number; rows: number } | undefined = undefined;

  constructor(
    readonly firstLine: number,
    readonly text: Uint8Array,
    readonly runs: Int32Array,
    readonly index: Int32Array,
  ) {}

  get endLine(): number {
    return this.firstLine + this.index.length / INDEX_WORDS;
  }

  /** Where a line starts in `text`. */
  textStart(line: number): number {
    return line === this.firstLine ? 0 : this.field(line - 1, TEXT_END);
  }

  /** Where a line starts in `runs`. */
  runsStart(line: number): number {
    return line === this.firstLine ? 0 : this.field(line - 1, RUNS_END);
  }

  /** The UTF-8 of a line, without its newline. */
  lineBytes(line: number): Uint8Array {
    return this.text.subarray(this.textStart(line), this.field(line, TEXT_END) - 1);
  }

  continues(line: number): boolean {
    return (this.field(line, COLUMNS) & CONTINUES) !== 0;
  }

  columns(line: number): number {
    return this.field(line, COLUMNS) & ~LINE_FLAGS;
  }

  hasTabs(line: number): boolean {
    return hasTabs(this.runs, this.runsStart(line), this.field(line, RUNS_END));
  }

  read(line: number): Line {
    const cells = new Cells();
    cells.reserve(this.columns(line));
    unpack(
      this.text,
      this.textStart(line),
      this.runs,
      this.runsStart(line),
      this.field(line, RUNS_END),
      cells,
    );
    const bidi = (this.field(line, COLUMNS) >> BIDI_SHIFT) & BIDI_MODE_MASK;
    const sizeNumber = (this.field(line, COLUMNS) >> SIZE_SHIFT) & 3;
    const size = sizeNumber > 0 ? ROW_SIZES[sizeNumber - 1] : undefined;
    return { cells, continues: this.continues(line), stamp: this.field(line, STAMP), bidi, size };
  }

  /**
   * How many rows a line takes, overlooking the columns that wide characters leave unused. Each `group` of lines
   * counts as copies of its first.
   */
  estimateRows(line: number, cols: number, group: number): number {
    const columns = this.columns(line - this.placeInGroup(line, group));
    const rows = columns <= cols ? 1 : Math.ceil(columns / cols);
    return group === 1 ? rows : Math.min(rows, MOST_SAMPLED_ROWS);
  }

  /** The same for those of the lines `from` up to `to` that are on this page. */
  estimateRowsBetween(from: number, to: number, cols: number, group: number): number {
    const { firstLine, endLine, counted } = this;
    const whole = from <= firstLine && to >= endLine;
    if (whole && counted?.cols === cols && counted.group === group) return counted.rows;
    let rows = 0;
    for (let line = Math.max(from, firstLine), end = Math.min(to, endLine); line < end;) {
      const count = Math.min(end - line, group - this.placeInGroup(line, group));
      rows += count * this.estimateRows(line, cols, group);
      line += count;
    }
    if (whole) this.counted = { cols, group, rows };
    return rows;
  }

  /** V8 holds line numbers as floats, for which `%` is a call into the C library. */
  private placeInGroup(line: number, group: number): number {
    return ((line - this.firstLine) | 0) % group;
  }

  private field(line: number, field: number): number {
    return this.index[(line - this.firstLine) * INDEX_WORDS + field];
  }
}
