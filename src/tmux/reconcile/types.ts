// What the reconciler is given and what it answers. A `PaneId` is ours; a plain number is an id of tmux's.
import type { Stage } from '../../workspace/geometry.js';
import type { Layout, PaneId, Split } from '../../workspace/layout.js';
import type { Tab, TabId, WindowId, Workspace } from '../../workspace/workspace.js';
import type { Cell, Grid } from '../layout.js';
import type { SessionState } from '../state.js';

/** A pane of tmux's. Its id means something only to that server. */
export interface Binding {
  readonly server: string;
  readonly pane: number;
}

/** A pane of ours that belongs to the session, whether or not it is in the workspace. */
export interface OurPane {
  readonly id: PaneId;
  /** The pane that it showed before, or was opened to show. Without one, tmux is asked to make it. */
  readonly bound?: Binding;
  /** It was opened to attach, so it may show the session's current pane. */
  readonly takesAny?: boolean;
  /** The pane that it was opened from. */
  readonly from?: PaneId;
  /** It starts in that pane's directory. */
  readonly follows?: boolean;
}

export interface Facts {
  readonly workspace: Workspace;
  readonly panes: readonly OurPane[];
  /** It was asked for after the answer to the last request. */
  readonly tmux: SessionState;
  readonly stages: ReadonlyMap<WindowId, Stage>;
  /** Where the session's first tab goes, and the stage of windows that have no tab. */
  readonly home: { readonly window?: WindowId; readonly stage: Stage; readonly isMeasured: boolean };
  readonly frontWindow?: WindowId;
  readonly nextPaneId: PaneId;
  /** Each tab costs a thread and a capture, so those out of sight wait for the first to be drawn. */
  readonly mayOpenAll: boolean;
  /** The server runs on this machine, so a name that it gave may be sent back to it. */
  readonly isLocal: boolean;
}

/** A tab as it was when it last agreed with its window. Without a layout, the tab's own is still to be sent. */
export interface Agreement {
  readonly window: number;
  /** Null while it is not known whether tmux has taken a new one. */
  readonly name: string | undefined | null;
  readonly layout?: Layout;
  readonly focus?: PaneId;
  readonly zoomed?: boolean;
}

/** What the user has decided for a pane that is no longer ours. */
export type Fate = 'end' | 'leave';

type Order = readonly (readonly TabId[])[];

/** It outlasts a connection, so what the user changes without one is sent on the next. */
export interface Memory {
  /** The session that the rest is about. `isNew` if it had only the holder when it was first seen. */
  readonly session?: { readonly server: string; readonly id: number; readonly isNew: boolean };
  readonly bindings: ReadonlyMap<PaneId, number>;
  /** The tab in which tmux knows each pane to be. A pane that is in another has been moved by the user. */
  readonly placed: ReadonlyMap<PaneId, TabId>;
  readonly agreed: ReadonlyMap<TabId, Agreement>;
  /** The tabs of each of our windows, in their agreed order. Undefined once one is new, whose place only we know. */
  readonly order: Order | undefined;
  /** The tabs that were in front. */
  readonly front: readonly TabId[];
  readonly activeWindow?: number;
  /** The size last asked for each window on this connection. */
  readonly sizes: ReadonlyMap<number | undefined, Grid>;
  readonly released: readonly (Binding & { readonly fate: Fate })[];
  /** The request for a new pane that has had no answer yet. */
  readonly making?: { readonly request: Make; readonly fate?: Fate };
  /** tmux has refused to make or move this pane, which is asked once more. */
  readonly refusedOnce?: PaneId;
  /** Panes that tmux has refused to clear away, which is not asked again. */
  readonly stuck: readonly number[];
}

/** `retile` makes room first, since a tab that is built pane by pane may halve one pane too often. */
export interface Beside {
  readonly pane: number;
  readonly axis: Split['axis'];
  readonly isBefore: boolean;
  readonly retile: boolean;
}

/** In a new window, next to this one. */
export interface NextTo {
  readonly window: number | undefined;
  readonly isBefore?: boolean;
}

export interface Make {
  readonly type: 'make';
  readonly pane: PaneId;
  readonly tab: TabId;
  readonly where: Beside | NextTo;
  /** It starts in the directory of this pane, which tmux looks up. */
  readonly follows?: number;
  /** tmux keeps this on the pane, so that it can be found if the answer is lost. */
  readonly mark: string;
  /** The name that a new window counts as having. */
  readonly name: string | undefined;
}

export interface Move extends Pick<Make, 'pane' | 'tab' | 'where' | 'name'> {
  readonly type: 'move';
  readonly source: number;
}

export interface Arrange {
  readonly type: 'arrange';
  readonly tab: Tab;
  readonly window: number;
  /** Without a name, tmux names the window itself. */
  readonly rename?: { readonly name: string | undefined };
  readonly swaps: readonly (readonly [number, number])[];
  readonly layout?: Cell;
  /** In place of a layout, which tmux refuses for a window that has floating panes. */
  readonly resizes: readonly (Grid & { readonly pane: number })[];
  readonly focus?: { readonly pane: number; readonly togglesZoom: boolean };
}

export type Request =
  | Make
  | Move
  | Arrange
  | { readonly type: 'kill'; readonly panes: readonly number[] }
  | { readonly type: 'withhold'; readonly pane: number; readonly window: number }
  /** A size without a window is for new ones, and for all where tmux is too old to take one for each. */
  | { readonly type: 'resize'; readonly sizes: readonly (readonly [number | undefined, Grid])[] }
  | {
      readonly type: 'reorder';
      readonly swaps: readonly (readonly [number, number])[];
      readonly order: Order;
    }
  | { readonly type: 'select'; readonly window: number; readonly front: readonly TabId[] };

/** Where a pane is after `make` or `move`. */
export interface Landing {
  readonly window: number;
  readonly pane: number;
}

/** A request that the connection took with it has no outcome. */
export type Outcome = { readonly isRefused: boolean; readonly landing?: Landing };

export interface Show {
  readonly type: 'show';
  readonly workspace: Workspace;
  /** Panes to open. Their ids count up from `nextPaneId`. */
  readonly opened: readonly PaneId[];
  /** Panes of ours that tmux no longer has, including those that were withheld. */
  readonly gone: readonly PaneId[];
  /** There is more to do, though neither side changes. */
  readonly hasMore: boolean;
}

export type Step = (Show | { readonly type: 'ask'; readonly request: Request }) & {
  readonly memory: Memory;
  /** These were in a session that has died. They must forget their bindings, and start afresh. */
  readonly remade: readonly PaneId[];
};
