import { Cells } from './storage/cells.js';
import type { History } from './storage/history.js';
import type { Line } from './storage/page.js';
import { Anchor, type CellPoint, type Position } from './position.js';
import { NO_WRAP, type Row } from './storage/row.js';
import type { Screen } from './storage/screen.js';

/** Joins rows that wrap into each other, after the part of their line that is in history. */
export function joinRows(rows: readonly Row[], cols: number, start?: Line): Line {
  const cells = start?.cells ?? new Cells();
  const { stamp, bidi, size } = cells.length > 0 && start ? start : rows[0];
  for (const row of rows) {
    cells.copy(cells.length, row.content, 0, row.spanAfter(cells.length, cols));
    cells.tailBackground = row.tailBackground;
  }
  return { cells, continues: false, stamp, bidi, size };
}

/** Where each of `rows` starts, when they follow `history`. */
export function rowStarts(rows: readonly Row[], cols: number, history: History): Position[] {
  let next: Position = { line: history.endLine, offset: history.openColumns };
  return rows.map((row) => {
    const start = next;
    const { line, offset } = start;
    next = row.wrap === NO_WRAP ? { line: line + 1, offset: 0 } : { line, offset: offset + row.span(cols) };
    return start;
  });
}

/** A screen and its history read as one sequence of logical lines. */
export class Transcript {
  readonly history: History;
  private readonly anchors = new Set<Anchor>();
  private anchorsAfterPruning = 0;

  constructor(readonly screen: Screen) {
    this.history = screen.history;
  }

  get firstLine(): number {
    return this.history.firstLine;
  }

  /** The line of the screen's bottom row. */
  get lastLine(): number {
    return this.positionAt({ row: this.screen.rows - 1, col: 0 }).line;
  }

  /** Where the screen's first row starts. Everything before it is history. */
  get screenTop(): Position {
    return { line: this.history.endLine, offset: this.history.openColumns };
  }

  /** Where each screen row starts. */
  screenRowStarts(): Position[] {
    return rowStarts(this.screen.allRows(), this.screen.cols, this.history);
  }

  /** A copy of a logical line, wherever its parts are. */
  line(line: number): Line | undefined {
    const { history, screen } = this;
    if (line < history.firstLine) return undefined;
    if (line < history.endLine) return history.read(line);
    const rows = this.rowsOf(line);
    if (rows.length === 0) return undefined;
    return joinRows(rows, screen.cols, line === history.endLine ? history.read(line) : undefined);
  }

  /** A line's cells from `start` on, which is at or before `from`. Its part in history is read only if need be. */
  lineFrom(from: Position): { cells: Cells; start: number } | undefined {
    const { line, offset: start } = this.screenTop;
    if (from.line === line && from.offset >= start) {
      return { cells: joinRows(this.rowsOf(line), this.screen.cols).cells, start };
    }
    const cells = this.line(from.line)?.cells;
    return cells && { cells, start: 0 };
  }

  /** Copies of the lines that are on the screen, wholly or in part. The first is `history.endLine`. */
  screenLines(rows: readonly Row[] = this.screen.allRows()): Line[] {
    const { history, screen } = this;
    const lines: Row[][] = [];
    rowStarts(rows, screen.cols, history).forEach(({ line }, row) =>
      (lines[line - history.endLine] ??= []).push(rows[row]),
    );
    return lines.map((parts, at) =>
      joinRows(parts, screen.cols, at === 0 ? history.read(history.endLine) : undefined),
    );
  }

  positionAt({ row, col }: CellPoint): Position {
    const { line, offset } = this.screenRowStarts()[row];
    return { line, offset: offset + col };
  }

  /** The screen cell at a position, unless that is in history. Past a line's end, `col` may pass the edge. */
  pointAt({ line, offset }: Position): CellPoint | undefined {
    const starts = this.screenRowStarts();
    const row = starts.findLastIndex((start) => start.line === line && start.offset <= offset);
    return row < 0 ? undefined : { row, col: offset - starts[row].offset };
  }

  /** Starts following the text at a position. Release the anchor when it is no longer needed. */
  anchor(position: Position): Anchor {
    const anchor = this.newAnchor();
    this.move(anchor, position);
    return anchor;
  }

  anchorAt({ row, col }: CellPoint): Anchor {
    const anchor = this.newAnchor();
    anchor.attach(this.screen.row(row), col);
    return anchor;
  }

  move(anchor: Anchor, position: Position): void {
    const point = this.pointAt(position);
    if (point) anchor.attach(this.screen.row(point.row), point.col);
    else anchor.settle(position.line, position.offset);
    this.anchors.add(anchor);
  }

  /** False once its text was evicted, cleared or scrolled out of a region. */
  holds(anchor: Anchor): boolean {
    return anchor.row !== undefined || anchor.line >= this.history.firstLine;
  }

  locate(anchor: Anchor): Position | undefined {
    if (!anchor.row) return this.holds(anchor) ? { line: anchor.line, offset: anchor.offset } : undefined;
    const row = this.screen.allRows().findIndex((each) => each === anchor.row);
    return row < 0 ? undefined : this.positionAt({ row, col: anchor.offset });
  }

  liveAnchors(): Anchor[] {
    for (const anchor of this.anchors) if (!this.holds(anchor)) this.anchors.delete(anchor);
    this.anchorsAfterPruning = this.anchors.size;
    return [...this.anchors];
  }

  private rowsOf(line: number): Row[] {
    return this.screenRowStarts().flatMap((start, row) =>
      start.line === line ? [this.screen.row(row)] : [],
    );
  }

  private newAnchor(): Anchor {
    if (this.anchors.size > 2 * this.anchorsAfterPruning + 256) this.liveAnchors();
    const anchor = new Anchor();
    this.anchors.add(anchor);
    return anchor;
  }
}
