import { join } from 'node:path';
import { expandHome } from '../../../platform/paths.js';
import { HUES } from '../../themes/color-names.js';
import * as font from '../fonts.js';
import type { ForeignFormat, Migration, Rule, Rules } from '../migration.js';
import * as rule from '../rules.js';
import { inForce, itemsAt, leading, type Setting, settingsUnder } from '../setting.js';
import { readToml, readYaml } from '../syntax.js';
import { choiceOf, numberOf, textOf } from '../values.js';
import { bindingRule } from './alacritty-keys.js';

const style = (key: string): Rule => rule.setting(key, font.weightOf);
const face =
  (name: string): Rule =>
  (value, to) =>
    (name === 'italic' ? /^(italic|oblique)$/i : /^bold ?(italic|oblique)$/i).test(textOf(value)) ||
    to.set(`font.${name}_style`, value);
const program: Rule = (value, to) => to.set('shell.program', value);
const programAlone: Rule = (value, to) => rule.run(to, [textOf(value)]);
const directory: Rule = (value, to) => value === 'None' || to.set('shell.cwd', value);
const programArguments: Rule = (value, to) => to.set('shell.args', [value].flat().map(String));
const blinking = rule.exactFor(
  /^(on|off)$/i,
  'a program can still change it',
  rule.choice('cursor.blink', { never: false, off: false, on: true, always: true }),
);

const RULES: Rules = {
  ...Object.fromEntries(
    HUES.flatMap((hue) => [
      [`colors.normal.${hue}`, rule.color(hue)],
      [`colors.bright.${hue}`, rule.color(`bright_${hue}`)],
    ]),
  ),
  'colors.primary.foreground': rule.color('foreground'),
  'colors.primary.background': rule.color('background'),
  'colors.cursor.cursor': rule.color('cursor'),
  'colors.cursor.text': rule.color('cursor_text'),
  'colors.selection.background': rule.color('selection_background'),
  'colors.selection.text': rule.color('selection_foreground'),
  'colors.draw_bold_text_with_bright_colors': rule.flag('colors.bold_is_bright'),
  draw_bold_text_with_bright_colors: rule.flag('colors.bold_is_bright'),
  'font.normal.family': font.setFamily,
  'font.bold.family': font.styleFamily('bold'),
  'font.italic.family': font.styleFamily('italic'),
  'font.bold_italic.family': font.styleFamily('bold_italic'),
  'font.normal.style': style('font.weight'),
  'font.bold.style': style('font.bold_weight'),
  'font.italic.style': face('italic'),
  'font.bold_italic.style': face('bold_italic'),
  'font.size': rule.setting('font.size', rule.pixelsOf),
  'font.offset.x': (value, to) => font.growCell('cell_width', numberOf(value), to),
  'font.offset.y': (value, to) => font.growCell('line_height', numberOf(value), to),
  'font.glyph_offset.x': rule.usual(rule.OFF),
  'font.glyph_offset.y': rule.usual(rule.OFF),
  'font.builtin_box_drawing': rule.usual(rule.ON),
  'window.dimensions.columns': (value, to) => value === 0 || to.set('window.columns', value),
  'window.dimensions.lines': (value, to) => value === 0 || to.set('window.rows', value),
  'window.padding.x': (value, to) => rule.pad(to, { left: numberOf(value), right: numberOf(value) }),
  'window.padding.y': (value, to) => rule.pad(to, { top: numberOf(value), bottom: numberOf(value) }),
  'window.dynamic_padding': rule.flag('window.padding_balance'),
  'window.decorations': rule.exactFor(
    /^(full|none)$/i,
    'the title bar is either whole or absent',
    rule.choice('window.decorations', { full: true, transparent: true, none: false, buttonless: false }),
  ),
  'window.opacity': rule.number('window.opacity'),
  background_opacity: rule.number('window.opacity'),
  'window.option_as_alt': rule.optionAsAlt,
  'window.dynamic_title': rule.usual(rule.ON),
  'window.startup_mode': rule.usual(/^windowed$/i, 'start Candela with --maximized or --fullscreen'),
  'window.blur': rule.usual(rule.OFF),
  'scrolling.history': rule.number('scrollback.lines'),
  'scrolling.multiplier': rule.number('mouse.scroll_lines'),
  'cursor.style': rule.cursorShape,
  'cursor.style.shape': rule.cursorShape,
  'cursor.style.blinking': blinking,
  'cursor.unfocused_hollow': rule.usual(rule.ON),
  'selection.save_to_clipboard': rule.flag('mouse.copy_on_select'),
  'selection.semantic_escape_chars': rule.setting('mouse.word_separators', (value) =>
    String(value).replace(/\s/g, ''),
  ),
  'mouse.hide_when_typing': rule.flag('mouse.hide_when_typing'),
  'bell.duration': rule.setting('bell.visual', (value) => numberOf(value) > 0),
  'terminal.osc52'(value, to) {
    const [write, read] = choiceOf(value, {
      disabled: [false, false],
      onlycopy: [true, false],
      onlypaste: [false, true],
      copypaste: [true, true],
    });
    to.set('security.clipboard_write', write);
    to.set('security.clipboard_read', read);
  },
  shell: programAlone,
  'shell.program': program,
  'shell.args': programArguments,
  'terminal.shell': programAlone,
  'terminal.shell.program': program,
  'terminal.shell.args': programArguments,
  working_directory: directory,
  'general.working_directory': directory,
  live_config_reload: rule.usual(rule.ON),
  'general.live_config_reload': rule.usual(rule.ON),
};

const FAMILIES: [RegExp, Rule][] = [
  [
    /^env\./,
    (value, to, { key }) =>
      rule.setVariable(to, key.slice(4), typeof value === 'string' ? value : textOf(value)),
  ],
  [/^colors\.dim\./, rule.lacking('Candela works out dim colours itself')],
  [/^colors\.indexed/, rule.lacking('themes set only the first 16 colours')],
  [/^colors\./, rule.OWN_CHROME],
];

const IMPORTS = ['import', 'general.import'];
const BINDINGS = ['key_bindings', 'keyboard.bindings', 'mouse_bindings', 'mouse.bindings'];

const YAML_KEY = /^(colors|font|window|import|env|key_bindings|schemes|shell|scrolling|cursor|selection):/m;

/** A file's settings, after those of the files that it imports. Each binding is one. */
function settingsIn(file: string, text: string, to: Migration): Setting[] {
  const tree = /\.ya?ml$/i.test(file) || YAML_KEY.test(text) ? readYaml(file, text) : readToml(file, text);
  const items = (paths: string[]): Setting[] => paths.flatMap((path) => itemsAt(tree, path.split('.')));
  const imported: Setting[][] = [];
  for (const item of items(IMPORTS))
    to.take(item, (value) =>
      to.include(to.pathOf(textOf(value), item), (...inner) => imported.push(settingsIn(...inner))),
    );
  // `schemes` only holds YAML anchors, of which `colors` names one.
  const own = [...settingsUnder(tree, [], (key) => key === 'schemes')].filter(
    ({ key, value }) => !(Array.isArray(value) && [...IMPORTS, ...BINDINGS].includes(key)),
  );
  return [...imported.flat(), ...items(BINDINGS), ...own];
}

function read(file: string, text: string, to: Migration): void {
  const settings = inForce(settingsIn(file, text, to), ({ key }) =>
    BINDINGS.includes(key) ? undefined : key,
  );
  const [key, mouse] = [bindingRule('key'), bindingRule('mouse')];
  const bindings = Object.fromEntries(BINDINGS.map((name) => [name, name.startsWith('key') ? key : mouse]));
  to.takeAll(
    leading(['font.size', 'font.normal.family'], settings),
    { ...RULES, ...bindings, schemes: () => undefined },
    FAMILIES,
  );
}

export const ALACRITTY: ForeignFormat = {
  terminal: 'Alacritty',
  recognises: (text, file) =>
    /alacritty\.(toml|ya?ml)$/i.test(file) ||
    YAML_KEY.test(text) ||
    /^[ \t]*(\[+[ \t]*)?["']?(colors["']?[ \t]*(\.|=[ \t]*\{)|(font|window|general|keyboard|scrolling|env|terminal)[ \t]*[.\]]|import[ \t]*=[ \t]*\[)/m.test(
      text,
    ) ||
    /^[ \t]*(primary|normal)[ \t]*[.=]/m.test(text),
  places: (surroundings) =>
    ['toml', 'yml'].flatMap((ending) => [
      rule.configHome(surroundings, 'alacritty', `alacritty.${ending}`),
      rule.configHome(surroundings, `alacritty.${ending}`),
      expandHome(`~/.alacritty.${ending}`, surroundings.platform, surroundings.env),
      ...(surroundings.env.APPDATA
        ? [join(surroundings.env.APPDATA, 'alacritty', `alacritty.${ending}`)]
        : []),
    ]),
  read,
};
