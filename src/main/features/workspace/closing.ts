import type { Answer } from '../../../protocol/window.js';
import { LOCAL } from '../../../protocol/place.js';
import type { PaneId } from '../../../workspace/layout.js';
import {
  locateTab,
  panesOfWindow,
  removePane,
  setDetached,
  type TabPlace,
} from '../../../workspace/workspace.js';
import { type AppPane, foregroundOf } from '../../app-pane.js';
import type { AppWindow } from '../../windows/app-window.js';
import type { App, Target } from '../../app.js';
import { openTab, type PaneRequest, type TabRequest } from '../../open-pane.js';
import { tmuxOf } from '../../tmux/tmux-pane.js';
import { paths } from '../../paths.js';

const REMEMBERED_TABS = 50;

/** Closes panes, tabs and windows, asking first when work would be lost, and reopens tabs. */
export function closing(app: App): void {
  const asking = new WeakSet<AppWindow>();

  async function lossOf(pane: AppPane | undefined): Promise<string[]> {
    if (pane?.closeWarning) return [pane.closeWarning];
    if (pane?.state.uploading) return [`An upload is not finished.`];
    if (pane?.state.disconnected) return [];
    const running = pane && app.loaded.config.window.confirm_close && (await foregroundOf(pane));
    return running && !running.isShell ? [`${running.name} is still running.`] : [];
  }

  async function askToClose(
    window: AppWindow | undefined,
    panes: readonly PaneId[],
    accept: string,
    alternative?: string,
  ): Promise<Answer> {
    // A window with no page cannot ask, and must still close.
    if (!window?.drawing) return 'accept';
    if (asking.has(window)) return undefined;
    // A tmux session whose tabs all go at once is detached.
    const outlives = (id: PaneId): boolean | undefined =>
      (accept === 'Quit' || accept === 'Close Window') && tmuxOf(app.panes.get(id))?.isWhollyAmong(panes);
    const losses = await app.input.hold(window, () =>
      Promise.all(panes.filter((id) => !outlives(id)).map((id) => lossOf(app.panes.get(id)))),
    );
    const message = [...new Set(losses.flat())].join('\n');
    if (!message) return 'accept';
    asking.add(window);
    window.raise();
    return window
      .choose({ title: `${accept}?`, message, accept, alternative })
      .finally(() => asking.delete(window));
  }

  async function close(window: AppWindow, panes: readonly PaneId[], accept: string): Promise<void> {
    const model = app.workspace.windows.find(({ id }) => id === window.id);
    // The last tab or pane takes its window along.
    const isWhole = model !== undefined && panesOfWindow(model).length === panes.length;
    const mayKeep = isWhole && panes.some((id) => app.panes.get(id)?.terminal);
    const answer = await askToClose(window, panes, accept, mayKeep ? 'Keep Running' : undefined);
    if (answer === 'alternative') app.update(setDetached(app.workspace, window.id, true));
    if (answer !== 'accept') return;
    const rest = panes.reduce(removePane, app.workspace);
    // Closing the last window is quitting, which keeps the workspace whole for the next start.
    const quits = rest.windows.length === 0 && process.platform !== 'darwin' && accept === 'Close Window';
    if (quits) return app.quit();
    if (accept === 'Close Window') for (const id of panes) app.leaving.add(id);
    app.update(rest);
  }

  const others = ({ model, tab }: Target): PaneId[] =>
    model.tabs.flatMap((each) => (each === tab ? [] : each.focusOrder));
  const toRight = ({ model, tab }: Target): PaneId[] =>
    model.tabs.slice(model.tabs.indexOf(tab) + 1).flatMap(({ focusOrder }) => focusOrder);
  app.actions.applyWhen({
    close_other_tabs: (target) => others(target).length > 0,
    close_tabs_to_right: (target) => toRight(target).length > 0,
  });
  app.actions.handle({
    close_other_tabs: (target) => close(target.window, others(target), 'Close Tabs'),
    close_tabs_to_right: (target) => close(target.window, toRight(target), 'Close Tabs'),
    close_pane: ({ window, pane }) => close(window, [pane.id], 'Close Pane'),
    close_tab: ({ window, tab }) => close(window, tab.focusOrder, 'Close Tab'),
    close_window: ({ window, model }) => close(window, panesOfWindow(model), 'Close Window'),
  });
  app.actions.handleAnywhere({
    async quit(target) {
      if ((await askToClose(target?.window, [...app.panes.keys()], 'Quit')) === 'accept') void app.quit();
    },
  });
  app.on('window-opened', (window) =>
    window.browser.on('close', (event) => {
      if (app.quitting) return;
      event.preventDefault();
      void app.actions.run({ action: 'close_window' }, app.focused(window)?.pane.id);
    }),
  );
}

/** Remembers each tab that closes, however it does. */
export function reopening(app: App): void {
  const closed: { tab: TabRequest; place: TabPlace }[] = [];
  const justClosed = new Map<PaneId, PaneRequest>();

  app.on('pane-closed', ({ id, spec, state: { content, title } }) =>
    justClosed.set(id, content ? { content, title } : { ...spec }),
  );
  app.on('workspace', (previous) => {
    for (const window of justClosed.size > 0 ? previous.windows : []) {
      window.tabs.forEach(({ id, layout, focusOrder, name, color }, index) => {
        if (locateTab(app.workspace, id)) return;
        const tab = { layout, focusOrder, name, color, panes: Object.fromEntries(justClosed) };
        closed.push({ tab, place: { window: window.id, index } });
      });
    }
    justClosed.clear();
    closed.splice(0, closed.length - REMEMBERED_TABS);
  });

  app.actions.applyWhen({ reopen_tab: () => closed.length > 0 });
  app.actions.handleAnywhere({
    reopen_tab(target) {
      const last = closed.pop();
      if (!last) throw new Error('No tab has been closed.');
      return app.input.hold(target?.window, async () => {
        for (const pane of Object.values(last.tab.panes))
          if (pane.place === LOCAL && pane.cwd && (await paths.kindOf(pane.cwd)) !== 'directory')
            Object.assign(pane, { cwd: undefined });
        const window = target?.model.id;
        openTab(app, last.tab, last.place.window === window ? last.place : { window });
      });
    },
  });
}
