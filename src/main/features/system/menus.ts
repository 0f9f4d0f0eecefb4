import { app as electron, Menu, type MenuItemConstructorOptions } from 'electron';
import * as z from 'zod';
import { throttled } from '../../../time/throttle.js';
import type { App } from '../../app.js';
import { greyOutActions, macMenus } from './menu-template.js';
import { secureEntry } from './secure-entry.js';

const GREYING_MS = 200;

/** The native menus: the menu bar and Dock on macOS, and the context menu of text fields. */
export function menus(app: App): void {
  // Electron's default menu costs launch time, and its keys belong to the shell.
  Menu.setApplicationMenu(null);

  const isSecure = secureEntry(app, electron, process.platform, build);
  const switches = (): Record<string, boolean> => ({ toggle_secure_keyboard_entry: isSecure() });

  let dockItems: MenuItemConstructorOptions[] = [];

  function choose(action: string): void {
    const window = app.frontWindow;
    // What it does in a hidden drop-down should be seen.
    if (window?.isHidden && !['toggle_dropdown', 'new_window', 'quit'].includes(action)) window.raise();
    // Only the page knows whether Copy is meant for a terminal or for a text field.
    // A click has already changed a check mark, so its action cannot be left to a page that may drop it.
    if (window?.drawing && !(action in switches())) window.send('menuAction', action);
    // With no window, most actions have nothing to act on.
    else app.actions.run({ action }).catch((error) => window && app.log.error(`the menu's ${action}`, error));
  }

  function build(): void {
    if (!electron.isReady()) return;
    const { bar, dock } = macMenus(app.settings.keymap, choose, switches());
    Menu.setApplicationMenu(Menu.buildFromTemplate(bar));
    electron.dock?.setMenu(Menu.buildFromTemplate([...dockItems, ...dock]));
    greyOut();
  }

  function greyOut(): void {
    const menu = electron.isReady() && Menu.getApplicationMenu();
    if (menu) greyOutActions(menu, (action) => app.actions.isOffered({ action }, app.focused()));
  }
  const greyOutSoon = throttled(GREYING_MS, greyOut);
  if (process.platform === 'darwin')
    app.on('workspace', greyOutSoon).on('focus', greyOutSoon).on('pane-changed', greyOutSoon);

  app.on('dock-items', (items) => {
    dockItems = items;
    build();
  });
  if (process.platform === 'darwin') app.on('ready', build).on('settings', build);

  app.messages.handle('editText', z.tuple([z.enum(['copy', 'paste', 'selectAll'])]), ({ browser }, command) =>
    browser.webContents[command](),
  );
  app.on('window-opened', ({ browser }) =>
    browser.webContents.on('context-menu', (_event, { isEditable }) => {
      const roles = ['cut', 'copy', 'paste', 'selectAll'] as const;
      if (isEditable) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window: browser });
    }),
  );
}
