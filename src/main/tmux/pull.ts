// Makes the tabs what tmux reports.
import type { SessionState, TmuxWindow } from '../../tmux/state.js';
import { mapPanes, type PaneId, panesOf } from '../../workspace/layout.js';
import {
  activateTab,
  addTab,
  changeTab,
  locateTab,
  removeTab,
  type TabId,
  type TabPlace,
  type Workspace,
} from '../../workspace/workspace.js';
import { install, likeOf, type PaneRequest } from '../open-pane.js';
import type { Mirror } from './mirror.js';
import { placeOfGroup, TmuxPane } from './tmux-pane.js';

/** Beside the tab of the nearest window before it, or else after it. */
function placeFor(workspace: Workspace, home: number | undefined, before: TabId[], after: TabId[]): TabPlace {
  const near = locateTab(workspace, before.at(-1) ?? after.at(0) ?? -1);
  if (!near) return { window: home };
  const index = near.window.tabs.indexOf(near.tab) + (before.length > 0 ? 1 : 0);
  return { window: near.window.id, index, background: true };
}

/** Puts these tabs in this order, within the places that they have in each window. */
function inOrder(workspace: Workspace, order: TabId[]): Workspace {
  const windows = workspace.windows.map((window) => {
    const sorted = order.flatMap((id) => window.tabs.find((tab) => tab.id === id) ?? []);
    return {
      ...window,
      tabs: window.tabs.map((tab) => (order.includes(tab.id) ? (sorted.shift() ?? tab) : tab)),
    };
  });
  return { ...workspace, windows };
}

/** Returns whether windows are left to open: they come one at a time, so that keys get their turn. */
export function pull(mirror: Mirror, state: SessionState): boolean {
  const { app, group, agreed } = mirror;
  const previous = mirror.tabs();
  let { workspace } = app;
  const tabs = new Map<number, TabId>();
  for (const { tab } of previous) {
    const window = agreed.get(tab.id)?.window;
    if (window !== undefined && state.windows.some(({ id }) => id === window)) tabs.set(window, tab.id);
  }
  const added: [TmuxPane, number][] = [];
  const idFor = (pane: number): PaneId => {
    const known = mirror.paneFor(pane);
    if (known) return known.id;
    const [sibling] = group.panes;
    const source = new TmuxPane(app.newPaneId(), group, {
      spec: likeOf(app, { place: placeOfGroup(group), profile: sibling?.request.spec.profile }),
    });
    added.push([source, pane]);
    return source.id;
  };
  const tabsOf = (windows: TmuxWindow[]): TabId[] => windows.flatMap(({ id }) => tabs.get(id) ?? []);

  const missing = state.windows.filter(({ id }) => !tabs.has(id));
  const next = missing.find(({ id }) => id === state.activeWindow) ?? missing.at(0);
  const opens = (window: TmuxWindow): boolean =>
    window.panes.some(({ id }) => mirror.paneFor(id)) ||
    (window === next && (mirror.mayOpenAll || tabs.size === 0));
  for (const [index, window] of state.windows.entries()) {
    const id = tabs.get(window.id);
    if (id === undefined && !opens(window)) continue;
    const layout = mapPanes(mirror.splitsOf(window), idFor);
    const ids = panesOf(layout);
    const focus = ids[panesOf(mirror.splitsOf(window)).indexOf(window.activePane)] ?? ids[0];
    const recent = locateTab(workspace, id ?? -1)?.tab.focusOrder.filter((pane) => ids.includes(pane)) ?? [];
    const focusOrder = [...new Set([focus, ...recent, ...ids])];
    const content = { layout, focusOrder, zoomed: window.zoomed, name: window.name };
    if (id !== undefined) {
      workspace = changeTab(workspace, id, content);
      continue;
    }
    const [before, after] = [state.windows.slice(0, index), state.windows.slice(index)].map(tabsOf);
    tabs.set(window.id, workspace.nextTabId);
    workspace = addTab(workspace, content, placeFor(workspace, mirror.home, before, after));
  }
  const order = tabsOf(state.windows);
  for (const { tab } of previous) if (!order.includes(tab.id)) workspace = removeTab(workspace, tab.id);
  workspace = inOrder(workspace, order);

  const current = locateTab(workspace, tabs.get(state.activeWindow) ?? -1);
  if (current && state.activeWindow !== mirror.activeWindow) {
    // Another client's choice does not take the user from a tab that is not tmux's.
    if (order.includes(current.window.activeTab)) workspace = activateTab(workspace, current.tab.id);
    mirror.activeWindow = state.activeWindow;
  }

  if (JSON.stringify(workspace) !== JSON.stringify(app.workspace)) {
    // The group must not be empty in between.
    for (const [source] of added) group.panes.add(source);
    const requests = added.map(([source]): [PaneId, PaneRequest] => [
      source.id,
      { ...source.request.spec, source: () => source },
    ]);
    install(app, requests, workspace);
  }
  for (const [source, pane] of added) mirror.bind(source, pane);
  for (const { id, pid, cols, rows } of state.windows.flatMap(({ panes }) => panes)) {
    const source = mirror.paneFor(id);
    if (source) Object.assign(source, { grid: { cols, rows }, pid: group.isLocal ? pid : 0 });
  }

  agreed.clear();
  mirror.justClaimed.clear();
  for (const [window, id] of tabs) {
    const tab = locateTab(app.workspace, id)?.tab;
    if (tab) agreed.set(id, { window, tab });
  }
  const places = mirror.tabs();
  mirror.order = places.map(({ tab }) => tab.id);
  mirror.front = new Set(places.flatMap(({ window, tab }) => (window.activeTab === tab.id ? tab.id : [])));
  return mirror.mayOpenAll && tabs.size < state.windows.length;
}
