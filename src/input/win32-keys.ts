import { ALT, CAPS_LOCK, CTRL, HELD_MODIFIERS, NUM_LOCK, SHIFT } from './key.js';
import type { KeyInput } from './key.js';
import { plainCharacters } from './legacy-keys.js';
import { physicalKey } from './physical-keys.js';

/** The bits of a console key record's `dwControlKeyState`. */
const RIGHT_ALT_PRESSED = 1;
const LEFT_ALT_PRESSED = 2;
const RIGHT_CTRL_PRESSED = 4;
const LEFT_CTRL_PRESSED = 8;
const SHIFT_PRESSED = 16;
const NUMLOCK_ON = 32;
const CAPSLOCK_ON = 128;
const ENHANCED_KEY = 256;

/** The characters that Windows attaches to a key press. */
function charactersOf(input: KeyInput): string {
  const ctrl = input.mods & CTRL;
  if (input.type === 'release' || (ctrl && input.mods & ALT)) return '';
  if (input.key === 'backspace') return ctrl ? '\x7f' : '\b';
  const typed = plainCharacters(input);
  if (!ctrl) return typed;
  if (input.key === ' ') return ' ';
  return typed === '\r' && input.text === undefined ? '\n' : typed === input.text ? '' : typed;
}

/** Win32 input mode (9001): `CSI Vk ; Sc ; Uc ; Kd ; Cs ; Rc _`. It knows which keys the program sees as down. */
export class Win32Keyboard {
  private readonly held = new Map<string, KeyInput>();

  get holdsKeys(): boolean {
    return this.held.size > 0;
  }

  encode(input: KeyInput): string {
    const id = input.code ?? input.key;
    if (input.type === 'press') this.held.set(id, input);
    // A key that went down under another protocol stays out of this one until it is pressed again.
    else if (!this.held.has(id)) return '';
    if (input.type === 'release') this.held.delete(id);
    return this.records(input);
  }

  /** Releases every held key, for a pane that is losing the focus. */
  releaseAll(): string {
    const keys = [...this.held.values()];
    this.forget();
    return keys
      .map((key) => this.records({ ...key, type: 'release', mods: key.mods & ~HELD_MODIFIERS }))
      .join('');
  }

  forget(): void {
    this.held.clear();
  }

  private records(input: KeyInput): string {
    const physical = physicalKey(input.code);
    const scanCode = physical?.scanCode ?? 0;
    const state = this.controlState(input.mods) | (scanCode > 0xff ? ENHANCED_KEY : 0);
    const virtualKey = input.keyCode ?? physical?.virtualKey ?? 0;
    const down = input.type === 'release' ? 0 : 1;
    return (charactersOf(input) || '\0')
      .split('')
      .map((unit) => `\x1b[${virtualKey};${scanCode & 0xff};${unit.charCodeAt(0)};${down};${state};1_`)
      .join('');
  }

  private controlState(mods: number): number {
    const sides = (name: string, left: number, right: number): number =>
      this.held.has(`${name}Right`) ? right | (this.held.has(`${name}Left`) ? left : 0) : left;
    return (
      (mods & ALT ? sides('Alt', LEFT_ALT_PRESSED, RIGHT_ALT_PRESSED) : 0) |
      (mods & CTRL ? sides('Control', LEFT_CTRL_PRESSED, RIGHT_CTRL_PRESSED) : 0) |
      // Windows spells AltGr as left Ctrl and right Alt.
      (this.held.get('AltRight')?.key === 'alt_graph' ? LEFT_CTRL_PRESSED | RIGHT_ALT_PRESSED : 0) |
      (mods & SHIFT ? SHIFT_PRESSED : 0) |
      (mods & NUM_LOCK ? NUMLOCK_ON : 0) |
      (mods & CAPS_LOCK ? CAPSLOCK_ON : 0)
    );
  }
}
