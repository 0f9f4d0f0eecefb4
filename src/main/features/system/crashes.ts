import { app as electron, dialog, type WebContents } from 'electron';
import * as z from 'zod';
import { recordFaultsWith } from '../../../platform/faults.js';
import { sendSignal } from '../../../platform/send-signal.js';
import type { AppWindow } from '../../windows/app-window.js';
import type { App } from '../../app.js';
import { CrashCount } from './crash-count.js';
import { withoutTakingFocus } from './unfocused.js';
import { throttled } from '../../../time/throttle.js';

const TOAST_INTERVAL_MS = 10_000;
/** Chromium has waited for a page already by the time that it calls it unresponsive. */
const HANG_MS = 5000;

/** On Linux, `forcefullyCrashRenderer` only asks the process, which may be past answering. */
function killRenderer(contents: WebContents): void {
  const pid = contents.isDestroyed() ? 0 : contents.getOSProcessId();
  sendSignal(pid, 'SIGKILL');
}

/** Rebuilds pages that crash or hang, and logs faults in place of Electron's dialog. */
export function crashes(app: App): void {
  const { log } = app;
  const tell = throttled(TOAST_INTERVAL_MS, () =>
    app.frontWindow?.toast(`Candela had an internal error, and goes on. See ${log.file}`),
  );
  for (const event of ['uncaughtException', 'unhandledRejection']) {
    process.on(event, (error: unknown) => {
      log.error(event, error);
      tell();
    });
  }
  recordFaultsWith((where, error) => log.error(where, error));
  const fault = z.object({ name: z.string(), message: z.string(), stack: z.string() });
  app.messages.handle('logFault', z.tuple([fault]), (_window, error) =>
    log.error('page', Object.assign(new Error(), error)),
  );
  electron.on('child-process-gone', (_event, { type, reason, exitCode }) => {
    if (reason !== 'clean-exit' && !app.quitting) log.note(`${type} process gone: ${reason} (${exitCode})`);
  });

  const reload = (window: AppWindow): void => {
    const { browser } = window;
    if (app.quitting || browser.isDestroyed()) return;
    // Loading over a crashed page activates its window, which would send keys to the wrong shell.
    const isDropdown = app.workspace.windows.some(({ id, dropdown }) => dropdown && id === window.id);
    withoutTakingFocus(browser, { platform: process.platform, isDropdown }, () => window.load());
  };

  // Windows share a renderer and crash together, so they share the question.
  let question: Promise<void> | undefined;
  async function ask(): Promise<void> {
    log.note('renderer keeps crashing: not reloaded');
    const { response } = await dialog.showMessageBox({
      type: 'error',
      title: 'Candela',
      message: "Candela's windows keep crashing.",
      detail: `Your programs are still running. Setting renderer = "canvas" may help. The log is ${log.file}`,
      buttons: ['Try Again', 'Quit'],
      cancelId: 0,
    });
    question = undefined;
    if (response === 1) void app.quit();
  }

  app.on('window-opened', (window) => {
    const contents = window.browser.webContents;
    const count = new CrashCount();
    let hang: NodeJS.Timeout | undefined;
    contents.on('render-process-gone', (_event, { reason, exitCode }) => {
      clearTimeout(hang);
      if (app.quitting) return;
      log.note(`renderer of window ${window.id} gone: ${reason} (${exitCode})`);
      // Chromium is still tearing the old page down.
      if (count.allowsReload(performance.now())) setImmediate(reload, window);
      else void (question ??= ask()).then(() => reload(window));
    });
    contents.on('unresponsive', () => {
      log.note(`renderer of window ${window.id} is not responding`);
      clearTimeout(hang);
      hang = setTimeout(() => killRenderer(contents), HANG_MS);
    });
    contents.on('responsive', () => clearTimeout(hang));
    contents.on('console-message', ({ message, sourceId, lineNumber }) => {
      // A page that fails as it loads cannot say so itself.
      if (!window.drawing && message.startsWith('Uncaught'))
        log.note(`uncaught in the page: at ${sourceId}:${lineNumber}`);
    });
  });
}
