import type { CellPlace } from '../protocol/script.js';
import {
  headerLine,
  type ScreenCursor,
  type ScreenFormat,
  type ScreenState,
  type Snapshot,
  trimRow,
} from '../protocol/snapshot.js';
import { type Cell, decodeCells, narrowCell, textOf } from './cell.js';
import { styleBlock } from './style-block.js';

export const JSON_FORMAT = 1;

/** A string to look for, or a regular expression. */
export type Pattern = string | RegExp;

/** Where a pattern was found. */
export interface Match extends CellPlace {
  readonly text: string;
  /** In columns. */
  readonly width: number;
}

export interface Rect extends CellPlace {
  readonly cols: number;
  readonly rows: number;
}

type Grid = readonly (readonly Cell[])[];

export interface ScreenJson {
  format: typeof JSON_FORMAT;
  cols: number;
  rows: number;
  cursor: ScreenCursor;
  cells: Grid;
  state: ScreenState;
}

function deepFreeze<T>(value: T): T {
  if (typeof value !== 'object' || Object.isFrozen(value)) return value;
  for (const part of Object.values(value as object)) deepFreeze(part);
  return Object.freeze(value);
}

function matchesIn(cells: readonly Cell[], row: number, pattern: Pattern): Match[] {
  const texts = cells.map(textOf);
  const columns = texts.flatMap((text, col) => new Array<number>(text.length).fill(col));
  // A string may end in blanks. For a regular expression, `$` is where the row's text ends.
  const found =
    typeof pattern === 'string'
      ? texts.join('').matchAll(new RegExp(pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'g'))
      : trimRow(texts.join('')).matchAll(new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, '')}g`));
  return [...found]
    .filter(([text]) => text)
    .map(({ 0: text, index }) => {
      const [col, last] = [columns[index], columns[index + text.length - 1]];
      return { row, col, text, width: last - col + (cells[last + 1]?.wide_continuation ? 2 : 1) };
    });
}

/** A terminal at one instant. Nothing changes it. Rows and columns count from 0. */
export class Screen {
  readonly cols: number;
  readonly rows: number;

  constructor(
    readonly cells: Grid,
    readonly cursor: ScreenCursor,
    /** Modes, counters and all else that is not drawn. */
    readonly state: ScreenState,
  ) {
    this.cols = cells[0].length;
    this.rows = cells.length;
    deepFreeze(this);
  }

  static fromSnapshot({ cols, lines, cursor, state }: Snapshot): Screen {
    return new Screen(
      lines.map((line) => decodeCells(line, cols)),
      cursor,
      state,
    );
  }

  /** The rows, without trailing blanks. */
  get lines(): string[] {
    return this.paddedLines().map(trimRow);
  }

  /** The rows, joined by line feeds. */
  get text(): string {
    return this.lines.join('\n');
  }

  /** As `text`, with the rows of a wrapped line joined. */
  get logicalText(): string {
    const ended = this.paddedLines().map((line, row) =>
      this.state.wrapped[row] ? line : `${trimRow(line)}\n`,
    );
    return ended.join('').replace(/\n$/, '');
  }

  /** Rows that have scrolled off the top, oldest first. */
  get history(): readonly string[] {
    return this.state.scrollback;
  }

  /** History, then the screen. */
  get fullText(): string {
    return [...this.history, ...this.lines].join('\n');
  }

  get title(): string {
    return this.state.title;
  }

  /** Whether a DEC private mode, such as 2004, is set. */
  hasMode(number: number): boolean {
    return this.state.modes.includes(number);
  }

  /** Undefined off the screen. */
  cell(row: number, col: number): Cell | undefined {
    return this.cells[row]?.[col];
  }

  /** Whether the screen shows this, within a row or across rows. `^` and `$` match at the ends of rows. */
  contains(pattern: Pattern): boolean {
    if (typeof pattern === 'string')
      return [this.text, this.logicalText, ...this.paddedLines()].some((text) => text.includes(pattern));
    const byRow = new RegExp(pattern, `${pattern.flags.replace(/[gym]/g, '')}m`);
    return byRow.test(this.text) || byRow.test(this.logicalText);
  }

  /** The first match within a row. */
  find(pattern: Pattern): Match | undefined {
    return this.findAll(pattern)[0];
  }

  findAll(pattern: Pattern): Match[] {
    return this.cells.flatMap((cells, row) => matchesIn(cells, row, pattern));
  }

  /** Replaces the text of some cells with `fill`. Styles and every other column stay as they are. */
  maskCells(masks: (cell: Cell, place: CellPlace) => boolean, fill = '#'): Screen {
    if (!/^[ -~]$/.test(fill)) throw new RangeError('The fill must be one printable ASCII character.');
    const cells = this.cells.map((line, row) => {
      const hit = line.map((cell, col) => masks(cell, { row, col }));
      const otherHalfHit = (col: number): boolean =>
        line[col].wide_continuation ? hit[col - 1] : line[col + 1]?.wide_continuation && hit[col + 1];
      return line.map((cell, col) => (hit[col] || otherHalfHit(col) ? narrowCell(fill, cell.style) : cell));
    });
    return new Screen(cells, this.cursor, this.state);
  }

  maskRect(rect: Rect, fill?: string): Screen {
    const within = (value: number, start: number, count: number): boolean =>
      value >= start && value < start + count;
    return this.maskCells(
      (_, { row, col }) => within(row, rect.row, rect.rows) && within(col, rect.col, rect.cols),
      fill,
    );
  }

  maskMatching(pattern: Pattern, fill?: string): Screen {
    const masked = this.cells.map(() => new Uint8Array(this.cols));
    for (const { row, col, width } of this.findAll(pattern)) masked[row].fill(1, col, col + width);
    return this.maskCells((_, { row, col }) => masked[row][col] === 1, fill);
  }

  /** What the command line prints, with a final line feed. */
  format(format: ScreenFormat = 'text', { history = false } = {}): string {
    if (format === 'json') return `${JSON.stringify(this)}\n`;
    // History belongs above the primary screen.
    const above = history && !this.state.alternate_screen ? this.history : [];
    const styles = format === 'styles' ? ['', ...styleBlock(this.cells)] : [];
    return [headerLine(this.cols, this.rows, this.cursor), ...above, ...this.lines, ...styles, ''].join('\n');
  }

  toString(): string {
    return this.format().slice(0, -1);
  }

  toJSON(): ScreenJson {
    const { cols, rows, cursor, cells, state } = this;
    return { format: JSON_FORMAT, cols, rows, cursor, cells, state };
  }

  private paddedLines(): string[] {
    return this.cells.map((cells) => cells.map(textOf).join(''));
  }
}
