import { columnInRow, type DisplayRow, positionInRow, standInRow } from '../../grid/layout/display-row.js';
import type { HiddenLines } from '../../grid/layout/hidden-lines.js';
import { Layout } from '../../grid/layout/layout.js';
import { withLowerParts } from '../../grid/layout/lower-parts.js';
import { comparePositions, type CellPoint, type Position } from '../../grid/position.js';
import { Cells } from '../../grid/storage/cells.js';
import { MAX_SCALE, partOf } from '../../grid/storage/text-size.js';
import type { ScrollState } from '../../protocol/frame.js';
import type { ScrollRequest } from '../../protocol/pane.js';
import type { Terminal } from '../../vt/terminal.js';
import { TextOrder } from './text-order.js';

/** Gives the lines to hide as the text is now. The answer holds until the next output. */
export type Hider = () => HiddenLines | undefined;

/** Which rows are shown. A reader's place is a position, so output and reflow do not move it. */
export class Viewport {
  readonly order: TextOrder;
  /** A filter shows its lines whether they are folded or not. */
  folds: { hider: Hider; open(line: number): void } | undefined = undefined;
  private filter: { hider: Hider; waitingPlace: Position | undefined } | undefined = undefined;
  private place: Position | undefined = undefined;
  private deferred: (() => void)[] | undefined = undefined;

  constructor(
    private readonly terminal: Terminal,
    private readonly onMove: () => void,
  ) {
    this.order = new TextOrder(terminal);
  }

  /** The lines that the filter leaves out, of the view and of what is copied. */
  get filteredOut(): HiddenLines | undefined {
    return this.filter?.hider();
  }

  /** The rows that there are to scroll through, until the next output. */
  get layout(): Layout {
    return new Layout(this.terminal.transcript, this.filter ? this.filteredOut : this.folds?.hider());
  }

  /** True when the last screenful is shown. */
  get isFollowing(): boolean {
    return !this.place || !this.placeIn(this.layout);
  }

  /** A position in the first row. */
  get top(): Position {
    return this.topIn(this.layout);
  }

  /** A filtered view starts at its end. The reader's place waits until there is no filter. */
  setFilter(hider: Hider | undefined): void {
    const waitingPlace = this.filter ? this.filter.waitingPlace : this.place;
    this.filter = hider && { hider, waitingPlace };
    this.place = hider ? undefined : waitingPlace;
  }

  /** A screenful. Where too few are shown, blank rows past the last line fill it up. */
  rows(): DisplayRow[] {
    const { layout } = this;
    const { screen, transcript } = this.terminal;
    const rows: DisplayRow[] = [];
    for (const row of layout.rowsFrom(this.topIn(layout))) if (rows.push(row) === screen.rows) return rows;
    for (let line = transcript.lastLine + 1; rows.length < screen.rows; line++) {
      rows.push(standInRow(line, new Cells(), screen.cols));
    }
    return rows;
  }

  /** The rows just above some, from which tall text may reach into them. */
  rowsReaching(rows: readonly DisplayRow[]): DisplayRow[] {
    return this.terminal.hasTallText ? this.layout.rowsAbove(rows[0].start, MAX_SCALE - 1) : [];
  }

  /** The same rows with the lower parts of tall text, which may start above them. */
  asDrawn(rows: readonly DisplayRow[]): readonly DisplayRow[] {
    const { hasTallText, screen } = this.terminal;
    if (!hasTallText) return rows;
    const above = this.rowsReaching(rows);
    return withLowerParts([...above, ...rows], screen).slice(above.length);
  }

  /** The position under a cell of the viewport. Points outside count as the nearest inside. */
  positionAt({ row, col }: CellPoint): Position {
    const rows = this.rows();
    const nearest = Math.max(0, Math.min(row, rows.length - 1));
    const { cells, from } = this.asDrawn(rows)[nearest];
    const part = partOf(cells.sizeAt(cells.startOf(from + Math.max(0, col))));
    return positionInRow(rows[Math.max(0, nearest - part)], col, this.terminal.screen.cols);
  }

  /** The viewport cell that shows a position, if one does. */
  pointAt(position: Position, rows: readonly DisplayRow[] = this.rows()): CellPoint | undefined {
    const { line, offset } = position;
    const row = rows.findLastIndex(({ start }) => start.line === line && start.offset <= offset);
    if (row < 0) return undefined;
    const { start, from, to, wraps } = rows[row];
    const isBelow = wraps && offset - start.offset >= to - from && row === rows.length - 1;
    return isBelow ? undefined : { row, col: columnInRow(rows[row], position) };
  }

  scrollState(): ScrollState {
    const { layout } = this;
    const total = layout.estimateRowsBefore(layout.lastTop);
    const place = this.placeIn(layout);
    if (!place) return { rowsAbove: total, rowsBelow: 0 };
    const rowsAbove = layout.estimateRowsBefore(place);
    return { rowsAbove, rowsBelow: Math.max(1, total - rowsAbove) };
  }

  scroll(request: ScrollRequest): void {
    if (this.deferred) return void this.deferred.push(() => this.scroll(request));
    const { layout } = this;
    if ('by' in request) {
      const unit = request.by === 'pages' ? Math.max(1, this.terminal.screen.rows - 1) : 1;
      return this.scrollTo(layout.step(this.topIn(layout), Math.trunc(request.amount * unit)));
    }
    if (request.to >= 1) return this.follow();
    const total = layout.estimateRowsBefore(layout.lastTop);
    this.scrollTo(layout.positionAfterRows(Math.round(Math.max(0, request.to) * total)));
  }

  /** Puts the row that holds a position at the top, as far as the text allows. */
  scrollTo(position: Position): void {
    if (this.terminal.isAlternate) return;
    this.place = position;
    this.place = this.placeIn(this.layout);
    this.onMove();
  }

  /** Brings a position into view, a third of the way down, unless it is in view already. Its fold opens. */
  reveal(position: Position): void {
    if (!this.filter) this.folds?.open(position.line);
    if (this.pointAt(position)) return;
    const { transcript, screen } = this.terminal;
    if (transcript.pointAt(position)) this.follow();
    else this.scrollTo(this.layout.step(position, -Math.floor(screen.rows / 3)));
  }

  follow(): void {
    if (this.deferred) return void this.deferred.push(() => this.follow());
    if (!this.place) return;
    this.place = undefined;
    this.onMove();
  }

  /** As `scrollTo` or `follow`, for use while output is being parsed: it asks for no frame of its own. */
  keepPlace(position: Position | undefined): void {
    if (!position || !this.terminal.isAlternate) this.place = position;
  }

  /** While history is being printed anew, scrolling has nothing to start from. It waits for `resumeAt`. */
  deferMoves(): void {
    this.deferred = [];
  }

  resumeAt(place: Position | undefined): void {
    const moves = this.deferred ?? [];
    this.deferred = undefined;
    this.place = place;
    for (const move of moves) move();
  }

  /** For when history is erased. It asks for no frame of its own. */
  forgetPlace(): void {
    this.place = undefined;
    if (this.filter) this.filter.waitingPlace = undefined;
  }

  private topIn(layout: Layout): Position {
    return this.placeIn(layout) ?? layout.lastTop;
  }

  /** Nothing while the view follows the output, as it does again once it has reached the last screenful. */
  private placeIn(layout: Layout): Position | undefined {
    const { place, terminal } = this;
    if (!place || terminal.isAlternate) return undefined;
    const { firstLine } = terminal.transcript;
    const kept = place.line < firstLine ? { line: firstLine, offset: 0 } : place;
    const shown = layout.hidden?.rangeAt(kept.line) ? layout.step(kept, 0) : kept;
    return comparePositions(shown, layout.lastTop) < 0 ? shown : (this.place = undefined);
  }
}
