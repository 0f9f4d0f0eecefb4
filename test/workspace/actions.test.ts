import type { MenuItemConstructorOptions } from 'electron';
import { expect, test } from 'vitest';
import { buildKeymap } from '../../src/config/keys/keymap.js';
import { configSchema, defaultConfig } from '../../src/config/schema.js';
import { greyOutActions, macMenus } from '../../src/main/features/system/menu-template.js';
import { ACTION_GROUPS, ACTIONS, parseActionCall } from '../../src/workspace/actions.js';

test('no two groups define the same action', () => {
  expect(ACTION_GROUPS.flatMap(({ actions }) => Object.keys(actions))).toEqual([...ACTIONS.keys()]);
});

test.each(['darwin', 'linux', 'win32'])(
  'default keys on %s are distinct, and leave the shell its own',
  (platform) => {
    const chords = buildKeymap(defaultConfig(), platform).map(({ keys }) => keys.join(' '));
    expect(chords.filter((chord, index) => chords.indexOf(chord) !== index)).toEqual([]);
    expect(chords.filter((chord) => /^(ctrl|alt)\+[a-z]$/.test(chord))).toEqual([]);
  },
);

test('arguments come in order or by name', () => {
  expect(parseActionCall('goto_tab', ['3']).args).toEqual({ number: 3 });
  expect(parseActionCall('new_tab', { cwd: '/tmp' }).args).toEqual({ cwd: '/tmp' });
});

test.each([
  ['constructor', [], 'There is no action "constructor".'],
  ['goto_tab', [], 'goto_tab needs a value for "number".'],
  ['goto_tab', ['1.5'], 'goto_tab needs a whole number for "number".'],
  ['color_tab', ['mauve'], 'color_tab needs one of none, red,'],
  ['next_tab', ['x'], 'next_tab takes no arguments, but got "x".'],
])('%s with %j is refused', (action, args, message) => {
  expect(() => parseActionCall(action, args)).toThrow(message);
});

test('the macOS menus take no key that types a character', () => {
  const keys = { 'alt+d': 'split_down', '`': 'new_tab', 'alt+up': 'split_right' };
  const { bar } = macMenus(buildKeymap(configSchema.parse({ keys }), 'darwin'), () => {});
  const items = bar.flatMap(({ submenu }) => submenu as MenuItemConstructorOptions[]);
  const accelerators = Object.values(keys).map((id) => items.find((each) => each.id === id)!.accelerator);
  expect(accelerators).toEqual([undefined, undefined, 'alt+up']);
});

test('the macOS menus run actions, and show the keys in force', () => {
  const config = configSchema.parse({ keys: { 'cmd+e': 'split_down', 'ctrl+a c': 'new_tab' } });
  const chosen: string[] = [];
  const { bar, dock } = macMenus(buildKeymap(config, 'darwin'), (action) => chosen.push(action));
  const items = bar.flatMap(({ submenu }) => submenu as MenuItemConstructorOptions[]);
  const item = (id: string) => items.find((each) => each.id === id)!;

  expect(bar.map(({ label, role }) => label ?? role).join(' ')).toBe(
    'Candela Shell Edit View windowMenu help',
  );
  expect(['quit', 'split_down', 'scroll_page_up', 'new_tab'].map((id) => item(id).accelerator)).toEqual([
    'cmd+q',
    'cmd+e',
    'cmd+pageup',
    undefined,
  ]);
  expect(item('send_text')).toBeUndefined();
  for (const { click } of [item('paste'), ...dock]) (click as () => void)();
  expect(chosen).toEqual(['paste', 'new_window', 'new_tab']);
});

test.each([true, false])('the application menu shows Secure Keyboard Entry with checked = %s', (checked) => {
  const { bar } = macMenus(buildKeymap(defaultConfig(), 'darwin'), () => {}, {
    toggle_secure_keyboard_entry: checked,
  });
  const boxes = (bar[0].submenu as MenuItemConstructorOptions[]).filter(({ type }) => type === 'checkbox');
  expect(boxes).toMatchObject([{ label: 'Secure Keyboard Entry', checked }]);
});

test('the menu bar greys out what has nothing to act on, and leaves the system its own items', () => {
  const items = [{ id: 'next_tab' }, { id: 'new_tab' }, { role: 'hide' }];
  greyOutActions({ items: [{ submenu: { items } }] } as never, (action) => action === 'new_tab');
  expect(items).toEqual([
    { id: 'next_tab', enabled: false },
    { id: 'new_tab', enabled: true },
    { role: 'hide' },
  ]);
});
