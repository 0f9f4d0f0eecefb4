import type { Anchor } from '../../grid/position.js';
import { NO_WRAP } from '../../grid/storage/row.js';
import type { Cursor } from '../../grid/storage/screen.js';
import type { Transcript } from '../../grid/transcript.js';

/**
 * Keeps a prompt in its place through resizes. A shell redraws it by going up as many rows as it believes that it
 * drew. Shells miscount, and during a drag they draw for a width that has passed. So the cursor stops at the
 * prompt's top, and the rows that a redraw leaves above itself are removed.
 */
export class PromptRedraw {
  /** The first row that the shell may draw again. It is set from a resize until the next command or prompt. */
  private top: Anchor | undefined;
  /** Where the line editor last had the cursor. A prompt on a later line follows other output, and is no redraw. */
  private landing: Anchor | undefined;

  constructor(private readonly transcript: Transcript) {}

  get topRow(): number | undefined {
    const carrier = this.top?.row;
    const row = carrier ? this.transcript.screen.allRows().findIndex((each) => each === carrier) : -1;
    return row < 0 ? undefined : row;
  }

  /**
   * Call before the screen reflows. The rows from `first` on are cut to the new width, and so stay as many. Text that
   * was under the prompt before it came is left to reflow.
   */
  begin(first: number, cols: number, cursor: Cursor, rowsBelow: number): void {
    const { screen } = this.transcript;
    let last = Math.min(cursor.row + rowsBelow, screen.rows - 1);
    while (last < screen.rows - 1 && screen.row(last).wrap) last++;
    this.end();
    screen.breakLineAbove(first);
    for (let index = first; index <= last; index++) {
      const row = screen.row(index);
      row.wrap = NO_WRAP;
      if (row.length > cols) row.eraseFrom(cols, row.tailBackground);
      for (const anchor of row.anchors ?? []) anchor.offset = Math.min(anchor.offset, cols);
    }
    cursor.col = Math.min(cursor.col, cols - 1);
    cursor.pendingWrap = false;
    this.fenceAt(first);
    this.land(cursor);
  }

  /** Protects what is above a row, and changes nothing. */
  fenceAt(row: number): void {
    this.end();
    this.top = this.transcript.anchorAt({ row, col: 0 });
  }

  end(): void {
    this.top?.release();
    this.landing?.release();
    this.top = this.landing = undefined;
  }

  /** Call when the cursor has moved up from the row `from`. */
  stopClimb(cursor: Cursor, from: number): void {
    const top = this.topRow;
    if (top === undefined || from < top) return;
    cursor.row = Math.max(cursor.row, top);
    this.land(cursor);
  }

  land({ row }: Cursor): void {
    if (!this.top) return;
    this.landing?.release();
    this.landing = this.transcript.anchorAt({ row, col: 0 });
  }

  /** The shell has drawn this many cells of a prompt, up to the cursor. If that is a redraw, it moves to the top. */
  closeGap(cursor: Cursor, drawn: number): void {
    const { transcript, topRow: top } = this;
    const landing = this.landing && transcript.locate(this.landing);
    if (top === undefined || !landing) return;
    const { line } = transcript.positionAt(cursor);
    const { screen } = transcript;
    const start =
      cursor.row - Math.max(0, Math.ceil((drawn - cursor.col - Number(cursor.pendingWrap)) / screen.cols));
    if (line > landing.line || start <= top) return;
    const rows = screen.allRows();
    const stale = rows.splice(top, start - top);
    // Marks of the prompt stay with it.
    for (const anchor of [...(stale[0].anchors ?? [])]) anchor.attach(rows[top], anchor.offset);
    for (const row of stale) row.recycle();
    screen.replaceRows(rows, screen.cols, screen.rows);
    cursor.row -= stale.length;
  }
}
