import { Cells } from './cells.js';
import { unpack } from './runs.js';

/*
 * A page's index has four words for each line:
 *
 *   | end in `text`, after the newline | end in `runs` | columns, with CONTINUES | arrival stamp |
 */
export const TEXT_END = 0;
export const RUNS_END = 1;
export const COLUMNS = 2;
export const STAMP = 3;
export const INDEX_WORDS = 4;
/** The line was too long to store as one, and the next line is the rest of it. */
export const CONTINUES = 0x20000000;

/** A logical line, read into flat cells. */
export interface Line {
  readonly cells: Cells;
  /** It was too long to store as one, and the next line is the rest of it. */
  readonly continues: boolean;
  /** When it arrived (see `stamp.ts`), or 0. */
  readonly stamp: number;
}

/** A resize does this for every line of history, so it is one integer division with no branch to guess. */
function rowsFor(columnsField: number, cols: number): number {
  const last = (columnsField & ~CONTINUES) - 1;
  return (((last & ~(last >> 31)) / cols) | 0) + 1;
}

/** Consecutive logical lines of history. `text` is their UTF-8, each line followed by a newline. */
export class Page {
  private rowCount = 0;
  private rowCountCols = 0;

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

  continues(line: number): boolean {
    return (this.field(line, COLUMNS) & CONTINUES) !== 0;
  }

  read(line: number): Line {
    const cells = new Cells();
    cells.reserve(this.field(line, COLUMNS) & ~CONTINUES);
    unpack(
      this.text,
      this.textStart(line),
      this.runs,
      this.runsStart(line),
      this.field(line, RUNS_END),
      cells,
    );
    return { cells, continues: this.continues(line), stamp: this.field(line, STAMP) };
  }

  /** How many rows a line takes, overlooking the columns that wide characters leave unused. */
  estimateRows(line: number, cols: number): number {
    return rowsFor(this.field(line, COLUMNS), cols);
  }

  /** The same for those of the lines `from` up to `to` that are on this page. */
  estimateRowsBetween(from: number, to: number, cols: number): number {
    const whole = from <= this.firstLine && to >= this.endLine;
    if (whole && cols === this.rowCountCols) return this.rowCount;
    const { index, firstLine } = this;
    const end = Math.max(0, Math.min(index.length, (to - firstLine) * INDEX_WORDS)) | 0;
    let rows = 0;
    for (let at = Math.max(0, from - firstLine) * INDEX_WORDS; at < end; at += INDEX_WORDS)
      rows += rowsFor(index[at + COLUMNS], cols);
    if (whole) [this.rowCount, this.rowCountCols] = [rows, cols];
    return rows;
  }

  private field(line: number, field: number): number {
    return this.index[(line - this.firstLine) * INDEX_WORDS + field];
  }
}
