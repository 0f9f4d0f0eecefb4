import { ANSI_NAMES } from '../../themes/color-names.js';
import * as font from '../fonts.js';
import type { ForeignFormat, Migration, Rule, Rules } from '../migration.js';
import * as rule from '../rules.js';
import { inForce, leading, leaveOut, type Setting } from '../setting.js';
import { readIni } from '../syntax.js';
import { flagOf, measureOf, numberOf, numbersOf, partsOf, rounded, textOf, wordsOf } from '../values.js';
import { bindingRule } from './foot-keys.js';

const LIGHT = 'foot light';
const DARK = 'foot dark';

const nameIn = (key: string): string => key.slice(key.indexOf('.') + 1);

const ATTRIBUTES: Record<string, (given: string, to: Migration) => void> = {
  size: (points, to) => to.set('font.size', rounded((numberOf(points) * 4) / 3)),
  pixelsize: (pixels, to) => to.set('font.size', numberOf(pixels)),
  weight: (name, to) => to.set('font.weight', font.weightOf(name)),
  style: (name, to) => to.set('font.weight', font.weightOf(name)),
  fontfeatures: (tag, to) => font.addFeatures(to, [tag]),
};

/** In fontconfig's form, `Name:size=11:weight=light, Fallback`, where `Name-11` also gives a size. */
function fontsOf(value: unknown): string[][] {
  return textOf(value)
    .split(',')
    .map((each) =>
      each
        .trim()
        .replace(/^([^:]+)-([\d.]+)(?=:|$)/, '$1:size=$2')
        .split(':')
        .filter(Boolean),
    );
}

/** Another font has the size of the main one, whatever it asks for. */
function refuseAttributes(attributes: string[], to: Migration): void {
  const size = Number(to.get('font.size'));
  const same = [`pixelsize=${size}`, `size=${rounded(size * 0.75)}`, 'antialias=true'];
  for (const each of attributes) if (!same.includes(each.replace(/\.0+$/, ''))) to.differs(`not ${each}`);
}

const mainFont: Rule = (value, to) => {
  const [[family, ...attributes], ...fallbacks] = fontsOf(value);
  const attribute = (each: string) => () => {
    const [name, given] = each.split(/=(.*)/);
    if (Object.hasOwn(ATTRIBUTES, name)) ATTRIBUTES[name](given, to);
    else refuseAttributes([each], to);
  };
  const fallback =
    ([name, ...own]: string[]) =>
    () => {
      font.addFallback(name, to);
      refuseAttributes(own, to);
    };
  to.each(
    [() => font.setFamily(family, to), ...attributes.map(attribute), ...fallbacks.map(fallback)],
    (part) => part(),
  );
};

const styleFamily =
  (style: font.Style): Rule =>
  (value, to, from) => {
    const [[family, ...attributes], ...fallbacks] = fontsOf(value);
    const isFace = (each: string): boolean => /^(style|weight|slant)=[a-z ]+$/i.test(each);
    font.styleFamily(style)(
      [family, ...attributes.filter(isFace).map((each) => each.split('=')[1])].join(' '),
      to,
      from,
    );
    refuseAttributes(
      attributes.filter((each) => !isFace(each)),
      to,
    );
    if (fallbacks.length > 0) to.differs('a style has no fallbacks of its own');
  };

function pixelsOf(value: unknown): number {
  const [amount, unit] = measureOf(value, ['px', '']);
  return amount * (unit ? 1 : 4 / 3);
}

const cursorColors: Rule = (value, to) => {
  const [text, cursor] = partsOf(value, '(\\S+)\\s+(\\S+)', 'two colours');
  to.color('cursor_text', text);
  to.color('cursor', cursor);
};

const RULES: Rules = {
  'main.font': mainFont,
  'main.font-bold': styleFamily('bold'),
  'main.font-italic': styleFamily('italic'),
  'main.font-bold-italic': styleFamily('bold_italic'),
  'main.line-height': (value, to) =>
    font.growCell('line_height', pixelsOf(value) - 1.3 * Number(to.get('font.size') ?? 14), to),
  'main.letter-spacing': (value, to) => font.growCell('cell_width', pixelsOf(value), to),
  'main.shell': (value, to) => rule.run(to, wordsOf(value)),
  'main.term': rule.TERM,
  'main.pad'(value, to) {
    const [sides, centred] = partsOf(value, '([\\dx]+)(?:\\s+(center\\S*))?', 'a size such as 4x4');
    const [left, top = left, right = left, bottom = top] = numbersOf(sides, 'x', 4);
    rule.pad(to, { left, top, right, bottom });
    if (centred === 'center') to.set('window.padding_balance', true);
    else if (centred) to.differs(`not ${centred}`);
  },
  'main.initial-window-size-chars'(value, to) {
    const [columns, rows] = numbersOf(value, 'x', 2);
    to.set('window.columns', columns);
    to.set('window.rows', rows);
  },
  'main.bold-text-in-bright': rule.setting(
    'colors.bold_is_bright',
    (value) => value === 'palette-based' || flagOf(value),
  ),
  'main.word-delimiters': rule.setting('mouse.word_separators', textOf),
  'main.selection-target': rule.choice('mouse.copy_on_select', {
    none: false,
    primary: false,
    clipboard: true,
    both: true,
  }),
  'main.box-drawings-uses-font-glyphs': rule.usual(rule.OFF),
  'main.dpi-aware': rule.usual(rule.OFF),
  'scrollback.lines': rule.number('scrollback.lines'),
  'scrollback.multiplier': rule.number('mouse.scroll_lines'),
  'cursor.style': rule.cursorShape,
  'cursor.blink': rule.flag('cursor.blink'),
  'cursor.color': cursorColors,
  'cursor.unfocused-style': rule.usual(/^hollow$/),
  'mouse.hide-when-typing': rule.flag('mouse.hide_when_typing'),
  'mouse.alternate-scroll-mode': rule.usual(rule.ON),
  'bell.urgent': rule.flag('bell.attention'),
  'bell.visual': rule.flag('bell.visual'),
  'bell.system': rule.flag('bell.sound'),
  'csd.preferred': rule.choice('window.decorations', { none: false, server: true, client: true }),
  'tweak.sixel': rule.usual(rule.ON),
  'tweak.grapheme-shaping': rule.setting('terminal.grapheme_clusters', flagOf),
};

const COLOR_RULES: Rules = {
  foreground: rule.color('foreground'),
  background: rule.color('background'),
  'selection-foreground': rule.color('selection_foreground'),
  'selection-background': rule.color('selection_background'),
  cursor: cursorColors,
  alpha: rule.number('window.opacity'),
};

const color: Rule = (given, to, from) => {
  const name = nameIn(from.key).toLowerCase();
  const [, kind, index] = /^(regular|bright|)(\d+)$/.exec(name) ?? [];
  // Eight digits start with an alpha, which foot ignores.
  const value = textOf(given).replace(/^[\da-f]{2}(?=[\da-f]{6}$)/i, '');
  const apply = (): void => {
    if (index) to.color(ANSI_NAMES[Number(index) + (kind === 'bright' ? 8 : 0)], value);
    else (Object.hasOwn(COLOR_RULES, name) ? COLOR_RULES[name] : rule.OWN_CHROME)?.(value, to, from);
  };
  if (!/^colors(-light|2)\./i.test(from.key)) return apply();
  if (name === 'alpha' && numberOf(value) !== (to.get('window.opacity') ?? 1))
    leaveOut('both themes have one opacity');
  to.defineTheme(LIGHT, apply);
};

const FAMILIES: [RegExp, Rule][] = [
  [/^colors[\w-]*\.dim\d/, rule.lacking('Candela works out dim colours itself')],
  [/^colors(-dark|-light|2)?\./, color],
  [/^environment\./, (value, to, { key }) => rule.setVariable(to, nameIn(key), textOf(value))],
  [/^key-bindings\./, bindingRule('key')],
  [/^text-bindings\./, bindingRule('text')],
  [/^mouse-bindings\./, bindingRule('mouse')],
  [/^(search|url)-bindings\./, rule.lacking('the find bar and quick select have keys of their own')],
  [/^csd\./, rule.OWN_CHROME],
];

/** A file's settings, with those of the files that it includes in their places. */
function settingsIn(file: string, text: string, to: Migration): Setting[] {
  return readIni(file, text, 'main').flatMap((setting) => {
    if (setting.key !== 'main.include') return setting;
    let included: Setting[] = [];
    to.take(setting, (value) =>
      to.include(to.pathOf(textOf(value), setting), (...inner) => (included = settingsIn(...inner))),
    );
    return included;
  });
}

export const FOOT: ForeignFormat = {
  terminal: 'foot',
  recognises: (text, file) =>
    /foot\.ini$/i.test(file) ||
    /^[ \t]*((regular|bright)[0-7][ \t]*=|\[(colors-(dark|light)|main|key-bindings|csd)\])/im.test(text) ||
    /^[ \t]*\[colors\][^[]*?^[ \t]*(back|fore)ground[ \t]*=[ \t]*[\da-f]{6}/im.test(text),
  places: (surroundings) => [rule.configHome(surroundings, 'foot', 'foot.ini')],
  read(file, text, to) {
    const settings = inForce(settingsIn(file, text, to), ({ key }) => key);
    to.takeAll(leading(['main.font', 'colors.alpha', 'colors-dark.alpha'], settings), RULES, FAMILIES);
    const light = to.themes.get(LIGHT);
    if (!light) return;
    if (Object.keys(to.colors).length > 0) {
      to.themes.set(DARK, to.colors);
      to.set('theme', { light: LIGHT, dark: DARK });
      to.colors = {};
    } else {
      to.colors = light;
      to.themes.delete(LIGHT);
    }
  },
};
