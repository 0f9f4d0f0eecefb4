import { checkQueryLength, type FindQuery } from '../../../protocol/find.js';
import type { PaneId } from '../../../workspace/layout.js';
import { Store } from '../../ui/store.js';
import type { WindowUi } from '../../ui/window-ui.js';

export interface OpenBar {
  query: FindQuery;
  /** Set until the field has taken the focus. */
  wantsFocus: boolean;
}

/** Which panes have a find bar. The pane's worker has the search itself. */
export class FindBars {
  readonly open = new Store<ReadonlyMap<PaneId, OpenBar>>(new Map());
  /** A new bar starts with this. */
  private last: FindQuery = { text: '', regex: false, matchCase: false, filter: false };
  private changes = 0;

  constructor(private readonly ui: WindowUi) {}

  /** Opens a pane's bar, or changes its query. */
  search(pane: PaneId, change: Partial<FindQuery>, wantsFocus = false): void {
    const wanted = { ...(this.open.value.get(pane)?.query ?? { ...this.last, filter: false }), ...change };
    checkQueryLength(wanted.text);
    this.last = wanted;
    this.show(pane, { query: wanted, wantsFocus });
    this.ui.send(pane, 'find', wanted);
  }

  next(pane: PaneId, direction: -1 | 1): void {
    if (this.open.value.has(pane)) this.ui.send(pane, 'findNext', direction);
    else this.search(pane, {}, true);
  }

  showInContext(pane: PaneId): void {
    this.ui.send(pane, 'findInContext');
    this.search(pane, { filter: false });
  }

  close(pane: PaneId): void {
    this.show(pane, undefined);
    this.ui.send(pane, 'closeFind');
    this.ui.focusTerminal();
  }

  /** Asks the pane, whose search may have begun in another window, or changed with its mode. */
  async catchUp(pane: PaneId): Promise<void> {
    const { changes } = this;
    const query = await this.ui.call(pane, 'findQuery');
    if (changes !== this.changes || query?.filter === this.open.value.get(pane)?.query.filter) return;
    this.open.set(this.with(pane, query && { query, wantsFocus: false }));
  }

  private show(pane: PaneId, bar: OpenBar | undefined): void {
    this.changes++;
    this.open.set(this.with(pane, bar));
  }

  private with(pane: PaneId, bar: OpenBar | undefined): Map<PaneId, OpenBar> {
    const others = [...this.open.value].filter(([id]) => id !== pane && this.ui.state.value.panes[id]);
    return new Map(bar ? [...others, [pane, bar]] : others);
  }
}
