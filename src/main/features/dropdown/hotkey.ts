import { app as electron, globalShortcut } from 'electron';
import manifest from '../../../../package.json' with { type: 'json' };
import { parseHotkey } from '../../../config/keys/accelerator.js';
import { attempt } from '../../../config/loading/problem.js';
import type { App } from '../../app.js';
import { addSwitches, currentDisplay } from '../../switches.js';
import { hasDesktopEntry } from './desktop-entry.js';

/** Keeps `dropdown.hotkey` registered with the system. The result tells whether one is. */
export function followHotkey(app: App, pressed: () => void): () => boolean {
  let wanted: string | undefined;
  let registered: string | undefined;

  function tell(message: string): void {
    if (app.frontWindow?.connected) app.frontWindow.toast(message);
    else app.once('window-connected', (window) => window.toast(message));
  }

  /** Wayland's portal refuses an app whose desktop file it cannot find, and Electron does not pass that on. */
  async function checkPortal(hotkey: string): Promise<void> {
    const { desktopName } = manifest;
    if (await hasDesktopEntry(desktopName, process.env)) return;
    tell(
      `The desktop may withhold the hotkey ${hotkey} until ${desktopName} is installed. Or bind the key there to "candela --dropdown".`,
    );
  }

  function follow(): void {
    const { hotkey } = app.loaded.config.dropdown;
    if (hotkey === wanted || !electron.isReady()) return;
    wanted = hotkey;
    if (registered) globalShortcut.unregister(registered);
    // The config's banner says what is wrong with a name.
    const accelerator =
      hotkey &&
      attempt(
        () => undefined,
        {},
        () => parseHotkey(hotkey),
      );
    registered = accelerator && globalShortcut.register(accelerator, pressed) ? accelerator : undefined;
    if (!accelerator) return;
    if (!registered)
      tell(
        `The desktop does not give Candela the hotkey ${hotkey}. Choose another, or bind it there to "candela --dropdown".`,
      );
    else if (process.platform === 'linux' && currentDisplay() === 'wayland') void checkPortal(hotkey);
  }

  if (process.platform === 'linux' && app.loaded.config.dropdown.hotkey)
    addSwitches([['enable-features', 'GlobalShortcutsPortal']]);
  app.on('ready', follow).on('settings', follow);
  return () => registered !== undefined;
}
