import type { Stage } from '../../workspace/geometry.js';
import { type Layout, type PaneId, withoutPane } from '../../workspace/layout.js';
import { type Location, locateTab, type Tab } from '../../workspace/workspace.js';
import { toSplits } from '../layout.js';
import type { TmuxWindow } from '../state.js';
import type { Facts, Memory } from './types.js';

/** The facts and the memory, indexed for the questions that planning asks. */
export class View {
  /** The tabs that hold panes of the session, in order. */
  readonly tabs: readonly Location[];
  /** The window that a new session begins with, unless someone has made it their own. */
  readonly holder: TmuxWindow | undefined;
  /** The windows that have a tab or should get one. */
  readonly windows: readonly TmuxWindow[];
  private readonly tabsByPane = new Map<PaneId, Tab>();
  private readonly windowsByPane = new Map<number, TmuxWindow>();
  private readonly owners: ReadonlyMap<number, PaneId>;

  constructor(
    readonly facts: Facts,
    readonly memory: Memory,
  ) {
    const ours = new Set(facts.panes.map(({ id }) => id));
    this.tabs = facts.workspace.windows.flatMap((window) =>
      window.tabs.filter((tab) => tab.focusOrder.some((id) => ours.has(id))).map((tab) => ({ window, tab })),
    );
    for (const { tab } of this.tabs)
      for (const id of tab.focusOrder) if (ours.has(id)) this.tabsByPane.set(id, tab);
    const { windows } = facts.tmux;
    for (const window of windows) for (const { id } of window.panes) this.windowsByPane.set(id, window);
    this.owners = new Map([...memory.bindings].map(([id, pane]) => [pane, id]));
    this.holder = windows.find(({ isHolder, panes }) => isHolder && !this.owners.has(panes[0].id));
    // What another client adds to a window that is withheld does not bring that back.
    this.windows = windows.filter(
      (window) =>
        window !== this.holder &&
        (window.panes.some(({ id }) => this.isShown(id)) ||
          !window.panes.some(({ id }) => this.isHidden(id))),
    );
  }

  tabOf(id: PaneId | undefined): Tab | undefined {
    return id === undefined ? undefined : this.tabsByPane.get(id);
  }

  ownerOf(pane: number): PaneId | undefined {
    return this.owners.get(pane);
  }

  windowWith(pane: number | undefined): TmuxWindow | undefined {
    return pane === undefined ? undefined : this.windowsByPane.get(pane);
  }

  /** tmux's pane for one of ours, if it still has that. */
  live(id: PaneId | undefined): number | undefined {
    const pane = id === undefined ? undefined : this.memory.bindings.get(id);
    return this.windowWith(pane) && pane;
  }

  /** Whether it is live, and in the tab that tmux knows of. */
  isSettled(id: PaneId | undefined): boolean {
    const tab = this.tabOf(id);
    return id !== undefined && !!tab && this.live(id) !== undefined && this.memory.placed.get(id) === tab.id;
  }

  isShown(pane: number): boolean {
    return this.tabOf(this.ownerOf(pane)) !== undefined;
  }

  /** Whether it must have no tab: it is withheld, left running, or about to be killed. */
  isHidden(pane: number): boolean {
    if (this.owners.has(pane)) return !this.isShown(pane);
    return this.memory.released.some((each) => each.pane === pane);
  }

  windowOf(tab: Tab): TmuxWindow | undefined {
    const agreed = this.memory.agreed.get(tab.id);
    return agreed && this.windows.find(({ id }) => id === agreed.window);
  }

  stageOf(window: number): Stage {
    const { workspace, stages, home } = this.facts;
    const [tab] = [...this.memory.agreed].find(([, each]) => each.window === window) ?? [-1];
    return stages.get(locateTab(workspace, tab)?.window.id ?? -1) ?? home.stage;
  }

  /** The splits that show one of `windows`. Their leaves are tmux's ids. */
  splitsOf({ id, layout, panes }: TmuxWindow): Layout {
    return panes
      .filter((pane) => this.isHidden(pane.id))
      .reduce((rest, pane) => withoutPane(rest, pane.id) ?? rest, toSplits(layout, this.stageOf(id)));
  }

  /** The name that a tab's new window counts as having. Where that is not the tab's, the tab's is sent. */
  assumedName(tab: Tab, window?: TmuxWindow): string | undefined {
    // A name that a host may have given is not sent back to it.
    return this.facts.isLocal || tab.name === undefined ? window?.name : tab.name;
  }
}
