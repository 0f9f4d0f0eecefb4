import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findForeignConfigs } from '../../../src/config/foreign/formats.js';
import { folder } from '../support.js';
import { migrated, plist } from './support.js';

const GHOSTTY = `config-file = more
config-file = ?absent
theme = light:paper,dark:Monokai Pro
font-family = "Fira Code"
font-family = Noto Sans Mono CJK JP
font-size = 12
font-feature = -calt, ss01
window-padding-x = 3,6
command = /bin/zsh -c 'exec tmux'
env = EDITOR=nvim
keybind = ctrl+a>bracket_left=goto_split:previous
keybind = performable:super+equal=text:\\x1b[A
keybind = ctrl+shift+t=unbind
keybind = ctrl+b=crash:main
custom-shader = wobble.glsl`;

const KITTY = `map kitty_mod+t new_tab_with_cwd
map f1 combine : next_tab : send_text all \\r
map ctrl+x launch --cwd=current
  \\ --location=hsplit
map ctrl+x>n next_tab
mouse_map ctrl+middle release grabbed,ungrabbed paste_from_selection
kitty_mod ctrl+alt
font_family family="FiraCode Retina"
bold_font Absent Mono
window_padding_width 3
globinclude *.theme
include kitty.conf`;

const FOOT = `font=Fira Code:pixelsize=15:fontfeatures=zero
shell=sh -c "a; b"
[colors-dark]
regular1=cc2233
alpha=0.9
[colors-light]
regular1=aa0000
[key-bindings]
font-increase=Control+plus Control+KP_Add
[text-bindings]
\\x1b[A=Mod4+k
[url]
launch=firefox`;

test('Ghostty', async () => {
  expect(
    await migrated({ config: GHOSTTY, more: 'font-size = 15', 'themes/paper': 'background = white' }),
  ).toEqual({
    version: 1,
    theme: { light: 'paper', dark: 'Monokai Pro' },
    themes: { paper: { background: '#ffffff' } },
    font: { family: 'Fira Code', fallback: ['Noto Sans Mono CJK JP'], size: 20, features: ['-calt', 'ss01'] },
    window: { padding: { left: 4, right: 8 } },
    shell: { program: '/bin/zsh', args: ['-c', 'exec tmux'], env: { EDITOR: 'nvim' } },
    keys: { 'ctrl+a [': 'previous_pane', 'super+=': { send: '\x1b[A' }, 'ctrl+shift+t': false },
    leftOut: [
      'config:14: keybind: Candela has no action like crash',
      'config:15: custom-shader: Candela has no such setting',
    ],
  });
  expect((await migrated({ config: 'font-size = 12' }, 'darwin')).font.size).toBe(12);
});

test('kitty', async () => {
  expect(await migrated({ 'kitty.conf': KITTY, 'a.theme': 'color1 #cc2233' })).toMatchObject({
    font: { family: 'Fira Code' },
    theme: 'My kitty',
    themes: { 'My kitty': { red: '#cc2233' } },
    window: { padding: 4 },
    keys: { 'ctrl+alt+t': 'new_tab', f1: ['next_tab', { send: '\r' }], 'ctrl+x n': 'next_tab' },
    mouse_bindings: { 'ctrl+middle': 'paste_selection' },
    leftOut: expect.arrayContaining([
      expect.stringMatching(/^kitty.conf:3: map: conflicts with "ctrl\+x n"/),
      'kitty.conf:9: bold_font: no font named "Absent Mono" is installed',
      'kitty.conf:12: include: kitty.conf includes itself',
    ]),
  });
});

test.each([
  [
    'alacritty.toml',
    `general.import = ["~/base.toml"]\nfont.size = 9\n[[keyboard.bindings]]\nkey = "Key1"\nmods = "Control|Shift"\nmode = "~Alt"\naction = "ScrollToTop"\n[[keyboard.bindings]]\nkey = "Y"\nmode = "Vi"\naction = "Copy"`,
    8,
  ],
  [
    'alacritty.yml',
    `import: [~/base.toml]\nfont:\n  size: 9\nkey_bindings:\n  - { key: Key1, mods: Control|Shift, mode: ~Alt, action: ScrollToTop }\n  - { key: Y, mode: Vi, action: Copy }`,
    6,
  ],
])('%s', async (name, text, line) => {
  expect(await migrated({ [name]: text, 'base.toml': 'font.size = 30\nwindow.opacity = 0.8' })).toEqual({
    version: 1,
    font: { size: 12 },
    window: { opacity: 0.8 },
    keys: { 'ctrl+shift+1': { action: 'scroll_to_top', when: { alternate_screen: false } } },
    leftOut: [expect.stringMatching(`^${name}:${line}: .*copy mode`)],
  });
});

test('foot', async () => {
  expect(await migrated({ 'foot.ini': FOOT })).toEqual({
    version: 1,
    theme: { light: 'foot light', dark: 'foot dark' },
    themes: { 'foot light': { red: '#aa0000' }, 'foot dark': { red: '#cc2233' } },
    font: { family: 'Fira Code', size: 15, features: ['zero'] },
    window: { opacity: 0.9 },
    shell: { program: 'sh', args: ['-c', 'a; b'] },
    keys: {
      'ctrl+plus': 'increase_font_size',
      'ctrl+kp_add': 'increase_font_size',
      'super+k': { send: '\x1b[A' },
    },
    leftOut: ['foot.ini:13: url.launch: Candela has no such setting'],
  });
});

test('Windows Terminal', async () => {
  const settings = String.raw`{ "defaultProfile": "{A}", // the first
    "profiles": { "defaults": { "colorScheme": "Mine", "opacity": 80 }, "list": [
      { "guid": "{a}", "name": "Git", "commandline": "\"C:\\My Git\\bash.exe\" -l", "startingDirectory": "%USERPROFILE%\\src" },
      { "name": "Debian", "source": "Windows.Terminal.Wsl",
        "fontSize": 20 } ] },
    "schemes": [{ "name": "Mine", "purple": "#c040c0" }, { "name": "Unused", "red": "#f00" }],
    "actions": [{ "id": "User.1", "command": { "action": "splitPane", "split": "down" } }],
    "keybindings": [{ "id": "User.1", "keys": "alt+minus" }, { "id": "Terminal.MoveFocusLeft", "keys": ["alt+h"] }] }`;
  const git = { program: 'C:\\My Git\\bash.exe', args: ['-l'], cwd: '~\\src' };
  expect(await migrated({ 'settings.json': settings }, 'win32')).toEqual({
    version: 1,
    theme: 'Mine',
    themes: { Mine: { magenta: '#c040c0' } },
    window: { opacity: 0.8 },
    shell: git,
    profiles: { Git: git, Debian: { program: 'wsl.exe', args: ['-d', 'Debian'] } },
    keys: { 'alt+-': 'split_down', 'alt+h': 'focus_left' },
    leftOut: [expect.stringMatching(/^settings.json:5: fontSize: all profiles share one look/)],
  });
});

test('iTerm2', async () => {
  const key = (name, action, text) =>
    `<key>${name}</key><dict><key>Action</key><integer>${action}</integer><key>Text</key><string>${text}</string></dict>`;
  const preferences = plist(`<dict><key>New Bookmarks</key><array><dict>
    <key>Normal Font</key><string>FiraCode-Regular 13</string>
    <key>Option Key Sends</key><integer>2</integer>
    <key>Keyboard Map</key><dict>${key('0xf702-0x280000', 10, 'b')}${key('0x7f-0x100000', 11, '0x15')}${key('0xf700-0x260000', 10, '[1;6A')}</dict>
    <key>Badge Text</key><string>hello</string>
    </dict></array></dict>`);
  expect(await migrated({ prefs: preferences }, 'darwin')).toEqual({
    version: 1,
    font: { family: 'Fira Code', size: 13 },
    keyboard: { option_as_alt: 'left' },
    keys: { 'alt+left': { send: '\x1bb' }, 'super+backspace': { send: '\x15' } },
    leftOut: ['prefs:7: Badge Text: Candela has no such setting'],
  });
});

test("iTerm2's binary preferences", async () => {
  // { Columns: 200 }
  const objects = Buffer.from('bplist00\xd1\x01\x02\x57Columns\x10\xc8', 'latin1');
  const trailer = Buffer.alloc(32);
  trailer.set([1, 1], 6);
  [trailer[15], trailer[31]] = [3, objects.length];
  const prefs = Buffer.concat([objects, Buffer.of(8, 11, 19), trailer]);
  expect((await migrated({ prefs }, 'darwin')).window).toEqual({ columns: 200 });
});

test("WezTerm's program is not run, and its scheme is taken", async () => {
  const lua = '-- config.color_scheme = "Dracula"\nconfig.color_scheme = "Nord (Gogh)"';
  expect(await migrated({ 'wezterm.lua': lua })).toEqual({
    version: 1,
    theme: 'Nord',
    leftOut: [expect.stringContaining('never runs')],
  });
});

test('configs are found in their usual places', () => {
  const at = folder({
    '.config/kitty/kitty.conf': '',
    '.alacritty.yml': '',
    'local/Microsoft/Windows Terminal/settings.json': '',
  });
  const found = findForeignConfigs({ platform: 'linux', env: { HOME: at(), LOCALAPPDATA: at('local') } });
  expect(found.map(({ terminal }) => terminal)).toEqual(['kitty', 'Alacritty', 'Windows Terminal']);
});

test.each([
  ['config', `${GHOSTTY}\n`],
  ['kitty.conf', `${KITTY}\n`],
  ['foot.ini', `${FOOT}\n`],
])('whatever is done to a line of %s, the result passes the check', (name, text) => {
  const damage = fc.constantFrom(
    '',
    '"',
    "'",
    '=',
    ' ',
    '+',
    '>',
    '\\',
    '-1',
    '1e9',
    '\n',
    '\x1b',
    '__proto__',
    ':',
    ',',
  );
  const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(6), damage), { maxLength: 4 });
  return fc.assert(
    fc.asyncProperty(edits, async (all) => {
      const edited = all.reduce(
        (each, [at, cut, put]) => each.slice(0, at) + put + each.slice(at + cut),
        text,
      );
      expect((await migrated({ [name]: edited })).version).toBe(1);
    }),
    { seed: 22, numRuns: Number(process.env.FUZZ_RUNS ?? 40) },
  );
});
