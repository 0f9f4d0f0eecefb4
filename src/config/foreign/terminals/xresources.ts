import { ANSI_NAMES } from '../../themes/color-names.js';
import type { ForeignFormat, Rules } from '../migration.js';
import * as rule from '../rules.js';
import { inForce, type Setting } from '../setting.js';
import { readLines } from '../syntax.js';
import { partsOf } from '../values.js';

const RULES: Rules = {
  foreground: rule.color('foreground'),
  background(value, to) {
    // urxvt puts an opacity before the colour.
    const [percent, color] = partsOf(value, '(?:\\[(\\d+)\\])?(.*)', 'a colour');
    to.color('background', color);
    if (percent) to.set('window.opacity', Number(percent) / 100);
  },
  cursorcolor: rule.color('cursor'),
  cursorcolor2: rule.color('cursor_text'),
  highlightcolor: rule.color('selection_background'),
  highlighttextcolor: rule.color('selection_foreground'),
  ...Object.fromEntries(ANSI_NAMES.map((name, index) => [`color${index}`, rule.color(name)])),
};

/** For every program, or for a terminal. */
const RESOURCE = /^((?:[*.]|u?xterm|u?rxvt|vt100|st)*)[*.](\w+)$/i;

export const XRESOURCES: ForeignFormat = {
  terminal: 'Xresources',
  recognises: (text) => /^[ \t]*[\w*.]*[*.](color\d+|foreground|background)[ \t]*:/im.test(text),
  read(file, text, to) {
    const macros = new Map<string, string>();
    const settings: (Setting & { reach: number })[] = [];
    let conditions = 0;
    for (const setting of readLines(file, text, /^(?!#)([^:\s]+)\s*:\s*(.*)$/, /^(!|\/[/*])/)) {
      const [, directive, name, body] =
        /^#\s*(define|undef|include|if|endif)\w*\s*(\w*)\s*(\S*)/.exec(setting.key) ?? [];
      if (directive === 'if') conditions++;
      else if (directive === 'endif') conditions = Math.max(0, conditions - 1);
      else if (directive === 'include') to.take(setting, rule.lacking('included files are not followed'));
      else if (setting.key.startsWith('#') && !directive) continue;
      else if (conditions > 0) to.take(setting, rule.lacking('it depends on an #if, which is not followed'));
      else if (directive === 'define') macros.set(name, body);
      else if (directive === 'undef') macros.delete(name);
      else {
        const [, owner = '', key = setting.key] = RESOURCE.exec(setting.key) ?? [];
        let value = String(setting.value).replace(/\s+(!|\/[/*]).*$/, '');
        for (let depth = 0; depth < 8; depth++)
          value = value.replace(/\w+$/, (word) => macros.get(word) ?? word);
        settings.push({ ...setting, key, value, reach: owner.match(/\w+/g)?.length ?? 0 });
      }
    }
    // A resource that names the terminal wins over one for every program, wherever it stands.
    to.takeAll(
      inForce(
        settings.sort((a, b) => a.reach - b.reach),
        ({ key }) => key,
      ),
      RULES,
    );
  },
};
