import { BLANK, CLUSTER, CODE_MASK, SIZED, SPACER, TAB_MASK, TAB_SHIFT, WIDE } from './cell.js';
import type { Cells } from './cells.js';
import {
  COUNT_SHIFT,
  HAS_ATTRS,
  HAS_BG,
  HAS_FG,
  HAS_UNDERLINE_COLOR,
  MAX_RUN_WORDS,
  SAME_STYLE,
  SIZED_WIDTH,
  unpack,
  WIDTH_SHIFT,
} from './runs.js';
import { type Color, INDEXED_COLOR, type Style } from './style.js';
import { columnsOf } from './text-size.js';
import { decodeUtf8, isPrintable } from './utf8.js';

const NO_RUN = -1;
const MAX_UNMEASURED_JOINS = 4;
/** Copies move four bytes a step, so they may pass the end by three. */
const COPY_SLACK = 4;

/** Sets the high bit of the first byte that is not from 0x20 to 0x7e, and perhaps of later ones. */
function unprintableBits(word: number): number {
  return ((word + 0x01010101) | (word - 0x20202020) | word) & 0x80808080;
}

/** Packed text that was made elsewhere. */
export interface PackedPiece {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly byteLength: number;
  readonly runs: Int32Array;
  readonly runWords: number;
  readonly columns: number;
  /** Where its last run starts, and that run's style. */
  readonly lastRun: number;
  readonly lastStyle: Style;
}

/** Append-only UTF-8 plus style runs (see `runs.ts`): a fresh row, or history's newest page. */
export class PackedText {
  bytes: Uint8Array;
  byteLength = 0;
  runs: Int32Array;
  runWords = 0;
  /** How many columns have been appended as text or blanks since the last `truncate`. */
  columns = 0;
  view: DataView;

  // The last run, which the next append extends when it can.
  private lastRun = 0;
  private width = NO_RUN;
  private fg = 0;
  private bg = 0;
  private underlineColor = 0;
  private attrs = 0;

  constructor(byteCapacity: number, runCapacity: number) {
    this.bytes = new Uint8Array(byteCapacity + COPY_SLACK);
    this.view = new DataView(this.bytes.buffer);
    this.runs = new Int32Array(runCapacity);
  }

  truncate(byteLength: number, runWords: number): void {
    this.byteLength = byteLength;
    this.runWords = runWords;
    this.columns = 0;
    this.width = NO_RUN;
  }

  /** Whether one more code point can join the last cell with no risk of passing the limit on clusters. */
  get canJoin(): boolean {
    return this.width !== 0 || this.runs[this.lastRun] >>> COUNT_SHIFT < MAX_UNMEASURED_JOINS;
  }

  /** There must be one. */
  get lastCodePoint(): number {
    let at = this.byteLength - 1;
    while ((this.bytes[at] & 0xc0) === 0x80) at--;
    return decodeUtf8(this.view.getInt32(at, true));
  }

  /** Makes the text end at a column, if that only takes some ASCII off its last run. Says whether it ends there now. */
  tryEndAt(col: number): boolean {
    const { bytes, byteLength, runs, lastRun } = this;
    const excess = this.columns - col;
    if (excess <= 0) return excess === 0;
    if (this.width !== 1 || runs[lastRun] >>> COUNT_SHIFT <= excess) return false;
    for (let at = byteLength - excess; at < byteLength; at++) if (bytes[at] >= 0x80) return false;
    runs[lastRun] -= excess << COUNT_SHIFT;
    this.byteLength -= excess;
    this.columns = col;
    return true;
  }

  /** Appends printable ASCII from `start`, stopping at `limit` or any other byte. Returns where it stopped. */
  appendAscii(source: DataView, start: number, limit: number, style: Style): number {
    this.reserveBytes(limit - start);
    const { view } = this;
    const shift = this.byteLength - start;
    let from = start;
    let bits = 0;
    for (; bits === 0 && from + 4 <= limit; from += 4) {
      const word = source.getInt32(from, true);
      view.setInt32(from + shift, word, true);
      bits = unprintableBits(word);
    }
    if (bits !== 0) {
      from -= (Math.clz32(bits & -bits) >> 3) + 1;
    } else {
      for (; from < limit && isPrintable(source.getUint8(from)); from++)
        view.setUint8(from + shift, source.getUint8(from));
    }
    this.byteLength = from + shift;
    this.addRun(from - start, 1, style.fg, style.bg, style.underlineColor, style.attrs);
    return from;
  }

  /** Appends a piece that starts with a cell of its own. Later text can extend its last run. */
  appendPiece(piece: PackedPiece): void {
    const { columns, runWords } = this;
    this.appendPacked(piece);
    this.columns = columns + piece.columns;
    this.lastRun = runWords + piece.lastRun;
    this.width = (this.runs[this.lastRun] >> WIDTH_SHIFT) & 3;
    ({ fg: this.fg, bg: this.bg, underlineColor: this.underlineColor, attrs: this.attrs } = piece.lastStyle);
  }

  /** Appends much at once, which leaves no run open. */
  appendBlock(bytes: Uint8Array, runs: Int32Array): void {
    this.reserveBytes(bytes.length);
    this.reserveRuns(runs.length);
    this.bytes.set(bytes, this.byteLength);
    this.runs.set(runs, this.runWords);
    this.truncate(this.byteLength + bytes.length, this.runWords + runs.length);
  }

  appendCodePoint(codePoint: number, width: number, style: Style): void {
    this.encode(codePoint);
    this.addRun(1, width, style.fg, style.bg, style.underlineColor, style.attrs);
  }

  /** Adds a code point to the last cell. */
  join(codePoint: number): void {
    this.encode(codePoint);
    this.addRun(1, 0, this.fg, this.bg, this.underlineColor, this.attrs);
  }

  appendBlanks(count: number, background: Color): void {
    this.reserveBytes(count);
    for (let left = count; left > 0; left--) this.bytes[this.byteLength++] = 0x20;
    this.addRun(count, 1, 0, background, 0, 0);
  }

  /** Appends only the first blank of a tab. */
  startTab(width: number, background: Color): void {
    this.encode(BLANK);
    this.reserveRuns(MAX_RUN_WORDS);
    const { runs } = this;
    const flags = HAS_FG | HAS_UNDERLINE_COLOR | (background === 0 ? 0 : HAS_BG);
    runs[this.runWords++] = (1 << COUNT_SHIFT) | (1 << WIDTH_SHIFT) | flags;
    runs[this.runWords++] = 0;
    if (background !== 0) runs[this.runWords++] = background;
    runs[this.runWords++] = INDEXED_COLOR | width;
    this.columns++;
    this.width = NO_RUN;
  }

  appendCells(cells: Cells, from: number, to: number): void {
    const { codes, styles, clusters } = cells;
    for (let col = from; col < to; col++) {
      const code = codes[col];
      if (code & SPACER) continue;
      const at = col * 4;
      if (code & (TAB_MASK | SIZED)) {
        if (code & SIZED) this.appendSized(cells, col);
        else this.startTab(code >> TAB_SHIFT, styles[at + 1]);
        continue;
      }
      const cluster = code & CLUSTER ? clusters[code & CODE_MASK] : undefined;
      this.encode(cluster?.codePointAt(0) ?? code & CODE_MASK);
      this.addRun(1, code & WIDE ? 2 : 1, styles[at], styles[at + 1], styles[at + 2], styles[at + 3]);
      if (cluster) for (const joined of [...cluster].slice(1)) this.join(joined.codePointAt(0) ?? 0);
    }
  }

  appendPacked(other: Pick<PackedPiece, 'view' | 'byteLength' | 'runs' | 'runWords'>): void {
    const { view: source, byteLength, runs: sourceRuns, runWords } = other;
    this.reserveBytes(byteLength);
    this.reserveRuns(runWords);
    const { view, runs, byteLength: byteStart, runWords: runStart } = this;
    // Eight bytes of text never spell a NaN, whose bits a float might not keep.
    let copied = 0;
    for (; copied + 8 <= byteLength; copied += 8)
      view.setFloat64(byteStart + copied, source.getFloat64(copied, true), true);
    for (; copied < byteLength; copied += 4)
      view.setInt32(byteStart + copied, source.getInt32(copied, true), true);
    for (let at = 0; at < runWords; at++) runs[runStart + at] = sourceRuns[at];
    this.truncate(byteStart + byteLength, runStart + runWords);
  }

  /** Ends a logical line, whose blank tail has the given background. */
  endLine(tailBackground: Color): void {
    this.width = NO_RUN;
    if (tailBackground !== 0) this.addRun(0, 0, 0, tailBackground, 0, 0);
    this.width = NO_RUN;
    this.reserveBytes(1);
    this.bytes[this.byteLength++] = 0x0a;
  }

  /** Puts the text at the start of `cells`, and leaves what they have beyond it. */
  writeOver(cells: Cells): void {
    cells.open(0, Math.min(this.columns, cells.length));
    unpack(this.bytes, 0, this.runs, 0, this.runWords, cells);
  }

  load(bytes: Uint8Array, runs: Int32Array): void {
    this.truncate(0, 0);
    this.appendBlock(bytes, runs);
  }

  private appendSized(cells: Cells, col: number): void {
    const { columns } = this;
    const { fg, bg, underlineColor, attrs } = cells.styleAt(col);
    const characters = [...cells.textAt(col)];
    for (const character of characters) this.encode(character.codePointAt(0) ?? 0);
    this.width = NO_RUN;
    this.addRun(characters.length, SIZED_WIDTH, fg, bg, underlineColor, attrs);
    this.reserveRuns(1);
    this.runs[this.runWords++] = cells.sizeAt(col);
    this.columns = columns + columnsOf(cells.sizeAt(col));
    this.width = NO_RUN;
  }

  private addRun(
    count: number,
    width: number,
    fg: Color,
    bg: Color,
    underlineColor: Color,
    attrs: number,
  ): void {
    this.columns += count * width;
    const sameStyle =
      this.width !== NO_RUN &&
      fg === this.fg &&
      attrs === this.attrs &&
      bg === this.bg &&
      underlineColor === this.underlineColor;
    if (sameStyle && width === this.width) {
      this.runs[this.lastRun] += count << COUNT_SHIFT;
      return;
    }

    this.reserveRuns(MAX_RUN_WORDS);
    const { runs, runWords: start } = this;
    let header = (count << COUNT_SHIFT) | (width << WIDTH_SHIFT);
    let at = start + 1;
    if (sameStyle) {
      header |= SAME_STYLE;
    } else {
      if ((this.fg = fg) !== 0) {
        header |= HAS_FG;
        runs[at++] = fg;
      }
      if ((this.bg = bg) !== 0) {
        header |= HAS_BG;
        runs[at++] = bg;
      }
      if ((this.underlineColor = underlineColor) !== 0) {
        header |= HAS_UNDERLINE_COLOR;
        runs[at++] = underlineColor;
      }
      if ((this.attrs = attrs) !== 0) {
        header |= HAS_ATTRS;
        runs[at++] = attrs;
      }
    }
    runs[start] = header;
    this.lastRun = start;
    this.runWords = at;
    this.width = width;
  }

  private encode(codePoint: number): void {
    this.reserveBytes(4);
    const { bytes } = this;
    let at = this.byteLength;
    if (codePoint < 0x80) {
      bytes[at++] = codePoint;
    } else {
      if (codePoint < 0x800) {
        bytes[at++] = 0xc0 | (codePoint >> 6);
      } else {
        if (codePoint < 0x10000) {
          bytes[at++] = 0xe0 | (codePoint >> 12);
        } else {
          bytes[at++] = 0xf0 | (codePoint >> 18);
          bytes[at++] = 0x80 | ((codePoint >> 12) & 0x3f);
        }
        bytes[at++] = 0x80 | ((codePoint >> 6) & 0x3f);
      }
      bytes[at++] = 0x80 | (codePoint & 0x3f);
    }
    this.byteLength = at;
  }

  private reserveBytes(count: number): void {
    if (this.byteLength + count + COPY_SLACK > this.bytes.length) this.growBytes(count);
  }

  private growBytes(count: number): void {
    const grown = new Uint8Array(2 * (this.byteLength + count + COPY_SLACK));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }

  private reserveRuns(count: number): void {
    if (this.runWords + count > this.runs.length) this.growRuns(count);
  }

  private growRuns(count: number): void {
    const grown = new Int32Array(2 * (this.runWords + count));
    grown.set(this.runs);
    this.runs = grown;
  }
}
