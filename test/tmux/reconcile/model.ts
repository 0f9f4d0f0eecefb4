// A model of one tmux session. `model.test.ts` checks it against the real one.
import { type Grid, leavesOf, toCells, toSplits } from '../../../src/tmux/layout.js';
import type {
  Arrange,
  Beside,
  Landing,
  NextTo,
  Outcome,
  Request,
} from '../../../src/tmux/reconcile/types.js';
import type { SessionState, TmuxPaneState, TmuxWindow } from '../../../src/tmux/state.js';
import type { Stage } from '../../../src/workspace/geometry.js';
import {
  equalize,
  type Layout,
  mapPanes,
  splitPane,
  swapPanes,
  withoutPane,
} from '../../../src/workspace/layout.js';

const NONE = { x: 0, y: 0 };
/** One pixel for each cell. */
export const CELLS: Stage = {
  width: 200,
  height: 100,
  cell: { width: 1, height: 1 },
  padding: NONE,
  farPadding: NONE,
  balanced: false,
  gap: 1,
};

class Refusal extends Error {}
const refuse = (): never => {
  throw new Refusal();
};

export const splitsOf = (window: TmuxWindow) => toSplits(window.layout, CELLS);
export const paneIds = (window: TmuxWindow) => window.panes.map(({ id }) => id);

export class ModelTmux {
  state: SessionState;
  private newestWindow: number;

  /** A new session has the holder alone. */
  constructor(from: SessionState | { server: string; isNew: boolean }) {
    this.state = {
      id: 0,
      socket: '',
      client: 1,
      clients: 1,
      hasDefaultCommand: false,
      reportsFocus: false,
      sizesEachWindow: true,
      newestPane: -1,
      activeWindow: 0,
      windows: [],
      ...structuredClone(from),
    };
    this.newestWindow = Math.max(-1, ...this.windows.map(({ id }) => id));
    if ('isNew' in from) this.open(this.newPane(''), { window: undefined }).isHolder = from.isNew;
  }

  get windows() {
    return this.state.windows;
  }

  get panes() {
    return this.windows.flatMap(paneIds);
  }

  windowWith(pane: number) {
    return this.windows.find((window) => paneIds(window).includes(pane)) ?? refuse();
  }

  /** As in tmux, what was done before an error stays done. */
  run(request: Request): Outcome {
    try {
      return { isRefused: false, landing: this.apply(request) };
    } catch (error) {
      if (error instanceof Refusal) return { isRefused: true };
      throw error;
    }
  }

  private apply(request: Request): Landing | undefined {
    switch (request.type) {
      case 'make': {
        const { where, follows, mark } = request;
        if (follows !== undefined) this.choose(follows);
        this.check(where);
        const pane = this.newPane(mark);
        const window = 'pane' in where ? this.insert(pane, where) : this.open(pane, where);
        window.activePane = pane.id;
        if ('window' in where) this.state.activeWindow = window.id;
        return { window: window.id, pane: pane.id };
      }
      case 'move':
        return this.move(request.source, request.where);
      case 'withhold':
        return void this.move(request.pane, { window: request.window });
      case 'kill': {
        const present = request.panes.filter((pane) => this.panes.includes(pane));
        for (const pane of present) this.take(pane);
        return void (present.length === request.panes.length || refuse());
      }
      case 'arrange':
        return void this.arrange(request);
      case 'resize':
        for (const window of this.windows) {
          const [, grid] = request.sizes.find(([id]) => id === window.id) ?? [];
          if (grid) this.lay(window, splitsOf(window), grid);
        }
        return;
      case 'reorder':
        for (const pair of request.swaps) {
          const [a, b] = pair.map((id) => this.windows.indexOf(this.window(id)));
          [this.windows[a], this.windows[b]] = [this.windows[b], this.windows[a]];
          this.state.activeWindow = pair[0];
        }
        return;
      case 'select':
        this.state.activeWindow = this.window(request.window).id;
    }
  }

  private window(id: number) {
    return this.windows.find((window) => window.id === id) ?? refuse();
  }

  private check(where: Beside | NextTo) {
    if ('pane' in where) this.windowWith(where.pane);
    else if (where.window !== undefined) this.window(where.window);
  }

  private choose(pane: number) {
    const window = this.windowWith(pane);
    window.zoomed &&= window.activePane === pane;
    window.activePane = pane;
    this.state.activeWindow = window.id;
  }

  private newPane(mark: string): TmuxPaneState {
    return { id: ++this.state.newestPane, pid: 0, cols: 0, rows: 0, isInMode: false, mark };
  }

  private lay(window: TmuxWindow, splits: Layout, grid: Grid = window.layout) {
    window.layout = toCells(splits, grid, CELLS);
    window.panes = leavesOf(window.layout).map(({ pane }) => window.panes.find(({ id }) => id === pane)!);
  }

  private put(window: TmuxWindow, { window: id, isBefore }: NextTo) {
    const index = id === undefined ? 0 : this.windows.indexOf(this.window(id)) + (isBefore ? 0 : 1);
    this.windows.splice(index, 0, window);
    return window;
  }

  private open(pane: TmuxPaneState, where: NextTo) {
    const layout = { cols: CELLS.width, rows: CELLS.height, pane: pane.id };
    const plain = { name: undefined, zoomed: false, hasFloating: false, isHolder: false };
    return this.put({ ...plain, id: ++this.newestWindow, layout, activePane: pane.id, panes: [pane] }, where);
  }

  private insert(pane: TmuxPaneState, { pane: target, axis, isBefore }: Beside) {
    const window = this.windowWith(target);
    const direction = ({ row: ['right', 'left'], column: ['down', 'up'] } as const)[axis][Number(isBefore)];
    Object.assign(window, { zoomed: false, isHolder: false, panes: [...window.panes, pane] });
    this.lay(window, equalize(splitPane(splitsOf(window), target, direction, pane.id)));
    return window;
  }

  private take(id: number) {
    const window = this.windowWith(id);
    const pane = window.panes.find((each) => each.id === id)!;
    const rest = withoutPane(splitsOf(window), id);
    if (rest === undefined) {
      this.windows.splice(this.windows.indexOf(window), 1);
      if (this.state.activeWindow === window.id) this.state.activeWindow = this.windows.at(-1)?.id ?? -1;
      return pane;
    }
    this.lay(window, rest);
    window.zoomed = false;
    if (window.activePane === id) window.activePane = window.panes[0].id;
    return pane;
  }

  private move(pane: number, where: Beside | NextTo): Landing {
    const from = this.windowWith(pane);
    this.check(where);
    if ('pane' in where) {
      if (where.pane === pane) refuse();
      return { window: this.insert(this.take(pane), where).id, pane };
    }
    if (from.panes.length > 1) return { window: this.open(this.take(pane), where).id, pane };
    // The window of a lone pane only changes its place.
    if (where.window !== from.id) this.put(this.windows.splice(this.windows.indexOf(from), 1)[0], where);
    return { window: from.id, pane };
  }

  private swap(a: number, b: number) {
    const [first, second] = [this.windowWith(a), this.windowWith(b)];
    const panes = [...first.panes, ...second.panes];
    for (const window of new Set([first, second])) {
      Object.assign(window, { panes, zoomed: false, isHolder: false });
      this.lay(window, swapPanes(splitsOf(window), a, b));
      if (window.activePane === a) window.activePane = b;
      else if (window.activePane === b) window.activePane = a;
      // Within one window, tmux makes both of those changes in turn.
      if (first === second && window.activePane === b) window.activePane = a;
    }
  }

  private arrange({ window: id, rename, swaps, layout, focus }: Arrange) {
    if (rename) Object.assign(this.window(id), { name: rename.name, isHolder: false });
    for (const [a, b] of swaps) this.swap(a, b);
    if (layout) {
      const window = this.window(id);
      window.zoomed = false;
      const cells = leavesOf(layout).map(({ pane }) => pane);
      if (cells.length < window.panes.length) refuse();
      // tmux fills the cells with its panes in order, whatever ids they name, and drops those left over.
      const splits = cells
        .slice(window.panes.length)
        .reduce((rest, pane) => withoutPane(rest, pane)!, toSplits(layout, CELLS));
      this.lay(
        window,
        mapPanes(splits, (pane) => window.panes[cells.indexOf(pane)].id),
        layout,
      );
    }
    if (!focus) return;
    const window = this.windowWith(focus.pane);
    window.activePane = focus.pane;
    if (focus.togglesZoom) window.zoomed = !window.zoomed && window.panes.length > 1;
  }
}
