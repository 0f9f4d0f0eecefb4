/** Modifier bits, numbered as in the kitty keyboard protocol. SUPER is Command on macOS. */
export const SHIFT = 1;
export const ALT = 2;
export const CTRL = 4;
export const SUPER = 8;
export const CAPS_LOCK = 64;
export const NUM_LOCK = 128;
/** The modifiers that are held down, as against the locks. */
export const HELD_MODIFIERS = SHIFT | ALT | CTRL | SUPER;

/** A key with modifiers, as people write it in a keymap or a script. */
export interface KeyChord {
  /** A name from `functional-keys.ts`, or the lower-case character that the key types unshifted. */
  key: string;
  mods: number;
}

/** What happened on the keyboard, whatever bytes a program wants for it. */
export interface KeyInput extends KeyChord {
  type: 'press' | 'repeat' | 'release';
  /** What the layout makes of the key with Shift, Caps Lock and AltGr. Ctrl and Alt do not change it. */
  text?: string;
  /** The physical key, as in `KeyboardEvent.code`. */
  code?: string;
  /** The Windows virtual key, as in `KeyboardEvent.keyCode`. */
  keyCode?: number;
}

/** The same for a key's press, repeats and release, whatever the modifiers do meanwhile. */
export function keyIdOf({ code, key }: KeyInput): string {
  return code ?? key;
}

export function isOneCharacter(text: string): boolean {
  return /^.$/su.test(text);
}

export function codePointOf(text: string): number {
  return text.codePointAt(0) ?? 0;
}

/** Whether the key only changes what other keys mean. Locks do not count. */
export function isModifierKey(key: string): boolean {
  return /^(left_|right_|alt_graph$)/.test(key);
}
