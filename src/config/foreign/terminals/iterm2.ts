import { expandHome } from '../../../platform/paths.js';
import type { KeyPath } from '../../loading/problem.js';
import { isTable, type Table } from '../../loading/validate.js';
import { formatColor } from '../../themes/color.js';
import { ANSI_NAMES } from '../../themes/color-names.js';
import * as font from '../fonts.js';
import type { ForeignFormat, Migration, Rule, Rules } from '../migration.js';
import * as rule from '../rules.js';
import { itemsAt, leaveOut, type Setting, settingAt, settingsUnder, type Tree } from '../setting.js';
import { BINARY_PLIST, readJson, readPlist } from '../syntax.js';
import { flagOf, numberOf, rounded, textOf, wordsOf } from '../values.js';
import { keyBinding } from './iterm2-keys.js';

const COLOR_KEYS = [
  ['foreground', 'foreground'],
  ['background', 'background'],
  ['cursor', 'cursor'],
  ['cursor_text', 'cursor text'],
  ['selection_background', 'selection'],
  ['selection_foreground', 'selected text'],
  ...ANSI_NAMES.map((name, index) => [name, `ansi ${index}`] as const),
] as const;

/** In linear light. */
const P3_TO_SRGB = [
  [1.2249, -0.2249, 0],
  [-0.0421, 1.0421, 0],
  [-0.0196, -0.0786, 1.0982],
];

function fromDisplayP3(channels: number[]): number[] {
  const linear = channels.map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return P3_TO_SRGB.map((row) => row.reduce((sum, weight, index) => sum + weight * linear[index], 0)).map(
    (value) => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055),
  );
}

function colorOf(value: unknown): string {
  const color = isTable(value) ? value : leaveOut('it is not a colour');
  const given = ['Red', 'Green', 'Blue'].map((channel) => numberOf(color[`${channel} Component`]));
  const channels = color['Color Space'] === 'P3' ? fromDisplayP3(given) : given;
  return formatColor(
    channels.reduce((rgb, each) => (rgb << 8) | Math.round(255 * Math.min(1, Math.max(0, each))), 0),
  );
}

/** A profile may have a second set of colours for each of the system's looks, and use those instead. */
function colorRules(profile: Table): Rules {
  const follows = profile['Use Separate Colors for Light and Dark Mode'] === true;
  const unused = rule.lacking('the profile does not use this set of colours');
  return Object.fromEntries(
    COLOR_KEYS.flatMap(([ours, theirs]) => {
      const plain: Rule = (value, to) => to.color(ours, colorOf(value));
      const side =
        (name: string): Rule =>
        (value, to, from) =>
          to.defineTheme(`iTerm2 ${name}`, () => plain(value, to, from));
      const hasPlain = Object.keys(profile).some((key) => key.toLowerCase() === `${theirs} color`);
      return [
        [`${theirs} color`, follows ? unused : plain],
        [`${theirs} color (dark)`, follows ? side('dark') : hasPlain ? unused : plain],
        [`${theirs} color (light)`, follows ? side('light') : unused],
      ];
    }),
  );
}

function optionKeys(profile: Table): Rule {
  const [left, right] = ['Option Key Sends', 'Right Option Key Sends'].map(
    (key) => Number(profile[key] ?? 0) !== 0,
  );
  const sides = left ? (right ? 'both' : 'left') : right ? 'right' : 'none';
  return rule.exactFor(
    /^[02]$/,
    'it sends Escape first, and sets no eighth bit',
    rule.setting('keyboard.option_as_alt', () => sides),
  );
}

/** What a profile may set, and Candela sets for all. */
const lookRules = (profile: Table): Rules => ({
  ...colorRules(profile),
  'use separate colors for light and dark mode': (value, to) =>
    flagOf(value) && to.set('theme', { light: 'iTerm2 light', dark: 'iTerm2 dark' }),
  'normal font'(value, to) {
    const [, name, size] = /^(.*) ([\d.]+)$/.exec(textOf(value)) ?? leaveOut('it is not a name and a size');
    to.set('font.size', Number(size));
    font.setFamily(name, to);
  },
  'non ascii font': (value, to) =>
    profile['Use Non-ASCII Font'] && font.addFallback(textOf(value).replace(/ [\d.]+$/, ''), to),
  'use non-ascii font': rule.usual(rule.ANY),
  'ascii ligatures': rule.flag('font.ligatures'),
  'horizontal spacing': rule.setting('font.cell_width', (value) => rounded(numberOf(value))),
  'vertical spacing': rule.setting('font.line_height', (value) => rounded(numberOf(value))),
  'use bright bold': rule.flag('colors.bold_is_bright'),
  'minimum contrast': rule.setting('colors.minimum_contrast', (value) => rounded(1 + 6 * numberOf(value))),
  columns: rule.number('window.columns'),
  rows: rule.number('window.rows'),
  transparency: rule.setting('window.opacity', (value) => rounded(1 - numberOf(value))),
  'cursor type': rule.choice('cursor.shape', { 0: 'underline', 1: 'bar', 2: 'block' }),
  'blinking cursor': rule.flag('cursor.blink'),
  'scrollback lines': (value, to) => profile['Unlimited Scrollback'] || to.set('scrollback.lines', value),
  'unlimited scrollback': (value, to) => flagOf(value) && to.set('scrollback.lines', rule.MOST_LINES),
  'silence bell': rule.setting('bell.sound', (value) => !flagOf(value)),
  'flashing bell': rule.flag('bell.visual'),
  'option key sends': optionKeys(profile),
  'right option key sends': optionKeys(profile),
  'terminal type': rule.TERM,
  'character encoding': rule.usual(/^4$/, 'Candela reads only UTF-8'),
  ...Object.fromEntries(
    [
      'use bold font',
      'use italic font',
      'ascii anti aliased',
      'non-ascii anti aliased',
      'mouse reporting',
      'close sessions on end',
    ].map((key) => [key, rule.usual(rule.ON)]),
  ),
  ...Object.fromEntries(
    [
      'blur',
      'ambiguous double width',
      'background image location',
      'send code when idle',
      'window type',
      'sync title',
      'initial text',
    ].map((key) => [key, rule.usual(rule.OFF)]),
  ),
});

const programRules = (profile: Table, table: string[]): Rules => ({
  name: rule.usual(rule.ANY),
  guid: rule.usual(rule.ANY),
  'custom command': rule.usual(/^(yes|no|custom shell)$/i),
  'custom directory': rule.usual(/^(yes|no|recycle)$/i),
  command(value, to) {
    const kind = String(profile['Custom Command']).toLowerCase();
    if (kind === 'custom shell') rule.run(to, [...wordsOf(value), '-l'], table);
    if (kind !== 'yes') return;
    if (/\$\$\w+\$\$|\\\(/.test(textOf(value))) leaveOut('Candela does not fill in its variables');
    rule.run(to, wordsOf(value), table);
  },
  'working directory': (value, to) =>
    profile['Custom Directory'] === 'Yes' && to.set([...table, 'cwd'], value),
});

const GLOBAL: Rules = {
  'default bookmark guid': () => undefined,
  copyselection: rule.flag('mouse.copy_on_select'),
  allowclipboardaccess: rule.flag('security.clipboard_write'),
  hidetab: rule.setting('window.tab_bar', (value) => (flagOf(value) ? 'multiple' : 'always')),
  promptonquit: rule.flag('window.confirm_close'),
  splitpanedimmingamount: rule.setting('window.unfocused_dim', (value) => rounded(numberOf(value))),
  terminalmargin: (value, to) => rule.pad(to, { left: numberOf(value), right: numberOf(value) }),
  terminalvmargin: (value, to) => rule.pad(to, { top: numberOf(value), bottom: numberOf(value) }),
  'secure input': rule.flag('keyboard.secure_entry'),
};

/** Only the first level has settings: a colour is a table too. */
const fieldsAt = (tree: Tree, path: KeyPath): (Setting & { path: KeyPath })[] => [
  ...settingsUnder(tree, path, (key) => key !== ''),
];

function readFields(
  tree: Tree,
  path: KeyPath,
  rules: Rules,
  to: Migration,
  families: [RegExp, Rule][],
): void {
  for (const field of fieldsAt(tree, path)) {
    if (/^(New Bookmarks|Profiles)$/.test(field.key)) continue;
    const hasKeys = /^(Keyboard Map|GlobalKeyMap)$/.test(field.key) && families !== OTHER_PROFILE;
    if (hasKeys) for (const entry of fieldsAt(tree, field.path)) to.take(entry, keyBinding);
    else to.takeAll([field], rules, families);
  }
}

const OTHER_PROFILE: [RegExp, Rule][] = [
  [rule.ANY, rule.lacking("all profiles share one look, which is the default profile's")],
];
const OWN_PROFILE: [RegExp, Rule][] = [[/ color( \(\w+\))?$/, rule.OWN_CHROME]];

function readProfile(tree: Tree, path: KeyPath, isDefault: boolean, to: Migration): void {
  const profile = Object(settingAt(tree, path).value) as Table;
  if (isDefault)
    readFields(tree, path, { ...lookRules(profile), ...programRules(profile, ['shell']) }, to, OWN_PROFILE);
  else readFields(tree, path, programRules(profile, ['profiles', String(profile.Name)]), to, OTHER_PROFILE);
}

/** Its preferences, a colour preset, or profiles that were exported as JSON. */
export const ITERM2: ForeignFormat = {
  terminal: 'iTerm2',
  recognises: (text) =>
    text === BINARY_PLIST ||
    (/^\s*</.test(text) && text.includes('<plist')) ||
    /^\s*\{[^]*"(Guid|Ansi 0 Color)"\s*:/.test(text),
  places: ({ platform, env }) => [
    expandHome('~/Library/Preferences/com.googlecode.iterm2.plist', platform, env),
  ],
  read(file, text, to) {
    const tree = /^\s*\{/.test(text) ? readJson(file, text) : readPlist(file, text);
    const profiles = ['New Bookmarks', 'Profiles'].flatMap((key) => itemsAt(tree, [key]));
    if (profiles.length === 0) return readProfile(tree, [], true, to);
    const wanted = (tree.data as Table)['Default Bookmark Guid'];
    const usual = profiles.find(({ value }) => (Object(value) as Table).Guid === wanted) ?? profiles[0];
    readFields(tree, [], GLOBAL, to, [[/^(nosync|ns|su[a-z]|apple|iterm version)/, rule.STATE]]);
    for (const profile of profiles) readProfile(tree, profile.path, profile === usual, to);
  },
};
