// Random edits. Each takes the numbers with which it chooses, so that a failing run can be shrunk.
import fc from 'fast-check';
import { toCells } from '../../../src/tmux/layout.js';
import type { Arrange, Request } from '../../../src/tmux/reconcile/types.js';
import { equalize, panesOf, placeDivider, swapPanes } from '../../../src/workspace/layout.js';
import {
  addTab,
  changeTab,
  focusPane,
  locatePane,
  moveBeside,
  movePaneToNewTab,
  moveTab,
  type Tab,
} from '../../../src/workspace/workspace.js';
import { CELLS, type ModelTmux, paneIds, splitsOf } from './model.js';
import type { World } from './world.js';

export type Choice = [number, number, number];
export const choices = fc.tuple(fc.nat(99), fc.nat(99), fc.nat(99));

const pick = <T>(list: readonly T[], n: number) => list[n % list.length];
const direction = (n: number) => pick(['left', 'right', 'up', 'down'] as const, n);
const beside = (pane: number, n: number) => ({
  pane,
  axis: pick(['row', 'column'] as const, n),
  isBefore: n % 4 > 1,
  retile: false,
});
const NO_TAB: Tab = { id: -1, layout: -1, focusOrder: [-1] };
const THEIRS = { pane: -1, tab: -1, name: undefined };

function arranging(tmux: ModelTmux, n: number, change: (panes: number[]) => Partial<Arrange>): Request {
  const window = pick(tmux.windows, n);
  return {
    type: 'arrange',
    tab: NO_TAB,
    window: window.id,
    swaps: [],
    resizes: [],
    ...change(paneIds(window)),
  };
}

/** What another client asks of tmux. */
export const THEIR_EDITS = {
  newWindow: (tmux, [a, b]) => ({
    ...THEIRS,
    type: 'make',
    mark: 'theirs',
    where: { window: pick(tmux.windows, a).id, isBefore: b < 30 },
  }),
  split: (tmux, [a, b, c]) => ({
    ...THEIRS,
    type: 'make',
    mark: 'theirs',
    where: beside(pick(tmux.panes, a), b),
    follows: c < 30 ? pick(tmux.panes, c) : undefined,
  }),
  kill: (tmux, [a]) => ({ type: 'kill', panes: tmux.panes.length > 1 ? [pick(tmux.panes, a)] : [] }),
  join: (tmux, [a, b, c]) => ({
    ...THEIRS,
    type: 'move',
    source: pick(tmux.panes, a),
    where: beside(pick(tmux.panes, b), c),
  }),
  break: (tmux, [a, b]) => ({
    ...THEIRS,
    type: 'move',
    source: pick(tmux.panes, a),
    where: { window: pick(tmux.windows, b).id },
  }),
  withhold: (tmux, [a]) => ({
    type: 'withhold',
    pane: pick(tmux.panes, a),
    window: tmux.windowWith(pick(tmux.panes, a)).id,
  }),
  swap: (tmux, [a, b]) => {
    const pair = [pick(tmux.panes, a), pick(tmux.panes, b)] as const;
    return arranging(tmux, 0, () => ({ swaps: pair[0] === pair[1] ? [] : [pair] }));
  },
  layOut: (tmux, [a]) => {
    const window = pick(tmux.windows, a);
    return arranging(tmux, a, () => ({ layout: toCells(equalize(splitsOf(window)), window.layout, CELLS) }));
  },
  rename: (tmux, [a, b]) =>
    arranging(tmux, a, () => ({ rename: { name: b < 30 ? undefined : `theirs ${b}` } })),
  focus: (tmux, [a, b, c]) =>
    arranging(tmux, a, (panes) => ({ focus: { pane: pick(panes, b), togglesZoom: c < 50 } })),
  reorder: ({ windows }, [a, b]) => {
    const pair = [pick(windows, a).id, pick(windows, b).id] as const;
    return { type: 'reorder', order: [], swaps: pair[0] === pair[1] ? [] : [pair] };
  },
  select: (tmux, [a]) => ({ type: 'select', window: pick(tmux.windows, a).id, front: [] }),
} satisfies Record<string, (tmux: ModelTmux, choice: Choice) => Request>;

const withheld = (world: World) => [...world.panes.keys()].filter((id) => !world.shown.includes(id));

function changing(change: (tab: Tab, choice: Choice) => Partial<Tab>) {
  return (world: World, choice: Choice) => {
    const tab = pick(world.tabs, choice[0]);
    world.workspace = changeTab(world.workspace, tab.id, change(tab, choice));
  };
}

/** What the user does. Each needs a pane to be shown, and leaves one. */
export const OUR_EDITS = {
  newTab: (world) => void world.newTab(),
  split: (world, [a, b]) => void world.split(pick(world.shown, a), direction(b)),
  close: (world, [a]) =>
    void (world.shown.length > 1 && world.release(pick([...world.panes.keys()], a), 'end')),
  leaveRunning: (world, [a]) => void (world.shown.length > 1 && world.release(pick(world.shown, a), 'leave')),
  withhold: (world, [a]) => void (world.shown.length > 1 && world.withhold(pick(world.shown, a))),
  withholdTab: (world, [a]) => {
    if (world.tabs.length > 1) for (const id of pick(world.tabs, a).focusOrder) world.withhold(id);
  },
  undo: (world, [a, b, c]) => {
    const [id, target] = [pick(withheld(world), a), pick(world.shown, b)];
    if (id === undefined) return;
    world.workspace = addTab(
      world.workspace,
      { layout: id, name: 'back' },
      { window: world.workspace.windows[0].id },
    );
    if (c < 60) world.workspace = moveBeside(world.workspace, id, target, direction(c));
  },
  move: (world, [a, b, c]) => {
    world.workspace = moveBeside(world.workspace, pick(world.shown, a), pick(world.shown, b), direction(c));
  },
  moveToNewTab: (world, [a]) =>
    void (world.workspace = movePaneToNewTab(world.workspace, pick(world.shown, a))),
  moveTab: (world, [a, b, c]) => {
    const window = c < 20 ? undefined : pick(world.workspace.windows, c).id;
    world.workspace = moveTab(world.workspace, pick(world.tabs, a).id, { window, index: b % 4 });
  },
  focus: (world, [a]) => {
    const id = pick(world.shown, a);
    if (locatePane(world.workspace, id)) world.workspace = focusPane(world.workspace, id);
  },
  swap: changing(({ layout }, [, b, c]) => ({
    layout: swapPanes(layout, pick(panesOf(layout), b), pick(panesOf(layout), c)),
  })),
  drag: changing(({ layout }, [, b]) => ({ layout: placeDivider(layout, [0], 0.3 + b / 250) })),
  zoom: changing(({ zoomed, focusOrder }) => ({ zoomed: !zoomed && focusOrder.length > 1 })),
  rename: changing((_, [, b]) => ({ name: b < 30 ? undefined : `ours ${b}` })),
} satisfies Record<string, (world: World, choice: Choice) => void>;

export const namesOf = <T extends object>(table: T) =>
  fc.constantFrom(...(Object.keys(table) as (keyof T)[]));
