import { join } from 'node:path';
import { app as electron, Menu, nativeImage, Tray } from 'electron';
import { throttled } from '../../../time/throttle.js';
import { activeTab, focusedPane, panesOfWindow, tabTitle } from '../../../workspace/workspace.js';
import type { App } from '../../app.js';
import { Closer } from '../closing/closing.js';
import { detachedWindows, reattach } from './detaching.js';
import { describeDetached, type DetachedWindow, indicatorMenu } from './indicator-menu.js';

const TRAY_ICON_PIXELS = 32;
/** A program may change its title without end, and a new menu closes the open one. */
const REFRESH_MS = 1000;

/** Says that panes are running without a window: in the Dock on macOS, and elsewhere in the tray. */
export class DetachedIndicator {
  readonly refresh = throttled(REFRESH_MS, () => this.show());
  private tray: Tray | undefined;
  private shown = '';

  constructor(private readonly app: App) {
    // Windows would leave the icon until the pointer passes over it.
    app.on('quitting', () => this.removeTray());
  }

  private show(): void {
    const { app } = this;
    const models = detachedWindows(app);
    const windows = models.map((model): DetachedWindow => ({
      title: tabTitle(activeTab(model), (id) => app.panes.get(id)?.state.title),
      panes: panesOfWindow(model).length,
      show: () => app.reveal(focusedPane(activeTab(model))),
    }));
    const shown = JSON.stringify([windows, models.map((model) => focusedPane(activeTab(model)))]);
    if (shown === this.shown || app.quitting) return;
    this.shown = shown;
    const end = (): void => void app.part(Closer).close({ scope: 'detached', by: 'user' }, undefined);
    const items = windows.length > 0 ? indicatorMenu(windows, end) : [];
    if (electron.dock) {
      electron.dock.setBadge(String(models.flatMap(panesOfWindow).length || ''));
      app.emit('dock-items', items);
    } else if (windows.length === 0) this.removeTray();
    else {
      this.tray ??= this.makeTray();
      this.tray.setToolTip(describeDetached(windows));
      this.tray.setContextMenu(Menu.buildFromTemplate(items));
    }
  }

  private makeTray(): Tray {
    const icon = nativeImage.createFromPath(join(electron.getAppPath(), 'assets', 'icon.png'));
    return new Tray(icon.resize({ width: TRAY_ICON_PIXELS })).on('click', () => reattach(this.app));
  }

  private removeTray(): void {
    this.tray?.destroy();
    this.tray = undefined;
  }
}
