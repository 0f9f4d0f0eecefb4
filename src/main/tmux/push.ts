// Asks tmux for what the user has changed.
import { formatLayout, leavesOf, swapsBetween, toCells, windowGrid } from '../../tmux/layout.js';
import type { SessionState, TmuxWindow } from '../../tmux/state.js';
import { idIn, paneTarget, quotedLiteral, windowTarget } from '../../tmux/words.js';
import { messageOf } from '../../protocol/channel.js';
import { type Layout, type PaneId, panesOf, type Split } from '../../workspace/layout.js';
import {
  focusedPane,
  type Location,
  movePaneToNewTab,
  removePane,
  type Tab,
} from '../../workspace/workspace.js';
import { startWords } from './commands.js';
import type { Mirror } from './mirror.js';
import { type TmuxPane, tmuxOf } from './tmux-pane.js';

type Request = Promise<unknown> | undefined;

const NEW_IDS = `-P -F '#{window_id} #{pane_id}'`;

const windowWith = ({ windows }: SessionState, pane: number | undefined): TmuxWindow | undefined =>
  windows.find(({ panes }) => panes.some(({ id }) => id === pane));

/** The first thing that there is to ask, after which the state is out of date. */
export function nextRequest(mirror: Mirror, state: SessionState, holder: number | undefined): Request {
  const tabs = mirror.tabs();
  const first = (ask: (place: Location) => Request): Request => {
    for (const place of tabs) {
      const request = ask(place);
      if (request) return request;
    }
    return undefined;
  };
  return (
    first(({ tab }) => separate(mirror, tab)) ??
    resize(mirror, state) ??
    first((place) => create(mirror, state, place, holder) ?? breakOut(mirror, state, place)) ??
    first(({ tab }) => arrange(mirror, state, tab)) ??
    reorder(mirror, state, tabs) ??
    select(mirror, tabs)
  );
}

/** A tab cannot hold both tmux's panes and others, so the newcomer gets one of its own. */
function separate(mirror: Mirror, { layout }: Tab): Request {
  const { app } = mirror;
  const ids = panesOf(layout).sort((a, b) => a - b);
  const groupOf = (id: PaneId): unknown => tmuxOf(app.panes.get(id))?.group;
  const stranger = ids.find((id) => groupOf(id) !== groupOf(ids[0]));
  if (stranger === undefined) return undefined;
  app.update(movePaneToNewTab(app.workspace, stranger));
  return Promise.resolve();
}

function resize(mirror: Mirror, state: SessionState): Request {
  const { app, sizes, link } = mirror;
  // Until a page has measured its font, a stage is an estimate, and not worth rewrapping for.
  if (!app.windows.get(mirror.home ?? 0)?.drawing && state.windows.length > 0) return undefined;
  const requests: Promise<unknown>[] = [];
  const ask = (key: number, target: string, layout: Layout): void => {
    const { cols, rows } = windowGrid(layout, mirror.stageOf(key));
    const size = `${target}${cols}x${rows}`;
    if (sizes.get(key) === size) return;
    sizes.set(key, size);
    requests.push(link.call('run', [`refresh-client -C '${size}'`]));
  };
  for (const window of state.windows) ask(window.id, `@${window.id}:`, mirror.splitsOf(window));
  // This is for new windows, and for all where tmux is too old to take a size for each.
  const current = state.windows.find(({ id }) => id === state.activeWindow);
  ask(-1, '', current && !state.sizesEachWindow ? mirror.splitsOf(current) : 0);
  return requests.length > 0 ? Promise.allSettled(requests) : undefined;
}

function parentOf(layout: Layout, pane: PaneId): Split | undefined {
  if (typeof layout === 'number') return undefined;
  if (layout.parts.some((part) => part.layout === pane)) return layout;
  return layout.parts.map((part) => parentOf(part.layout, pane)).find(Boolean);
}

/** Where a new window goes: after that of the tab before. */
function after(mirror: Mirror, state: SessionState, { window, tab }: Location): string {
  const earlier = window.tabs
    .slice(0, window.tabs.indexOf(tab))
    .map(({ id }) => mirror.agreed.get(id)?.window);
  const previous =
    earlier.findLast((id) => state.windows.some((each) => each.id === id)) ?? state.windows.at(-1)?.id;
  return previous === undefined ? '' : `-a -t ${windowTarget(previous)}`;
}

function create(mirror: Mirror, state: SessionState, place: Location, holder: number | undefined): Request {
  const { tab } = place;
  const sources = panesOf(tab.layout).flatMap((id) => mirror.sourceOf(id) ?? []);
  const source = sources.find(({ bound }) => !bound);
  if (!source) return undefined;
  const exists = (other: TmuxPane | undefined): other is TmuxPane & { bound: object } =>
    other !== undefined &&
    mirror.paneFor(other.bound?.pane ?? -1) === other &&
    !!windowWith(state, other.bound?.pane);
  const { from, spec } = source.request;
  const origin = from === undefined ? undefined : mirror.sourceOf(from);
  const follows = exists(origin) && source.request.follows === true;
  const index = sources.indexOf(source);
  const parent = parentOf(tab.layout, source.id);
  const nearest = [origin, ...sources.slice(0, index).reverse(), ...sources.slice(index)];
  const beside = nearest.filter((other) => other && sources.includes(other)).find(exists);

  async function make(pane: TmuxPane): Promise<void> {
    const words = `${NEW_IDS} ${startWords(mirror.app, pane, state, follows)}`;
    const here = follows ? paneTarget(origin.bound.pane) : '';
    const choose = follows ? [`select-window -t ${here}`, `select-pane -t ${here}`] : [];
    let made: string;
    if (beside) {
      const flags = `${parent?.axis === 'row' ? '-h' : '-v'}${sources.indexOf(beside) > index ? 'b' : ''}`;
      const target = paneTarget(beside.bound.pane);
      const split = `split-window ${flags} -t ${target} ${words}`;
      // A tab that is made anew may have halved one pane too often.
      made = await mirror.link
        .call('run', [...choose, split])
        .catch(() => mirror.link.call('run', [`select-layout -t ${target} tiled`, split]));
    } else {
      const where = holder === undefined ? after(mirror, state, place) : `-k -t ${windowTarget(holder)}`;
      made = await mirror.link.call('run', [...choose, `new-window ${where} ${words}`]);
    }
    const [window, id] = [idIn(made.split(' ')[0], '@'), idIn(made.split(' ')[1], '%')];
    if (!mirror.group.panes.has(pane)) return mirror.closing(id, `kill-pane -t ${paneTarget(id)}`);
    mirror.bind(pane, id);
    pane.request = { spec: { place: spec.place, profile: spec.profile } };
    // A name that a host gave is not sent back to it.
    const name = mirror.group.isLocal ? undefined : tab.name;
    const before = beside ? mirror.agreed.get(tab.id)?.tab : { ...tab, name };
    mirror.agreed.set(tab.id, { window, tab: { ...(before ?? tab), layout: pane.id, focusOrder: [] } });
    mirror.front.clear();
    if (!beside) mirror.order = undefined;
  }

  return make(source).catch((error: unknown) => {
    const { app, link } = mirror;
    if (link.hasEnded) return;
    const pane = app.panes.get(source.id);
    mirror.group.panes.delete(source);
    source.disconnect(messageOf(error));
    if (!beside) return pane && app.changePane(pane, { tmux: undefined, failure: messageOf(error) });
    app.update(removePane(app.workspace, source.id));
    throw error;
  });
}

/** A pane has been moved to a tab of its own. */
function breakOut(mirror: Mirror, state: SessionState, place: Location): Request {
  const { tab } = place;
  const source = mirror.sourceOf(focusedPane(tab));
  const pane = source?.bound?.pane ?? -1;
  const window = windowWith(state, pane);
  if (mirror.agreed.has(tab.id) || !window || !source || mirror.justClaimed.has(source)) return undefined;
  if (mirror.paneFor(pane) !== source) return undefined;
  mirror.agreed.set(tab.id, { window: -1, tab });
  mirror.order = undefined;
  const command = `break-pane -s ${paneTarget(pane)} ${after(mirror, state, place)} ${NEW_IDS}`;
  return mirror.link
    .call('run', [command])
    .then((made) => mirror.agreed.set(tab.id, { window: idIn(made.split(' ')[0], '@'), tab }));
}

function arrange(mirror: Mirror, state: SessionState, tab: Tab): Request {
  const agreed = mirror.agreed.get(tab.id);
  const window = state.windows.find(({ id }) => id === agreed?.window);
  if (!agreed || !window || agreed.tab === tab) return undefined;
  const before = agreed.tab;
  agreed.tab = tab;
  const target = windowTarget(window.id);
  const commands: string[] = [];
  if (tab.name !== before.name) {
    commands.push(
      tab.name === undefined
        ? `set-option -w -t ${target} automatic-rename on`
        : `rename-window -t ${target} -- ${quotedLiteral(tab.name)}`,
    );
  }
  const layout = mirror.inTmuxIds(tab.layout);
  const [wanted, present] = [panesOf(layout), window.panes.map(({ id }) => id)];
  let { zoomed } = window;
  let isRearranged = false;
  // Where another client has added or closed a pane meanwhile, its layout stands.
  if (tab.layout !== before.layout && String(wanted.toSorted()) === String(present.toSorted())) {
    const text = formatLayout(toCells(layout, window.layout, mirror.stageOf(window.id)));
    isRearranged =
      text !== formatLayout(window.layout) ||
      String(wanted) !== String(leavesOf(window.layout).map(({ pane }) => pane));
    if (isRearranged) {
      for (const [a, b] of swapsBetween(present, wanted))
        commands.push(`swap-pane -d -s ${paneTarget(a)} -t ${paneTarget(b)}`);
      commands.push(`select-layout -t ${target} '${text}'`);
      zoomed = false;
    }
  }
  const focus = mirror.sourceOf(focusedPane(tab))?.bound?.pane ?? -1;
  const isRefocused =
    focusedPane(tab) !== focusedPane(before) || Boolean(tab.zoomed) !== Boolean(before.zoomed);
  if ((isRefocused || isRearranged) && present.includes(focus)) {
    commands.push(`select-pane -Z -t ${paneTarget(focus)}`);
    if (zoomed !== Boolean(tab.zoomed)) commands.push(`resize-pane -Z -t ${paneTarget(focus)}`);
  }
  return commands.length > 0 ? mirror.link.call('run', commands) : undefined;
}

function reorder(mirror: Mirror, { windows }: SessionState, tabs: Location[]): Request {
  const order = tabs.map(({ tab }) => tab.id);
  const before = mirror.order;
  mirror.order = order;
  const kept = order.filter((id) => before?.includes(id));
  if (before && String(kept) === String(before.filter((id) => order.includes(id)))) return undefined;
  const ids = windows.map(({ id }) => id);
  const swaps = [...new Set(tabs.map(({ window }) => window))].flatMap((window) => {
    const wanted = window.tabs
      .flatMap(({ id }) => mirror.agreed.get(id)?.window ?? [])
      .filter((id) => ids.includes(id));
    return swapsBetween(
      ids.filter((id) => wanted.includes(id)),
      wanted,
    );
  });
  if (swaps.length === 0) return undefined;
  // Swapping changes tmux's current window.
  mirror.front.clear();
  return mirror.link.call(
    'run',
    swaps.map(([a, b]) => `swap-window -d -s ${windowTarget(a)} -t ${windowTarget(b)}`),
  );
}

function select(mirror: Mirror, tabs: Location[]): Request {
  const front = tabs.filter(({ window, tab }) => window.activeTab === tab.id);
  const risen = front.filter(({ tab }) => !mirror.front.has(tab.id));
  mirror.front = new Set(front.map(({ tab }) => tab.id));
  const chosen = risen.find(({ window }) => window.id === mirror.app.frontWindow?.id) ?? risen.at(-1);
  const window = chosen && mirror.agreed.get(chosen.tab.id)?.window;
  if (window === undefined) return undefined;
  mirror.activeWindow = window;
  // The window may have closed meanwhile.
  return mirror.link.call('run', [`select-window -t ${windowTarget(window)}`]).catch(() => undefined);
}
