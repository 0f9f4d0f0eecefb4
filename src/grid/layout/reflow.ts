import { wrapOffsets } from './display-row.js';
import { cellsInRow } from '../storage/cell.js';
import type { Line } from '../storage/page.js';
import type { Position } from '../position.js';
import { Row, WRAP } from '../storage/row.js';
import { type Cursor, MAX_SCREEN_CELLS, MAX_SCREEN_SIDE } from '../storage/screen.js';
import { joinRows, rowStarts, type Transcript } from '../transcript.js';

/** A row at the new width: the columns `from` up to `to` of a line. */
interface Piece {
  readonly number: number;
  readonly line: Line;
  readonly from: number;
  readonly to: number;
}

function cut(number: number, line: Line, cols: number): Piece[] {
  return wrapOffsets(line, cols).map((from, index, offsets) => ({
    number,
    line,
    from,
    to: offsets[index + 1] ?? line.cells.length,
  }));
}

function pieceIndexAt(pieces: readonly Piece[], { line, offset }: Position): number {
  return pieces.findLastIndex((piece) => piece.number === line && piece.from <= offset);
}

function toRow({ line, from, to }: Piece, cols: number): Row {
  const row = new Row();
  const isLast = to === line.cells.length;
  if (isLast) row.clear(line.cells.tailBackground);
  else row.wrap = WRAP + Math.max(0, cols - (to - from));
  if (to > from) row.take(line.cells, from, to, cols);
  row.stamp = line.stamp;
  row.size = line.size;
  row.bidi = line.bidi ?? 0;
  return row;
}

function isUnused(row: Row): boolean {
  return row.length === 0 && row.tailBackground === 0 && !row.anchors?.size;
}

/**
 * Rewraps a screen to a new size. Only the lines on it, and those that it pulls back from history, are
 * touched: history does not depend on the width.
 */
export class Reflow {
  constructor(private readonly transcript: Transcript) {}

  /** Moves each of `cursors` with its text. The first stays on the screen. */
  resize(cols: number, rows: number, cursors: readonly Cursor[]): void {
    const { screen, history, screenTop } = this.transcript;
    const oldRows = screen.withOverflow();
    const starts = rowStarts(oldRows, screen.cols, history);
    const positionOf = (row: number, col: number): Position => ({
      ...starts[row],
      offset: starts[row].offset + col,
    });
    const places = cursors.map(({ row, col, pendingWrap }) => {
      const { length } = oldRows[row].content;
      return positionOf(row, !pendingWrap ? col : length > screen.cols ? length : col + 1);
    });
    oldRows.forEach((row, index) => {
      for (const anchor of row.anchors ?? [])
        anchor.settle(starts[index].line, starts[index].offset + anchor.offset);
    });
    const anchors = this.transcript.liveAnchors();

    const usedRows =
      Math.max(
        cursors[0].row,
        oldRows.findLastIndex((row) => !isUnused(row)),
      ) + 1;
    const pieces: Piece[] = [];
    const lastLine = anchors.reduce((last, { line }) => Math.max(last, line), starts[usedRows - 1].line);
    for (let number = screenTop.line, first = 0; number <= lastLine && first < oldRows.length; number++) {
      let end = first + 1;
      while (starts[end]?.line === number) end++;
      const line = joinRows(
        oldRows.slice(first, end),
        screen.cols,
        first === 0 ? history.read(number) : undefined,
      );
      for (const piece of cut(number, line, cols)) pieces.push(piece);
      first = end;
    }

    // A full screen stays full, drawing on history. One with room below keeps its top.
    const isFull = usedRows >= screen.rows;
    const all = isFull ? this.withHistory(pieces, cols, rows) : pieces;
    const wantedTop = Math.max(all.length - rows, isFull ? 0 : pieceIndexAt(all, screenTop));
    const top = Math.min(wantedTop, pieceIndexAt(all, places[0]));

    this.storeAbove(all, top);
    const shown = all.slice(top);
    const newRows = shown.map((piece) => toRow(piece, cols));
    screen.overflow = newRows.slice(rows, rows + MAX_SCREEN_SIDE + (2 * MAX_SCREEN_CELLS) / cols);
    screen.replaceRows(newRows, cols, rows);

    for (const anchor of anchors) {
      const index = anchor.line < shown[0].number ? -1 : pieceIndexAt(shown, anchor);
      if (index >= 0) anchor.attach(newRows[index], anchor.offset - shown[index].from);
    }
    cursors.forEach((cursor, which) => placeCursor(cursor, places[which], shown, cols, rows));
  }

  private withHistory(pieces: Piece[], cols: number, rows: number): Piece[] {
    const { history } = this.transcript;
    let all = pieces;
    for (let number = pieces[0].number - 1; all.length < rows && number >= history.firstLine; number--) {
      const line = history.read(number);
      // A screen row cannot record that its line goes on from the middle of the row.
      if (line.continues) break;
      all = cut(number, line, cols).concat(all);
    }
    return all;
  }

  /** Leaves in history exactly the pieces before `top`. */
  private storeAbove(pieces: readonly Piece[], top: number): void {
    const { history } = this.transcript;
    history.truncate(pieces[0].number);
    for (const { line, to } of pieces.slice(0, top)) if (to === line.cells.length) history.pushLine(line);
    if (pieces[top].from > 0) history.pushLine(pieces[top].line, pieces[top].from);
  }
}

function placeCursor(
  cursor: Cursor,
  place: Position,
  shown: readonly Piece[],
  cols: number,
  rows: number,
): void {
  const index = pieceIndexAt(shown, place);
  // A saved cursor may be above the screen now, or in the blank rows below the text.
  const row = index >= 0 ? index : shown.length - 1 + place.line - shown[shown.length - 1].number;
  const col = index >= 0 ? place.offset - shown[index].from : place.offset;
  const isAbove = index < 0 && place.line <= shown[0].number;
  cursor.row = isAbove ? 0 : Math.min(row, rows - 1);
  const width = cellsInRow(cols, shown[index]?.line.size);
  cursor.col = Math.min(col, width - 1);
  // After a character that is wider than the screen, the column is past the edge.
  cursor.pendingWrap = col >= width && index >= 0 && place.offset === shown[index].line.cells.length;
}
