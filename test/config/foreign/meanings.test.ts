import { describe, expect, test } from 'vitest';
import { migrated, plist } from './support.js';

/** Each row is a config, all that it becomes, and a part of each reason that is listed. */
function converts(name, rows, { platform = 'linux', file = (text) => text } = {}) {
  test.each(rows.map(([text, values, ...reasons]) => [text, values, reasons]))(
    '%j',
    async (text, values, reasons) => {
      expect(await migrated({ [name]: file(text) }, platform)).toEqual({
        version: 1,
        ...values,
        leftOut: reasons.map((reason) => expect.stringContaining(reason)),
      });
    },
  );
}

const keys = (table) => ({ keys: table });
const shell = (table) => ({ shell: table });
const mouse = (table) => ({ mouse_bindings: table });
const NO_DEFAULTS = { keyboard: { default_keys: false } };

describe('kitty', () => {
  converts('kitty.conf', [
    ['env PATH=$HOME/bin:$PATH', shell({ env: { PATH: { expand: '$HOME/bin:$PATH' } } })],
    ['env PATH=/a:$PATH\nenv PATH=/b:$PATH', shell({ env: { PATH: { expand: '/b:/a:${PATH}' } } })],
    ['env A=x$$y\nenv B=$C$A', shell({ env: { A: 'x$y', B: { expand: '${C}x$$y' } } })],
    ['env A=1\nenv A', {}, 'does not remove'],
    ['mouse_map left click ungrabbed no_op', { mouse: { click_moves_cursor: false } }],
    ['mouse_map left click ungrabbed copy_to_clipboard', {}, 'only as it is pressed'],
    ['mouse_map ctrl+left click ungrabbed mouse_handle_click link', {}],
    ['mouse_map middle release ungrabbed no_op', mouse({ middle: false })],
    ['mouse_map ctrl+left press ungrabbed no_op', {}],
    [
      'mouse_map b4 press ungrabbed quit\nmouse_map b4 press grabbed odd',
      mouse({ back: { action: 'quit', when: { mouse_tracking: false } } }),
      'odd',
    ],
    ['mouse_map middle press ungrabbed no_op', {}],
    ['mouse_map right press grabbed next_tab', {}, 'keeps this button'],
    ['mouse_map right doublepress ungrabbed next_tab', mouse({ double_right: 'next_tab' })],
    [
      'mouse_map b4 press ungrabbed next_tab',
      mouse({ back: { action: 'next_tab', when: { mouse_tracking: false } } }),
    ],
    ['map ctrl+l clear_terminal scroll active', keys({ 'ctrl+l': 'clear_screen' })],
    ['map f1 clear_terminal scrollback active', keys({ f1: 'clear_scrollback' })],
    ['map f1 clear_terminal reset all', {}, 'clear_terminal reset all'],
    ['map f1 clear_terminal last_command active', {}, 'last_command'],
    [
      'map f1 send_text application X',
      keys({ f1: { send: 'X', when: { application_cursor: true, kitty_keyboard: false } } }),
    ],
    ['map f1 combine : send_text all a  b : next_tab', keys({ f1: [{ send: 'a  b' }, 'next_tab'] })],
    ['map f1 combine : send_text normal a : next_tab', {}, 'mode of the first'],
    ['map f1 send_key kitty_mod+x left', keys({ f1: 'send_key ctrl+shift+x left' })],
    ['map f1 launch --cwd /srv --type=tab', keys({ f1: { action: 'new_tab', cwd: '/srv' } })],
    ['map f1 new_tab htop', {}, 'new_tab htop'],
    ['map f1 kitten hints --type=line', {}, '--type=line'],
    ['map f1 goto_tab -2', {}, 'goto_tab -2'],
    ['map f1 scroll_to_prompt -2', keys({ f1: ['previous_prompt', 'previous_prompt'] })],
    ['map f1 change_font_size current +2.0', keys({ f1: 'increase_font_size' }), 'carried over, but'],
    ['map f1 next_tab\nmap f1 show_kitty_env_vars', {}, 'no action like'],
    ['map f1 next_tab\nclear_all_shortcuts yes\nmap f2 quit', { ...NO_DEFAULTS, ...keys({ f2: 'quit' }) }],
    ['map meta+a next_tab', {}, 'Meta'],
    [
      'map f1 scroll_line_up\nmap --when-focus-on var:VIM f1',
      keys({ f1: { action: 'scroll_rows', rows: -1, unless: { variable: 'VIM' } } }),
    ],
    [
      'map --new-mode m --on-action end f1\nmap --mode m n next_tab',
      {
        ...keys({ f1: { action: 'key_table', name: 'm', others: 'ignore' } }),
        key_tables: { m: { n: ['next_tab', 'leave_key_table'] } },
      },
    ],
    ['font_family Fira Code\nfont_family Absent', {}, 'Absent'],
    [
      'font_family Fira Code Light\nbold_font Fira Code Medium',
      { font: { family: 'Fira Code', weight: 300, bold_weight: 500 } },
    ],
    ['font_features Other-Regular +zero', {}, 'main font'],
    ['font_size 15\nmodify_font cell_width 3', { font: { size: 20, cell_width: 1.33 } }],
    ['font_size 15\nbackground = true', { font: { size: 20 } }, 'not a colour'],
    ['font_size 12px', {}, 'not a number'],
    ['copy_on_select a1', {}, 'a1'],
    ['allow_remote_control password', { security: { control_socket: false } }, 'no passwords'],
  ]);

  test('kitty_mod holds for every file', async () => {
    const files = { 'kitty.conf': 'map kitty_mod+t quit\ninclude more', more: 'kitty_mod alt' };
    expect((await migrated(files)).keys).toEqual({ 'alt+t': 'quit' });
  });
});

describe('Ghostty', () => {
  converts('config', [
    [
      'command = tmux attach || tmux new',
      shell({ program: '/bin/sh', args: ['-c', 'tmux attach || tmux new'] }),
    ],
    ['command = shell:nvim ~/notes', shell({ program: '/bin/sh', args: ['-c', 'nvim ~/notes'] })],
    ["command = direct:echo 'a b' $X", shell({ program: 'echo', args: ["'a", "b'", '$X'] })],
    ['command = bash -l\ncommand = sh', shell({ program: 'sh' })],
    ['env = A=$B\nenv = C=1\nenv = C=', shell({ env: { A: '$B' } })],
    ['font-family = monospace\nfont-family = ""\nfont-family = Fira Code', { font: { family: 'Fira Code' } }],
    ['font-size = 30\nfont-size =', {}],
    ['font-feature = calt\nfont-feature = -calt', { font: { features: ['-calt'] } }],
    ['keybind = f1=quit\nkeybind = clear\nkeybind = f2=quit', { ...NO_DEFAULTS, ...keys({ f2: 'quit' }) }],
    ['keybind = clear\nkeybind = f1=quit\nkeybind =', {}],
    ['keybind = ctrl+a>n=quit\nkeybind = ctrl+a=unbind', keys({ 'ctrl+a': false })],
    ['keybind = unconsumed:ctrl+a=reload_config', keys({ 'ctrl+a': ['send_key ctrl+a', 'reload_config'] })],
    ['keybind = all:f1=text:x', {}, 'one pane'],
    ['keybind = global:f1=new_window', keys({ f1: 'new_window' }), 'has the focus'],
    ['keybind = global:f1=toggle_quick_terminal\nkeybind = f1=quit', keys({ f1: 'quit' })],
    ['keybind = f1=new_tab\nkeybind = chain=goto_split:left', keys({ f1: ['new_tab', 'focus_left'] })],
    ['keybind = f1=close_tab:other', keys({ f1: 'close_other_tabs' })],
    ['keybind = f1=copy_to_clipboard:html', {}, 'html'],
    ['keybind = f1=text:\\xc3\\xa9', keys({ f1: { send: 'é' } })],
    ['keybind = ctrl+/=scroll_page_fractional:-0.5', keys({ 'ctrl+/': 'scroll_half_page_up' })],
    [
      'keybind = f1=activate_key_table:vim\nkeybind = vim/j=scroll_page_lines:1\nkeybind = vim/q=deactivate_key_table\nkeybind = vim/catch_all=ignore',
      {
        ...keys({ f1: { action: 'key_table', name: 'vim', others: 'ignore' } }),
        key_tables: { vim: { j: 'scroll_rows 1', q: 'leave_key_table' } },
      },
    ],
    [
      'keybind = t/x=quit\nkeybind = t/\nkeybind = t/n=new_tab\nkeybind = f1=activate_key_table_once:t',
      {
        ...keys({ f1: { action: 'key_table', name: 't', others: 'pass' } }),
        key_tables: { t: { n: ['new_tab', 'leave_key_table'] } },
      },
    ],
    [
      'scrollback-limit-bytes = 10485760\nscrollback-limit-lines = unlimited',
      { scrollback: { megabytes: 10, lines: 100_000_000 } },
    ],
    ['notify-on-command-finish-after = 1m 30s', { notifications: { command_seconds: 90 } }],
    ['copy-on-select = true', {}],
    ['mouse-scroll-multiplier = precision:1,discrete:5', { mouse: { scroll_lines: 5 } }],
    ['quick-terminal-size = 30%,500px', {}, 'one size'],
  ]);

  test('a theme gives way to the config, and the config to the files that it names', async () => {
    const { window } = await migrated({
      config: 'config-file = a\nconfig-file = b\nwindow-width = 50\nbackground-opacity = 0.5\ntheme = mine',
      'themes/mine': 'background-opacity = 0.9\nbackground = 000000',
      a: 'config-file = c',
      b: 'window-width = 60',
      c: 'window-width = 70',
    });
    expect(window).toEqual({ opacity: 0.5, columns: 70 });
  });
});

describe('Alacritty', () => {
  const file = (bindings) => `keyboard.bindings = [${bindings}]`;
  converts(
    'alacritty.toml',
    [
      [
        '{ key = "F1", mode = "~Alt", action = "ScrollLineUp" }, { key = "F1", mode = "Alt|AppCursor", chars = "x" }',
        keys({
          f1: [
            { action: 'scroll_rows', rows: -1, when: { alternate_screen: false } },
            { send: 'x', when: { alternate_screen: true, application_cursor: true } },
          ],
        }),
      ],
      [
        '{ key = "F1", action = "ReceiveChar" }, { key = "F1", action = "ClearHistory" }',
        keys({ f1: ['send_key f1', 'clear_scrollback'] }),
      ],
      ['{ key = "F1", action = "ReceiveChar" }', keys({ f1: false })],
      ['{ key = "F1", action = "Quit" }', keys({ f1: 'close_window' })],
      ['{ key = "F1", mode = "Odd", action = "Copy" }', {}, 'Odd'],
      ['{ key = "F1", action = "Copy", repeat = true }', {}, 'repeat'],
    ],
    { file },
  );
});

describe('foot', () => {
  converts('foot.ini', [
    ['[key-bindings]\nfont-reset=none', keys({ 'ctrl+0': false })],
    ['[key-bindings]\nfont-reset=F1\nfont-reset=F2', keys({ f2: 'reset_font_size', 'ctrl+0': false })],
    ['[key-bindings]\nfullscreen=Control+0\nfont-reset=none', keys({ 'ctrl+0': 'toggle_full_screen' })],
    ['[key-bindings]\nclipboard-copy=Control+C XF86Copy', keys({ 'ctrl+shift+c': 'copy' }), 'xf86copy'],
    ['[text-bindings]\nq=F1\nq=F2', keys({ f2: { send: 'q' } })],
    ['[mouse-bindings]\nprimary-paste=none', mouse({ middle: false })],
    ['font=monospace:size=30,Fira Code\nfont=Fira Code-9', { font: { family: 'Fira Code', size: 12 } }],
    ['font=Fira Code:hinting=full', { font: { family: 'Fira Code' } }, 'not hinting=full'],
    ['pad=4x4 center-when-fullscreen', { window: { padding: 4 } }, 'center-when-fullscreen'],
  ]);
});

describe('Windows Terminal', () => {
  const platform = 'win32';
  const runs = (table) => ({ profiles: { A: table } });
  const bash = String.raw`C:\Program Files\Git\bin\bash.exe`;
  converts(
    'settings.json',
    [
      [{ commandline: `${bash} --login` }, runs({ program: bash, args: ['--login'] })],
      [{ commandline: String.raw`%ProgramFiles%\Git\bin\bash.exe` }, runs({ program: bash })],
      [
        { commandline: String.raw`C:\bin\run -x a.exe` },
        runs({ program: 'C:\\bin\\run', args: ['-x', 'a.exe'] }),
      ],
      [
        { commandline: String.raw`pwsh -c "say \"a b\""` },
        runs({ program: 'pwsh', args: ['-c', 'say "a b"'] }),
      ],
      [{ commandline: String.raw`C:\Program Files\Git\bin\bash -l` }, {}, 'not clear'],
      [{ name: null, commandline: 'a' }, {}, 'no name'],
      [{ environment: { PATH: 'C:\\$x;%PATH%' } }, runs({ env: { PATH: { expand: 'C:\\$$x;${PATH}' } } })],
    ],
    { platform, file: (profile) => JSON.stringify({ profiles: [{ name: 'A', ...profile }] }) },
  );

  converts(
    'settings.json',
    [
      [{ action: 'copy', singleLine: false }, keys({ f1: 'copy' })],
      [{ action: 'copy', singleLine: true }, {}, 'singleLine=true'],
      [{ action: 'clearBuffer', clear: 'screen' }, keys({ f1: 'clear_screen' })],
      [{ action: 'closeTab', index: 2 }, {}, 'index=2'],
      [{ action: 'newTab', commandline: 'top' }, {}, 'commandline=top'],
      [{ action: 'scrollUp', rowsToScroll: 9 }, keys({ f1: 'scroll_rows -9' })],
      ['quakeMode', { dropdown: { hotkey: 'f1' } }],
    ],
    { platform, file: (command) => JSON.stringify({ actions: [{ keys: 'f1', command }] }) },
  );

  test('every profile has the directory of the defaults, unless it says otherwise', async () => {
    const list = [
      { name: 'A', commandline: 'a' },
      { name: 'B', commandline: 'b', startingDirectory: null },
    ];
    const text = JSON.stringify({ profiles: { defaults: { startingDirectory: 'D:\\' }, list } });
    expect((await migrated({ 'settings.json': text }, platform)).profiles).toEqual({
      A: { program: 'a', cwd: 'D:\\' },
      B: { program: 'b' },
    });
  });
});

describe('iTerm2', () => {
  const key = (name, action, text) =>
    `<key>Keyboard Map</key><dict><key>${name}</key><dict><key>Action</key><integer>${action}</integer><key>Text</key><string>${text}</string></dict></dict>`;
  converts(
    'prefs',
    [
      [
        '<key>Rows</key><real>9</real><key>Limit</key><real>+infinity</real>',
        { window: { rows: 9 } },
        'Limit',
      ],
      [key('0x31-0x200000', 12, 'one'), keys({ kp_1: { send: 'one' } })],
      [key('0x31-0x200000', 12, '1'), {}],
      [key('0xf702-0x280000', 10, '[1;3H'), keys({ 'alt+left': { send: '\x1b[1;3H' } })],
      [key('0x61-0x100000', 11, '0xff'), {}, 'UTF-8'],
    ],
    { platform: 'darwin', file: (body) => plist(`<dict>${body}</dict>`) },
  );
});

const red = (terminal, color) => ({
  theme: `My ${terminal}`,
  themes: { [`My ${terminal}`]: { red: color } },
});

describe('files of colours', () => {
  converts('colours', [
    ['XTerm*color1: #111111\n*color1: #222222', red('Xresources', '#111111')],
    ['*color1: #111111\n#ifdef LIGHT\n*color1: #222222\n#endif', red('Xresources', '#111111'), '#if'],
    [
      '#define C #111111\n*color1: C\n#define C #222222\n#include "more"',
      red('Xresources', '#111111'),
      'not followed',
    ],
    [
      '{ "terminal.ansiRed": "#111111", "[Other]": { "terminal.ansiRed": "#222222" } }',
      red('VS Code', '#111111'),
      'only one',
    ],
  ]);
  converts('wezterm.lua', [
    [
      'c.color_scheme = "Dracula"\nc.color_scheme = "Nord"\n--[[\nc.color_scheme = "Ayu"\n]]',
      { theme: 'Nord' },
      'never runs',
      'several schemes',
    ],
  ]);
});

test.each([
  [
    'kitty.conf',
    'font_size 12|map f1 next_tab|map f1 goto_tab 2|map f1 launch --type=tab|scrollback_lines 5|cursor_shape beam|window_padding_width 1 2 3 4|modify_font cell_height 110%|mouse_map right press ungrabbed quit|shell_integration enabled|clipboard_control write-clipboard write-primary|initial_window_width 80c|hide_window_decorations yes|background #000000',
  ],
  [
    'config',
    'font-size = 12|keybind = f1=next_tab|keybind = f1=new_split:up|window-padding-x = 1,2|adjust-cell-height = 5%|window-decoration = none|shell-integration = none|resize-overlay = never|scrollback-limit = 5|notify-on-command-finish-after = 5s|quick-terminal-size = 30%',
  ],
  [
    'foot.ini',
    'font=Fira Code:size=9|pad=1x2 center|line-height=20px|bold-text-in-bright=yes|[cursor]\ncolor=000000 ffffff|[key-bindings]\nquit=F1|[csd]\npreferred=none',
  ],
])('a word after a setting of %s is never overlooked', async (name, lines) => {
  for (const line of lines.split('|')) {
    expect((await migrated({ [name]: line })).leftOut).toEqual([]);
    expect((await migrated({ [name]: `${line} sideways` })).leftOut, line).toHaveLength(1);
  }
});
