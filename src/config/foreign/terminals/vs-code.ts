import { ANSI_NAMES } from '../../themes/color-names.js';
import type { ForeignFormat, Rules } from '../migration.js';
import * as rule from '../rules.js';
import { leading, settingsUnder } from '../setting.js';
import { readJson } from '../syntax.js';

/** A later key wins, and the background is there for a translucent colour to mix with. */
const RULES: Rules = {
  'editor.background': rule.color('background'),
  'editor.foreground': rule.color('foreground'),
  'terminal.background': rule.color('background'),
  'terminal.foreground': rule.color('foreground'),
  'terminal.selectionbackground': rule.color('selection_background'),
  'terminal.selectionforeground': rule.color('selection_foreground'),
  'terminalcursor.foreground': rule.color('cursor'),
  'terminalcursor.background': rule.color('cursor_text'),
  ...Object.fromEntries(
    ANSI_NAMES.map((name) => [`terminal.ansi${name.replace('_', '')}`, rule.color(name)]),
  ),
};

/** A theme's file, a settings.json that customises colours, or only those colours. */
export const VS_CODE: ForeignFormat = {
  terminal: 'VS Code',
  recognises: (text) => /"(terminal\.(ansi\w+|(fore|back)ground)|editor\.background)"\s*:/i.test(text),
  read(file, text, to) {
    // Snippets are passed around without their outer braces.
    const tree = readJson(file, /^\s*"/.test(text) ? `{${text}\n}` : text);
    const settings = [...settingsUnder(tree, [])].map((each) => ({
      ...each,
      key: String(each.path.at(-1)).toLowerCase(),
    }));
    // `"[Name]": { ... }` holds colours for one of the editor's themes.
    const isForAll = ({ path }: (typeof settings)[number]): boolean =>
      !path.some((step) => String(step).startsWith('['));
    const own = settings.filter(({ key }) => Object.hasOwn(RULES, key) || /^(terminal|include$)/.test(key));
    const general = own.some((each) => isForAll(each) && Object.hasOwn(RULES, each.key));
    const first = own
      .find((each) => !isForAll(each))
      ?.path.slice(0, -1)
      .join();
    const isTaken = (each: (typeof own)[number]): boolean =>
      isForAll(each) || (!general && each.path.slice(0, -1).join() === first);
    to.takeAll(leading(Object.keys(RULES), own.filter(isTaken)), RULES);
    for (const each of own)
      if (!isTaken(each)) to.take(each, rule.lacking("it is for only one of the editor's themes"));
  },
};
