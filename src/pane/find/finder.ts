import type { Direction, Position } from '../../grid/position.js';
import type { TextRange } from '../../grid/selection/text-range.js';
import type { FindQuery } from '../../protocol/find.js';
import { unmatchedLines } from './filter.js';
import { LiveSearch } from './live-search.js';
import type { Pane } from '../pane.js';
import type { PaneSelection } from '../input/selection.js';

const NEWEST: Position = { line: Infinity, offset: 0 };

function isSamePattern(a: FindQuery, b: FindQuery): boolean {
  return a.text === b.text && a.regex === b.regex && a.matchCase === b.matchCase;
}

/** The pane's side of the find bar. */
export class Finder {
  /** Undefined while the bar is closed. */
  query: FindQuery | undefined;
  /** The last query with any text, for copy mode to go on with. */
  lastQuery: FindQuery | undefined;
  /** Called when the filter has begun or ended. */
  onFilter: (() => void) | undefined;
  /** The search whose matching lines alone are shown. */
  private filter: LiveSearch | undefined;
  private live: LiveSearch | undefined;
  /** A changed query looks upwards from here, so that typing and erasing come back to the same match. */
  private origin = NEWEST;

  constructor(
    private readonly pane: Pane,
    private readonly selection: PaneSelection,
  ) {
    pane.on('decorate', (state, rows) => {
      if (!this.live) return;
      state.find = this.live.decorate(state, rows);
      if (state.find.problem) this.setFilter(undefined);
      if (!this.filter) return;
      state.filter = this.filterText;
      state.find.marks = [];
      state.cursor.visible = false;
    });
    pane.on('terminal', ({ type }) => {
      if (type !== 'screen-switched' || !this.query) return;
      this.origin = NEWEST;
      this.restart(this.query);
    });
  }

  /** Undefined while all lines are shown. */
  get filterText(): string | undefined {
    return this.filter && this.query?.text;
  }

  currentMatch(): TextRange | undefined {
    return this.live?.currentMatch();
  }

  find(query: FindQuery): void {
    const previous = this.query;
    const current = this.live?.currentMatch();
    const scrolledAway = current && !this.pane.viewport.pointAt(current.start);
    if (!previous || scrolledAway) this.origin = this.viewEnd();
    this.query = query;
    if (query.text) this.lastQuery = query;
    if (previous && isSamePattern(previous, query)) {
      this.applyFilter(query);
      if (query.filter && current) this.reveal(current);
    } else {
      this.restart(query);
      this.live?.seek(this.origin, -1, 1, (match) => match && this.reveal(match));
    }
    this.pane.invalidate();
  }

  next(direction: Direction): void {
    this.live?.step(this.origin, direction, (match) => {
      if (!match) return;
      this.origin = { line: match.start.line, offset: match.start.offset + 1 };
      this.reveal(match);
    });
  }

  /** The search goes on. */
  endFilter(): void {
    if (this.query?.filter) this.find({ ...this.query, filter: false });
  }

  showInContext(): void {
    this.endFilter();
    const current = this.live?.currentMatch();
    if (current) this.reveal(current);
  }

  close(): void {
    if (!this.query) return;
    const current = this.filter ? undefined : this.live?.currentMatch();
    this.live?.dispose();
    this.live = this.query = undefined;
    this.setFilter(undefined);
    if (current) this.selection.set(current);
    this.pane.invalidate();
  }

  private viewEnd(): Position {
    const { viewport, terminal } = this.pane;
    if (viewport.scrollState().rowsBelow === 0) return NEWEST;
    return viewport.positionAt({ row: terminal.screen.rows - 1, col: terminal.screen.cols });
  }

  private restart(query: FindQuery): void {
    this.live?.dispose();
    this.live = query.text ? new LiveSearch(this.pane, query, this.origin.line) : undefined;
    this.applyFilter(query);
  }

  private applyFilter({ filter }: FindQuery): void {
    this.setFilter(filter ? this.live : undefined);
  }

  private setFilter(live: LiveSearch | undefined): void {
    if (live === this.filter) return;
    this.filter = live;
    this.pane.viewport.setFilter(live && (() => live.use(unmatchedLines)));
    this.onFilter?.();
  }

  private reveal({ start }: TextRange): void {
    this.pane.viewport.reveal(start);
  }
}
