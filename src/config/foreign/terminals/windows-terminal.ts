import { join } from 'node:path';
import type { KeyPath } from '../../loading/problem.js';
import { isTable, type Table } from '../../loading/validate.js';
import { ANSI_NAMES } from '../../themes/color-names.js';
import { joinedChordOf } from '../chords.js';
import * as font from '../fonts.js';
import type { ForeignFormat, Migration, Rule, Rules } from '../migration.js';
import * as rule from '../rules.js';
import { inForce, itemsAt, leaveOut, type Setting, settingAt, settingsUnder, type Tree } from '../setting.js';
import { readJson } from '../syntax.js';
import { choiceOf, fieldsOf, numberOf, numbersOf, rounded, textOf } from '../values.js';
import { bindingOf, commandsById } from './windows-terminal-actions.js';

const COLORS: Rules = {
  foreground: rule.color('foreground'),
  background: rule.color('background'),
  cursorcolor: rule.color('cursor'),
  selectionbackground: rule.color('selection_background'),
};

const SCHEME: Rules = {
  ...COLORS,
  name: () => undefined,
  ...Object.fromEntries(
    ANSI_NAMES.flatMap((name) => {
      const theirs = name.replace('_', '');
      return [theirs, theirs.replace('magenta', 'purple')].map((key) => [key, rule.color(name)]);
    }),
  ),
};

const BELL_STYLES = {
  ...{ none: [], audible: ['sound'], window: ['visual'], taskbar: ['attention'] },
  ...{ visual: ['visual', 'attention'], all: ['sound', 'visual', 'attention'] },
};

/** The first that is installed is the main one. */
const family: Rule = (value, to) =>
  to.each(textOf(value).split(','), (name) =>
    (to.get('font.family') ? font.addFallback : font.setFamily)(name, to),
  );
const size = rule.setting('font.size', (points) => rounded((numberOf(points) * 4) / 3));
const weight = rule.setting('font.weight', font.weightOf);

/** What a profile may set, and Candela sets for all. */
const LOOK: Rules = {
  ...COLORS,
  colorscheme: rule.setting('theme', (value, to) =>
    isTable(value)
      ? { light: to.knownTheme(textOf(value.light)), dark: to.knownTheme(textOf(value.dark)) }
      : to.knownTheme(textOf(value)),
  ),
  'font.face': family,
  fontface: family,
  'font.size': size,
  fontsize: size,
  'font.weight': weight,
  fontweight: weight,
  'font.features': (value, to) =>
    font.addFeatures(
      to,
      Object.entries(Object(value) as Table).map(([tag, on]) =>
        on === 1 ? tag : on ? `${tag}=${on}` : `-${tag}`,
      ),
    ),
  'font.cellheight': rule.setting('font.line_height', (ems) => rounded(numberOf(ems) / 1.3)),
  'font.cellwidth': rule.setting('font.cell_width', (ems) => rounded(numberOf(ems) / 0.6)),
  padding(value, to) {
    const [left, top = left, right = left, bottom = top] = numbersOf(value, ',', 4);
    rule.pad(to, { left, top, right, bottom });
  },
  opacity: rule.setting('window.opacity', (value) => (numberOf(value) > 1 ? numberOf(value) / 100 : value)),
  acrylicopacity: rule.number('window.opacity'),
  useacrylic: rule.usual(rule.OFF),
  cursorshape: rule.cursorShape,
  historysize: rule.number('scrollback.lines'),
  intensetextstyle: rule.exactFor(
    /^(all|bold)$/i,
    'the text is bold as well',
    rule.choice('colors.bold_is_bright', { bright: true, all: true, bold: false, none: false }),
  ),
  adjustindistinguishablecolors: rule.choice('colors.minimum_contrast', {
    never: 1,
    indexed: 1.5,
    always: 1.5,
  }),
  bellstyle(value, to) {
    const styles = [value].flat().flatMap((each) => choiceOf<string[]>(each, BELL_STYLES));
    for (const name of BELL_STYLES.all) to.set(`bell.${name}`, styles.includes(name));
  },
  snaponinput: rule.usual(rule.ON),
};

const GLOBAL: Rules = {
  ...Object.fromEntries(['$schema', '$help', 'defaultprofile'].map((key) => [key, () => undefined])),
  initialcols: rule.number('window.columns'),
  initialrows: rule.number('window.rows'),
  copyonselect: rule.flag('mouse.copy_on_select'),
  copyformatting: rule.usual(rule.OFF),
  worddelimiters: rule.setting('mouse.word_separators', (value) => String(value).replaceAll(' ', '')),
  alwaysshowtabs: rule.choice('window.tab_bar', { true: 'always', false: 'multiple' }),
  multilinepastewarning: rule.flag('security.confirm_paste'),
  confirmclosealltabs: rule.flag('window.confirm_close'),
  launchmode: rule.usual(/^default$/, 'start Candela with --maximized or --fullscreen'),
  firstwindowpreference: rule.choice('restore.workspace', {
    defaultprofile: false,
    persistedwindowlayout: true,
  }),
};

function expanded(value: unknown, { surroundings: { env } }: Migration): string {
  const known: Table = {
    systemroot: 'C:\\Windows',
    windir: 'C:\\Windows',
    programfiles: 'C:\\Program Files',
    ...Object.fromEntries(Object.entries(env).map(([name, text]) => [name.toLowerCase(), text])),
  };
  return textOf(value)
    .replace(/^%USERPROFILE%/i, '~')
    .replace(/%(\w+)%/g, (all, name: string) =>
      String(known[name.toLowerCase()] ?? leaveOut(`${all} is not set`)),
    );
}

/** As Windows reads a command line, where the path of the program needs no quotes for its spaces. */
function commandWords(line: string): string[] {
  const [path] =
    /^(?:[a-z]:|~|\\)\\(?:(?! [-/]| [a-z]:)[^"])*?\.(?:exe|com|bat|cmd)(?=\s|$)/i.exec(line) ?? [];
  if (!path && /^[a-z]:\\\S*( [^-/"\s:\\]+)+\\/i.test(line))
    leaveOut('it is not clear where the path of its program ends');
  // A backslash is an escape only before a quote.
  const words = (line.slice(path?.length).match(/(?:\\\\|\\"|"(?:\\\\|\\"|[^"])*"|\S)+/g) ?? []).map((word) =>
    word.replace(/(\\*)"/g, (_, { length }: string) => '\\'.repeat(length >> 1) + (length % 2 ? '"' : '')),
  );
  return path ? [path, ...words] : words;
}

/** `tables` are ours, and take what the profile runs. */
function programRules(profile: Table, tables: string[][]): Rules {
  const run = (words: string[], to: Migration): void => tables.forEach((table) => rule.run(to, words, table));
  return {
    ...Object.fromEntries(['name', 'guid', 'hidden'].map((key) => [key, () => undefined])),
    commandline: (value, to) => run(commandWords(expanded(value, to)), to),
    source(value, to) {
      if (profile.commandline !== undefined) return;
      const isWsl = /^(windows\.terminal\.wsl|microsoft\.wsl|canonical)/i.test(textOf(value));
      run(
        isWsl
          ? ['wsl.exe', '-d', textOf(profile.name)]
          : choiceOf(value, { 'windows.terminal.powershellcore': ['pwsh.exe'] }),
        to,
      );
    },
    startingdirectory: (value, to) =>
      tables.forEach((table) => to.set([...table, 'cwd'], expanded(value, to))),
    environment(value, to) {
      to.each(Object.entries(Object(value) as Table), ([name, given]) => {
        const text = String(given)
          .replaceAll('$', '$$$$')
          .replace(/%([a-z_]\w*)%/gi, '$${$1}');
        for (const table of tables) rule.setVariable(to, name, rule.expandedAtLaunch(text), table);
      });
    },
  };
}

const isWhole = (key: string): boolean => /^(font\.features|colorScheme|environment)$/i.test(key);

function readProfiles(tree: Tree, to: Migration): void {
  const { defaultProfile, profiles } = tree.data as Table;
  const defaults = [...settingsUnder(tree, ['profiles', 'defaults'], isWhole)];
  const items = itemsAt(tree, Array.isArray(profiles) ? ['profiles'] : ['profiles', 'list']);
  const usual = items.find(({ value }) =>
    [(Object(value) as Table).guid, (Object(value) as Table).name].some(
      (id) => typeof id === 'string' && id.toLowerCase() === String(defaultProfile).toLowerCase(),
    ),
  );
  // A profile has what it does not set itself from the defaults, and `null` there means nothing at all.
  const settingsOf = (inherited: Setting[], { path, value }: (typeof items)[number]): Setting[] =>
    inForce(
      [
        ...inherited.filter(({ key }) => (Object(value) as Table)[key] !== null),
        ...settingsUnder(tree, path, isWhole),
      ],
      ({ key }) => key,
    );
  const commandless = { commandline: rule.lacking('Windows Terminal ignores it among the defaults') };
  if (!usual) to.takeAll(defaults, { ...LOOK, ...programRules({}, [['shell']]), ...commandless });
  const forAll = rule.lacking("all profiles share one look, which is the default profile's");
  for (const item of items) {
    const profile = Object(item.value) as Table;
    const name = profile.name || profile.guid;
    if (typeof name !== 'string') {
      to.take(item, rule.lacking('the profile has no name'));
      continue;
    }
    const own = ['profiles', name];
    if (item === usual) {
      to.takeAll(
        defaults.filter(({ key }) => key === 'commandline'),
        commandless,
      );
      const inherited = defaults.filter(({ key }) => key !== 'commandline');
      to.takeAll(settingsOf(inherited, item), { ...LOOK, ...programRules(profile, [own, ['shell']]) });
    } else if (profile.hidden === true) to.take(item, rule.lacking('the profile is hidden'));
    else {
      const inherited = defaults.filter(({ key }) => /^(startingDirectory|environment)$/i.test(key));
      const look = Object.fromEntries(Object.keys(LOOK).map((key) => [key, forAll]));
      to.takeAll(settingsOf(inherited, item), { ...look, ...programRules(profile, [own]) });
    }
  }
}

function readScheme(tree: Tree, path: KeyPath, to: Migration): void {
  const { name, Name = name } = Object(settingAt(tree, path).value) as Table;
  const read = (): void => to.takeAll(settingsUnder(tree, path), SCHEME);
  if (typeof Name === 'string') to.defineTheme(Name, read);
  else read();
}

function readSettings(tree: Tree, to: Migration): void {
  for (const { path } of itemsAt(tree, ['schemes'])) readScheme(tree, path, to);
  readProfiles(tree, to);
  const bindings = ['actions', 'keybindings'].flatMap((key) => itemsAt(tree, [key]));
  const commands = commandsById(bindings.map(({ value }) => Object(value) as Table));
  for (const item of bindings) {
    to.take(item, (value) => {
      const { keys = [], command, id } = fieldsOf(value, ['keys', 'command', 'id', 'name', 'icon']);
      if (command !== undefined && id === undefined && [keys].flat().length === 0)
        leaveOut("Candela's palette has no commands of your own");
      for (const chord of [keys].flat().map((each) => joinedChordOf(textOf(each)))) {
        to.bind(chord, () => bindingOf(command === undefined ? commands(id) : command, to));
        if (to.bound(chord) !== 'toggle_dropdown') continue;
        // It works from any application.
        to.unset(['keys', chord]);
        to.set('dropdown.hotkey', chord);
      }
    });
  }
  const rest = [...settingsUnder(tree, [])].filter(
    ({ key }) => !/^(schemes|profiles|actions|keybindings)\b/.test(key),
  );
  to.takeAll(rest, GLOBAL, [[/^theme|tab/, rule.OWN_CHROME]]);
}

/** One scheme, a list of them, or a whole settings.json. */
export const WINDOWS_TERMINAL: ForeignFormat = {
  terminal: 'Windows Terminal',
  recognises: (text) => /^\s*(\/[/*]|\{|\[\s*\{)/.test(text),
  places: ({ env: { LOCALAPPDATA: local } }) =>
    local
      ? [
          ...['WindowsTerminal', 'WindowsTerminalPreview'].map((name) =>
            join(local, 'Packages', `Microsoft.${name}_8wekyb3d8bbwe`, 'LocalState'),
          ),
          join(local, 'Microsoft', 'Windows Terminal'),
        ].map((folder) => join(folder, 'settings.json'))
      : [],
  read(file, text, to) {
    const tree = readJson(file, text);
    const { data } = tree;
    if (!isTable(data)) for (const { path } of itemsAt(tree, [])) readScheme(tree, path, to);
    else if (['schemes', 'profiles', 'actions', 'keybindings'].some((key) => key in data))
      readSettings(tree, to);
    else readScheme(tree, [], to);
  },
};
