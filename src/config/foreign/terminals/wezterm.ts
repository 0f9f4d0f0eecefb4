import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expandHome } from '../../../platform/paths.js';
import { ANSI_NAMES } from '../../themes/color-names.js';
import type { ForeignFormat, Migration, Rule, Rules } from '../migration.js';
import * as rule from '../rules.js';
import { leaveOut, settingAt, settingsUnder } from '../setting.js';
import { readToml } from '../syntax.js';

const eight =
  (first: number): Rule =>
  (value, to) =>
    [value]
      .flat()
      .slice(0, 8)
      .forEach((color, index) => to.color(ANSI_NAMES[first + index], color));

const RULES: Rules = {
  foreground: rule.color('foreground'),
  background: rule.color('background'),
  cursor_bg: rule.color('cursor'),
  cursor_fg: rule.color('cursor_text'),
  selection_bg: rule.color('selection_background'),
  selection_fg: rule.color('selection_foreground'),
  ansi: eight(0),
  brights: eight(8),
};

function readScheme(file: string, text: string, to: Migration): void {
  const tree = readToml(file, text);
  const { value: name } = settingAt(tree, ['metadata', 'name']);
  const read = (): void => to.takeAll(settingsUnder(tree, ['colors']), RULES, [[rule.ANY, rule.OWN_CHROME]]);
  if (typeof name === 'string') to.defineTheme(name, read);
  else read();
}

export const WEZTERM_SCHEME: ForeignFormat = {
  terminal: 'WezTerm',
  recognises: (text) => /^[ \t]*(ansi|brights)[ \t]*=[ \t]*\[/m.test(text) && /^[ \t]*\[colors\]/m.test(text),
  read: readScheme,
};

/** Its config is a program. It is searched for the name of a scheme, and never run. */
export const WEZTERM: ForeignFormat = {
  terminal: 'WezTerm',
  recognises: (text, file) => /\.lua$/i.test(file) || /require\s*\(?\s*["']wezterm["']/.test(text),
  places: (surroundings) => [
    rule.configHome(surroundings, 'wezterm', 'wezterm.lua'),
    expandHome('~/.wezterm.lua', surroundings.platform, surroundings.env),
  ],
  read(file, text, to) {
    const reason =
      "WezTerm's config is a Lua program, which Candela never runs; only the name of its colour scheme is read";
    to.take({ key: 'the config', value: '', file }, () => leaveOut(reason));
    // Comments go, and leave their line breaks.
    const code = text.replace(/--\[(=*)\[[^]*?\]\1\]|--.*/g, (comment) => comment.replace(/[^\n]/g, ''));
    const settings = code.split('\n').flatMap((line, index) => {
      const [, , value, rest] = /\bcolor_scheme\s*=\s*(["'])(.+?)\1(.*)/.exec(line) ?? [];
      return value ? { key: 'color_scheme', value, rest, file, line: index + 1 } : [];
    });
    for (const setting of settings) {
      const { value: name, rest } = setting;
      to.take(setting, () => {
        if (/^\s*(\.\.|and\b|or\b)/.test(rest)) leaveOut('the program works the name out');
        if (name !== settings.at(-1)?.value)
          leaveOut('the program names several schemes, and the last is taken');
        const own = join(dirname(file), 'colors', `${name}.toml`);
        if (existsSync(own)) to.defineTheme(name, () => to.include(own, readScheme));
        // WezTerm adds the collection that a scheme came from to its name.
        to.set(
          'theme',
          to.knownTheme(existsSync(own) ? name : name.replace(/ \((Gogh|base16|terminal\.sexy)\)$/, '')),
        );
      });
    }
  },
};
