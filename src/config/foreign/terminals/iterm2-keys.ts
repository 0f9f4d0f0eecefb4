import { chordOf } from '../chords.js';
import type { Rule } from '../migration.js';
import { leaveOut } from '../setting.js';
import { fieldsOf, partsOf, textOfBytes, unescaped } from '../values.js';

/** AppKit's flags, in the order of the bits of xterm's parameter. */
const MODIFIERS = Object.entries({ shift: 0x20000, alt: 0x80000, ctrl: 0x40000, super: 0x100000 });
const ON_KEYPAD = 0x200000;
const FIRST_FUNCTION_KEY = 0xf704;
const KEYS: Record<number, string | undefined> = {
  ...{
    0x03: 'kp_enter',
    0x09: 'tab',
    0x19: 'tab',
    0x0d: 'enter',
    0x1b: 'escape',
    0x20: 'space',
    0x7f: 'backspace',
  },
  ...{ 0xf700: 'up', 0xf701: 'down', 0xf702: 'left', 0xf703: 'right', 0xf728: 'delete' },
  ...{ 0xf729: 'home', 0xf72b: 'end', 0xf72c: 'page_up', 0xf72d: 'page_down' },
};

/** By iTerm2's number. */
const ACTIONS: Record<number, string | ((text: string) => string) | undefined> = {
  ...{
    0: 'next_tab',
    2: 'previous_tab',
    4: 'scroll_to_bottom',
    5: 'scroll_to_top',
    6: 'scroll_rows 1',
    7: 'scroll_rows -1',
  },
  ...{
    8: 'scroll_page_down',
    9: 'scroll_page_up',
    18: 'focus_left',
    19: 'focus_right',
    20: 'focus_up',
    21: 'focus_down',
  },
  ...{ 23: 'toggle_full_screen', 26: 'new_window', 27: 'new_tab', 28: 'split_down', 29: 'split_right' },
  ...{ 30: 'next_pane', 31: 'previous_pane', 33: 'move_tab_left', 34: 'move_tab_right' },
  10: (text) => `\x1b${text}`,
  11: (text) =>
    textOfBytes(
      Buffer.from(
        text
          .trim()
          .split(/\s+/)
          .map((byte) => parseInt(partsOf(byte, '(?:0x)?([\\da-f]{1,2})', 'a byte')[0], 16)),
      ),
    ),
  12: (text) => text.replace(/\\[neat]/g, (escape) => unescaped(escape)),
  13: () => '',
  38: (text) => unescaped(text),
};

const FIELDS = ['Action', 'Text', 'Apply Mode', 'Version', 'Label', 'Escaping', 'Keycode', 'Modifiers'];
/** How the usual sequences of the arrows, Home and End finish. */
const FINALS: Partial<Record<string, string>> = {
  up: 'A',
  down: 'B',
  right: 'C',
  left: 'D',
  home: 'H',
  end: 'F',
};
const KEYPAD: Partial<Record<string, string>> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '.': 'decimal',
  '=': 'equal',
};

/** The key is its character and its modifiers, as in `0xf700-0x260000`. */
export const keyBinding: Rule = (value, to, { key: spelled }) => {
  const [code, flags] = spelled.split('-').map(Number);
  const { Action: number, Text: text = '', 'Apply Mode': scope = 0 } = fieldsOf(value, FIELDS);
  const held = MODIFIERS.filter(([, bit]) => flags & bit).map(([name]) => name);
  const isFunctionKey = code >= FIRST_FUNCTION_KEY && code < FIRST_FUNCTION_KEY + 35;
  const key = KEYS[code] ?? (isFunctionKey ? `f${code - FIRST_FUNCTION_KEY + 1}` : String.fromCharCode(code));
  // Most profiles spell out what every terminal sends, which needs no binding here.
  const parameter = MODIFIERS.reduce((sum, [, bit], index) => sum + (flags & bit ? 1 << index : 0), 1);
  const isUsual =
    (number === 10 &&
      code >= 0xf700 &&
      new RegExp(`^\\[\\d+;${parameter}${FINALS[key] ?? '[P-S~]'}$`).test(String(text))) ||
    (flags === ON_KEYPAD &&
      ((number === 12 && text === key) || (number === 11 && Number(text) === (code === 3 ? 13 : code)))) ||
    (number === 11 &&
      held.join() === 'ctrl' &&
      /[2-8-]/.test(key) &&
      key.length === 1 &&
      Number(text) === ('2345678'.includes(key) ? [0, 27, 28, 29, 30, 31, 127][Number(key) - 2] : 31));
  if (isUsual) return;
  const isOnKeypad = flags & ON_KEYPAD && key.length === 1;
  to.bind(chordOf(held, isOnKeypad ? `kp_${KEYPAD[key] ?? key}` : key), () => {
    const action =
      ACTIONS[Number(number)] ?? leaveOut(`Candela has no action like iTerm2's number ${String(number)}`);
    if (scope !== 0) leaveOut('Candela runs an action on the pane in focus');
    if (typeof action !== 'string') return { send: action(String(text)) };
    if (text && /^(new|split)_/.test(action)) to.differs('not with the profile that it names');
    return action;
  });
};
