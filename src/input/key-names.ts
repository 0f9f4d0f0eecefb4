import { FUNCTIONAL_KEYS } from './functional-keys.js';
import { ALT, CTRL, HELD_MODIFIERS, isOneCharacter, SHIFT, SUPER } from './key.js';
import type { KeyChord, KeyInput } from './key.js';
import { latinStandIn, PHYSICAL_KEYS, type PhysicalKey, physicalKey } from './physical-keys.js';

export class KeyNameError extends Error {}

/** In the order they are written, each under its usual name first. */
const MODIFIER_NAMES: [bit: number, names: string[]][] = [
  [CTRL, ['ctrl', 'control', 'ctl', 'c']],
  [ALT, ['alt', 'option', 'opt', 'meta', 'm', 'a']],
  [SHIFT, ['shift', 's']],
  [SUPER, ['super', 'cmd', 'command', 'win', 'windows', 'd']],
];

const ALIASES: Record<string, string> = {
  escape: 'esc',
  enter: 'return ret cr',
  backspace: 'bs bspace',
  insert: 'ins ic',
  delete: 'del dc',
  page_up: 'pgup ppage prior',
  page_down: 'pgdn pgdown npage next',
  up: 'arrowup',
  down: 'arrowdown',
  left: 'arrowleft',
  right: 'arrowright',
  menu: 'contextmenu apps',
  ' ': 'space spc',
  '+': 'plus',
  '-': 'minus',
  '=': 'equal equals',
  ',': 'comma',
  '.': 'period dot',
  '/': 'slash',
  '\\': 'backslash',
  ';': 'semicolon',
  ':': 'colon',
  "'": 'quote apostrophe',
  '`': 'grave backquote backtick',
  '[': 'bracketleft leftbracket',
  ']': 'bracketright rightbracket',
  _: 'underscore',
  '|': 'pipe bar',
  '<': 'less lt',
  '>': 'greater gt',
};

/** `PageUp`, `page_up` and `page-up` are one name. */
const squash = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');

const KEYS_BY_NAME = new Map([
  ...[...FUNCTIONAL_KEYS.keys()].map((key) => [squash(key), key] as const),
  ...Object.entries(ALIASES).flatMap(([key, names]) => names.split(' ').map((name) => [name, key] as const)),
]);

/**
 * Reads "ctrl+shift+t", "Enter", "F5", "C-c" or "^C". Letter case is ignored, except that a capital
 * letter alone means Shift and that letter.
 * @throws KeyNameError with a message fit for the user.
 */
export function parseKeyName(name: string): KeyChord {
  let rest = name.replace(/^\^(?=.$)/, 'ctrl+');
  let mods = 0;
  for (let prefix; (prefix = /^([a-z]+)[+-](?=.)/i.exec(rest));) {
    const word = prefix[1].toLowerCase();
    const modifier = MODIFIER_NAMES.find(([, names]) => names.includes(word));
    if (!modifier) break;
    mods |= modifier[0];
    rest = rest.slice(prefix[0].length);
  }
  if (isOneCharacter(rest) && !/\p{Cc}/u.test(rest)) {
    const key = isOneCharacter(rest.toLowerCase()) ? rest.toLowerCase() : rest;
    return { key, mods: mods === 0 && key !== rest ? SHIFT : mods };
  }
  if (/^(btab|backtab)$/i.test(rest)) return { key: 'tab', mods: mods | SHIFT };
  const key = KEYS_BY_NAME.get(squash(rest));
  if (key !== undefined) return { key, mods };
  const [, modifier] = /^([^+]+)\+./.exec(rest) ?? [];
  const where = rest === name && !modifier ? '' : ` in ${JSON.stringify(name)}`;
  throw new KeyNameError(
    modifier
      ? `unknown modifier ${JSON.stringify(modifier)}${where}: use ctrl, alt, shift or super (cmd)`
      : `unknown key ${JSON.stringify(rest)}${where}: use one character or a name such as enter, f5 or page_up`,
  );
}

/** Reads names with spaces between them. */
export function parseKeyNames(names: string): KeyChord[] {
  return names.trim().split(/\s+/).map(parseKeyName);
}

/** The one spelling of a chord, such as "ctrl+shift+t". It has no spaces, and `parseKeyName` reads it back. */
export function formatKeyName({ key, mods }: KeyChord): string {
  const modifiers = MODIFIER_NAMES.filter(([bit]) => mods & bit).map(([, names]) => names[0]);
  return [...modifiers, key === ' ' ? 'space' : key === '+' ? 'plus' : key].join('+');
}

/**
 * French and Czech layouts need Shift for digits, yet their users press Ctrl or Command and the digit's key alone.
 * That never costs a key that means something to programs, as Alt+& and Ctrl+_ do.
 */
function digitStandIn({ code, key, text = key, mods }: KeyInput): PhysicalKey | undefined {
  const isFree = mods & SUPER || (mods & CTRL && !/^[@-~]$/.test(text)) || /^\p{Nd}$/u.test(key);
  return isFree ? physicalKey(code) : undefined;
}

/**
 * The names (as from `formatKeyName`) under which a keymap may have bound a key, best first. Ctrl+Shift+=
 * is also "ctrl+plus", a Russian Ctrl+Shift+Е is "ctrl+shift+t", and the keypad's Enter is "enter".
 */
export function keyNamesOf(input: KeyInput): string[] {
  const mods = input.mods & HELD_MODIFIERS;
  const chords: KeyChord[] = [{ key: input.key, mods }];
  const addSymbol = (symbol: string | undefined): void => {
    if (!symbol || symbol.toLowerCase() === input.key || /[\p{Lu}\p{Ll}]/u.test(symbol)) return;
    chords.push({ key: symbol, mods: mods & ~SHIFT });
    // Where a bracket needs Shift, as in Latin America, this is the only way to type Ctrl+[.
    if (!(mods & CTRL && '[]'.includes(symbol))) chords.push({ key: symbol, mods });
  };
  const twin = FUNCTIONAL_KEYS.get(input.key)?.twin;
  if (twin) chords.push({ key: twin, mods });
  else addSymbol(input.text);
  const standIn = input.code?.startsWith('Digit') ? digitStandIn(input) : latinStandIn(input);
  if (standIn && mods & ~SHIFT && standIn.key !== input.key) chords.push({ key: standIn.key, mods });
  if (mods & SHIFT && mods & ~SHIFT) addSymbol(latinStandIn(input)?.shifted);
  return [...new Set(chords.map(formatKeyName))];
}

/** The press of a chord on a US keyboard. */
export function keyInputFor({ key, mods }: KeyChord): KeyInput {
  const physical = PHYSICAL_KEYS.find((candidate) => candidate.key === key || candidate.shifted === key);
  if (physical?.shifted === key) return keyInputFor({ key: physical.key, mods: mods | SHIFT });
  const character = FUNCTIONAL_KEYS.get(key)?.twin ?? key;
  const shifted = physical?.shifted ?? character.toUpperCase();
  const text = isOneCharacter(character) ? (mods & SHIFT ? shifted : character) : undefined;
  return { type: 'press', key, mods, text, code: physical?.code, keyCode: physical?.virtualKey };
}
