import { settlesWithin } from '../../platform/deadline.js';
import { messageOf } from '../../protocol/channel.js';
import { toSplits } from '../../tmux/layout.js';
import type { SessionState, TmuxWindow } from '../../tmux/state.js';
import { windowTarget } from '../../tmux/words.js';
import type { Stage } from '../../workspace/geometry.js';
import { type Layout, mapPanes } from '../../workspace/layout.js';
import {
  type Location,
  locatePane,
  locateTab,
  type Tab,
  type TabId,
  type WindowId,
} from '../../workspace/workspace.js';
import type { App } from '../app.js';
import { nearestDirectory } from '../restore/fitting.js';
import { HOLDER } from './commands.js';
import type { GatewayLink } from './link.js';
import { pull } from './pull.js';
import { nextRequest } from './push.js';
import { placeOfGroup, type TmuxGroup, type TmuxPane, tmuxOf } from './tmux-pane.js';

const PAINT_MS = 1000;

/**
 * Keeps tabs and a session's windows alike, for as long as one connection lasts. What the user has changed since they
 * last agreed is asked of tmux; then whatever tmux reports is applied.
 */
export class Mirror {
  /** Each tab as it was when it last agreed with its window. */
  readonly agreed = new Map<TabId, { window: number; tab: Tab }>();
  /** The tabs in their order at that time. Undefined once one is new, whose place only Candela knows. */
  order: TabId[] | undefined = [];
  /** Those that were in front. */
  front = new Set<TabId>();
  /** tmux's current window at that time. */
  activeWindow: number | undefined;
  /** The size last asked for each window. */
  readonly sizes = new Map<number, string>();
  /** Set while panes close because tmux's have. */
  isApplying = false;
  /** Each tab costs a thread and a capture, so those out of sight wait for the first to be drawn. */
  mayOpenAll = false;
  /** These may be in other windows than their tabs say, through no wish of the user's. */
  readonly justClaimed = new Set<TmuxPane>();
  private readonly opened: Promise<void>;
  private readonly fed = new WeakSet<TmuxPane>();
  private readonly closed = new Set<number>();
  private isNewSession: boolean | undefined;
  private isRunning = false;
  private isDirty = false;
  private isStopped = false;

  constructor(
    readonly app: App,
    readonly group: TmuxGroup,
    readonly link: GatewayLink,
    public home: WindowId | undefined,
    private readonly onFailure: (error: unknown) => void,
  ) {
    link.events.on('changed', () => this.sync());
    this.opened = this.settled().then(() => {
      this.mayOpenAll = true;
      this.sync();
    });
  }

  stop(): void {
    this.isStopped = true;
  }

  /** `state` is tmux's latest, if that is at hand. */
  sync(state?: SessionState): void {
    this.isDirty = true;
    if (this.isRunning) return;
    this.isRunning = true;
    this.run(state).catch(this.onFailure);
  }

  noteChange(): void {
    if (!this.isApplying) this.sync();
  }

  /** tmux sizes a window for the client that chose it last. */
  noteFocus(pane: TmuxPane): void {
    const tab = locatePane(this.app.workspace, pane.id)?.tab;
    if (!tab || this.isApplying || !this.agreed.has(tab.id)) return;
    this.front.delete(tab.id);
    this.sync();
  }

  /** Ends a pane of tmux's, which must not come back from a list that was made before. */
  async closing(pane: number, command: string): Promise<void> {
    if (this.isApplying) return;
    this.closed.add(pane);
    await this.link.call('run', [command]).catch(() => undefined);
    this.closed.delete(pane);
    this.sync();
  }

  /** The tabs that hold panes of the group, in order. */
  tabs(): Location[] {
    const ids = new Set([...this.group.panes].map(({ id }) => id));
    return this.app.workspace.windows.flatMap((window) =>
      window.tabs
        .filter(({ focusOrder }) => focusOrder.some((id) => ids.has(id)))
        .map((tab) => ({ window, tab })),
    );
  }

  sourceOf(id: number): TmuxPane | undefined {
    const source = tmuxOf(this.app.panes.get(id));
    return source?.group === this.group ? source : undefined;
  }

  paneFor(pane: number): TmuxPane | undefined {
    return [...this.group.panes].find((each) => this.fed.has(each) && each.bound?.pane === pane);
  }

  placeOf(window: number): Location | undefined {
    const [id] = [...this.agreed].find(([, each]) => each.window === window) ?? [];
    return id === undefined ? undefined : locateTab(this.app.workspace, id);
  }

  stageOf(window: number): Stage {
    return this.app.presenter.stageOf(this.placeOf(window)?.window.id ?? this.home ?? 0);
  }

  /** A tab's layout with tmux's ids for leaves. */
  inTmuxIds(layout: Layout): Layout {
    return mapPanes(layout, (id) => this.sourceOf(id)?.bound?.pane ?? -1);
  }

  splitsOf({ id, layout }: TmuxWindow): Layout {
    return toSplits(layout, this.stageOf(id));
  }

  /** Joins a pane to tmux's, and starts its feed. */
  bind(source: TmuxPane, pane: number): void {
    const { server = '', host } = this.group.place;
    source.bound = { server, pane };
    source.boundAt ??= performance.now();
    source.takesAny = false;
    this.fed.add(source);
    const feed = (): void => {
      if (this.isStopped || !this.group.panes.has(source)) return;
      this.link.send('feed', pane, source.connect(host ? 'host' : this.group.isLocal ? 'local' : 'unknown'));
    };
    const place = locatePane(this.app.workspace, source.id);
    if (this.mayOpenAll || place?.window.activeTab === place?.tab.id) feed();
    else void this.opened.then(feed);
    const shown = this.app.panes.get(source.id);
    if (!shown) return;
    this.app.changePane(shown, { tmux: undefined, tmuxProblem: undefined });
    // What is saved of it has changed, even if nothing that it shows has.
    this.app.emit('pane-changed', shown);
  }

  private async settled(): Promise<void> {
    const { app } = this;
    await app.restoring;
    while (app.workspace.windows.length > 0 && !app.frontWindow?.drawing && !this.isStopped)
      await new Promise<void>((resolve) => app.once('stage', resolve));
    // A window that is minimized does not paint.
    await settlesWithin(Promise.allSettled([app.frontWindow?.call('painted')]), PAINT_MS);
  }

  private async run(given: SessionState | undefined): Promise<void> {
    // A pane joins its group just after the workspace has changed.
    await Promise.resolve();
    for (let known = given; this.isDirty && !this.isStopped; known = undefined) {
      this.isDirty = false;
      const all = known ?? (await this.link.call('state'));
      if (this.isStopped || this.app.quitting) return;
      if (this.closed.size > 0) continue;
      this.group.place.session = all.id;
      this.home = this.tabs().at(0)?.window.id ?? this.home;
      const holder = all.windows.find(({ name }) => name === HOLDER)?.id;
      const state = { ...all, windows: all.windows.filter(({ id }) => id !== holder) };
      this.isNewSession ??= state.windows.length === 0;
      this.claim(state);
      const request = nextRequest(this, state, holder);
      if (request) {
        this.isDirty = true;
        await request.catch(
          (error: unknown) => this.link.hasEnded || this.app.frontWindow?.toast(messageOf(error)),
        );
        continue;
      }
      this.isApplying = true;
      try {
        this.isDirty = pull(this, state) || this.isDirty;
      } finally {
        this.isApplying = false;
      }
      if (holder !== undefined && state.windows.length > 0)
        this.link.send('run', [`kill-window -t ${windowTarget(holder)}`]);
    }
    this.isRunning = false;
  }

  /** Finds tmux's panes for those that were restored, were connected before, or were opened to attach. */
  private claim({ server, windows, activeWindow }: SessionState): void {
    for (const source of this.group.panes) {
      if (this.fed.has(source)) continue;
      const { bound, takesAny } = source;
      const current = windows.find(({ id }) => id === activeWindow) ?? windows.at(0);
      const pane = takesAny ? current?.activePane : bound?.server === server ? bound.pane : undefined;
      const window = windows.find(({ panes }) => panes.some(({ id }) => id === pane));
      const place = locatePane(this.app.workspace, source.id);
      source.takesAny = false;
      if (window && place && pane !== undefined && !this.paneFor(pane)) {
        this.bind(source, pane);
        const { tab } = place;
        if (!this.agreed.has(tab.id) && !this.placeOf(window.id))
          this.agreed.set(tab.id, { window: window.id, tab });
        this.justClaimed.add(source);
      } else if (bound && this.isNewSession) {
        const cwd = this.group.isLocal ? this.app.panes.get(source.id)?.state.cwd : undefined;
        source.request = {
          spec: {
            place: placeOfGroup(this.group),
            profile: source.request.spec.profile,
            cwd: nearestDirectory(cwd),
          },
        };
        source.bound = undefined;
      }
    }
  }
}
