import { formatKeyName, parseKeyName } from '../../input/key-names.js';
import { leaveOut } from './setting.js';

const MODIFIERS: Record<string, string> = {
  mod1: 'alt',
  mod4: 'super',
  '⌘': 'super',
  '⌥': 'alt',
  '⌃': 'ctrl',
  '⇧': 'shift',
};
const DIGITS = 'zero one two three four five six seven eight nine'.split(' ');
/** In lower case and without underscores. Our own parser knows many more. */
const KEYS: Record<string, string> = {
  ...Object.fromEntries(DIGITS.map((name, digit) => [name, String(digit)])),
  back: 'backspace',
  lbracket: '[',
  rbracket: ']',
  graveaccent: '`',
  add: 'plus',
  subtract: '-',
  at: '@',
  asterisk: '*',
  question: '?',
  braceleft: '{',
  braceright: '}',
  app: 'menu',
};
const KEYPAD: Record<string, string> = { plus: 'add', minus: 'subtract', period: 'decimal', equals: 'equal' };

function keyOf(name: string): string {
  if (name.length === 1) return name.toLowerCase();
  const plain = name.toLowerCase().replaceAll('_', '');
  const [, onKeypad] = /^(?:numpad|kp)(.+)$/.exec(plain) ?? [];
  if (onKeypad) return `kp_${KEYPAD[onKeypad] ?? onKeypad}`;
  return /^(?:key|digit)(.)$/.exec(plain)?.[1] ?? (Object.hasOwn(KEYS, plain) ? KEYS[plain] : plain);
}

export function modifiersOf(names: readonly string[]): string[] {
  const lower = names.map((name) => name.trim().toLowerCase()).filter((name) => name && name !== 'none');
  // Our own parser takes Meta for Alt, which it is not to them.
  if (lower.includes('meta')) leaveOut('Candela has no Meta modifier');
  return lower.map((name) => (Object.hasOwn(MODIFIERS, name) ? MODIFIERS[name] : name));
}

/** Our spelling of a key and its modifiers. */
export function chordOf(modifiers: readonly string[], key: string): string {
  try {
    return formatKeyName(parseKeyName([...modifiersOf(modifiers), keyOf(key.trim())].join('+')));
  } catch (error) {
    return leaveOut((error as Error).message.split(':')[0]);
  }
}

/** The same for one such as `Control+Shift+Page_Up` or `ctrl++`. */
export function joinedChordOf(text: string): string {
  const parts = text.trim().split(/\+(?=.)/);
  return chordOf(parts.slice(0, -1), parts.at(-1) ?? '');
}

/** The same for chords with `>` between them. */
export function sequenceOf(text: string): string {
  return text
    .split(/(?<!\+|^)>(?=.)/)
    .map(joinedChordOf)
    .join(' ');
}
