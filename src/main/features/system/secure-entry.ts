import type { App as Electron, BrowserWindow } from 'electron';
import type { App } from '../../app.js';

/**
 * Secure Keyboard Entry on macOS. It stops every app's event taps, whichever has the keys, so it is in force only
 * while Candela is in front or one of its windows has the keys. The function returned tells whether the user has it on.
 */
export function secureEntry(
  app: App,
  electron: Electron,
  platform: string,
  onToggle: () => void,
): () => boolean {
  let configured = app.loaded.config.keyboard.secure_entry;
  let isOn = configured;
  let isInFront = false;
  /** The drop-down is a panel, which takes the keys without bringing the app to the front. */
  let focused: BrowserWindow | undefined;

  function apply(): void {
    const enabled = isOn && (isInFront || focused !== undefined) && !app.quitting;
    if (enabled !== electron.isSecureKeyboardEntryEnabled()) electron.setSecureKeyboardEntryEnabled(enabled);
  }

  app.actions.handleAnywhere({
    toggle_secure_keyboard_entry(target) {
      if (platform !== 'darwin') throw new Error('Only macOS has Secure Keyboard Entry.');
      isOn = !isOn;
      apply();
      onToggle();
      target?.window.toast(`Secure Keyboard Entry is ${isOn ? 'on' : 'off'}.`);
    },
  });

  if (platform === 'darwin') {
    const moved = (toFront: boolean) => (): void => {
      isInFront = toFront;
      apply();
    };
    electron.on('did-become-active', moved(true)).on('did-resign-active', moved(false));
    app.on('window-opened', ({ browser }) => {
      const left = (): void => {
        if (focused === browser) focused = undefined;
        apply();
      };
      browser.on('blur', left).on('closed', left);
      browser.on('focus', () => {
        focused = browser;
        apply();
      });
    });
    app.on('quitting', apply).on('settings', () => {
      // A change to any other setting leaves the user's choice alone.
      if (configured === app.loaded.config.keyboard.secure_entry) return;
      isOn = configured = !configured;
      apply();
    });
  }
  return () => isOn;
}
