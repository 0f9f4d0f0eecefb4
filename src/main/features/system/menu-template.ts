import type { Menu, MenuItemConstructorOptions as Item } from 'electron';
import { acceleratorOf } from '../../../config/keys/accelerator.js';
import type { Keymap } from '../../../config/keys/keymap.js';
import { shortcutFor } from '../../../config/keys/shortcut.js';
import type { MenuName } from '../../../workspace/action.js';
import { ACTION_GROUPS, ACTIONS, runsWithoutArguments } from '../../../workspace/actions.js';

const SEPARATOR: Item = { type: 'separator' };

/** The page leaves such a key uncancelled until it knows what it types, and so the menu would take it too. */
const TYPES_TEXT = /^(alt\+)?(shift\+)?(.|space|plus)$/;

/** A menu cannot show a sequence, or a key that Electron has no name for. */
function accelerator(keys: string[] | undefined): string | undefined {
  if (keys?.length !== 1 || TYPES_TEXT.test(keys[0])) return undefined;
  return acceleratorOf(keys[0])?.replace('super+', 'cmd+');
}

/** The macOS menu bar and Dock menu, from the action table. `switches` has the actions that show a check mark. */
export function macMenus(
  keymap: Keymap,
  choose: (action: string) => void,
  switches: Record<string, boolean> = {},
): { bar: Item[]; dock: Item[] } {
  const item = (action: string): Item => ({
    id: action,
    label: ACTIONS.get(action)?.title,
    accelerator: accelerator(shortcutFor(keymap, action)),
    click: () => choose(action),
    ...(action in switches && { type: 'checkbox', checked: switches[action] }),
  });
  /** Each group of the menu, after a separator. */
  const sections = (menu: MenuName): Item[] =>
    ACTION_GROUPS.filter((group) => group.menu === menu).flatMap(({ actions }) => [
      SEPARATOR,
      ...Object.keys(actions)
        .filter((name) => runsWithoutArguments(actions[name]))
        .map(item),
    ]);
  const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

  const application = [
    ...roles('about'),
    ...sections('Application'),
    SEPARATOR,
    ...roles('services'),
    SEPARATOR,
    ...roles('hide', 'hideOthers', 'unhide'),
    SEPARATOR,
    item('quit'),
  ];
  const bar: Item[] = [
    { label: 'Candela', submenu: application },
    { label: 'Shell', submenu: sections('Shell').slice(1) },
    { label: 'Edit', submenu: [...roles('undo', 'redo', 'cut'), ...sections('Edit')] },
    { label: 'View', submenu: sections('View').slice(1) },
    {
      role: 'windowMenu',
      submenu: [...roles('minimize', 'zoom'), ...sections('Window'), SEPARATOR, ...roles('front')],
    },
    { role: 'help', submenu: sections('Help').slice(1) },
  ];
  return { bar, dock: [item('new_window'), item('new_tab')] };
}

export function greyOutActions(menu: Pick<Menu, 'items'>, isOffered: (action: string) => boolean): void {
  for (const item of menu.items) {
    if (item.submenu) greyOutActions(item.submenu, isOffered);
    else if (ACTIONS.has(item.id)) item.enabled = isOffered(item.id);
  }
}
