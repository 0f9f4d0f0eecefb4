import { setImmediate as nextTurn } from 'node:timers/promises';
import { settlesWithin } from '../../../platform/deadline.js';
import type { AppWindow } from '../../windows/app-window.js';
import type { App } from '../../app.js';
import { connectToX11, isOnX11, x11IdOf } from '../../windows/x11.js';

const OPAQUE = 0xff000000;
/** A window waits no longer than this for its colour. */
const PATIENCE_MS = 300;

/**
 * The X server fills a window with its background until Chromium draws, as it opens and as it grows. Chromium
 * makes that the desktop theme's colour, usually near white, and Electron has no way to change it.
 */
export function x11Background(app: App): void {
  const report = (error: unknown): void => app.log.error('X11 background', error);

  async function recolor({ browser }: AppWindow): Promise<void> {
    if (!isOnX11()) return;
    const { client } = await connectToX11(report);
    if (browser.isDestroyed()) return;
    const { config, theme } = app.settings;
    const backgroundPixel = config.window.opacity < 1 ? 0 : OPAQUE + theme.background;
    client.ChangeWindowAttributes(x11IdOf(browser), { backgroundPixel });
    await client.sync();
  }

  // Connecting keeps main busy for some 15 ms, while the page's process starts.
  app.on('window-opened', (window) => {
    window.preparing = settlesWithin(nextTurn(window).then(recolor).catch(report), PATIENCE_MS);
  });
  app.on('settings', () => app.windows.forEach((window) => void recolor(window).catch(report)));
}
