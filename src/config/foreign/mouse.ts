import { canonicalGesture } from '../../input/gesture-names.js';
import { modifiersOf } from './chords.js';
import { leaveOut } from './setting.js';
import { choiceOf } from './values.js';

export const MOUSE = ['mouse_bindings'];

const BUTTONS = {
  ...{ left: 'left', b1: 'left', right: 'right', b2: 'right', middle: 'middle', b3: 'middle' },
  ...{ back: 'back', b4: 'back', forward: 'forward', b5: 'forward' },
  ...{ wheel_up: 'wheel_up', wheelup: 'wheel_up', wheel_down: 'wheel_down', wheeldown: 'wheel_down' },
};

/** Our spelling of a button and its modifiers. */
export function gestureOf(modifiers: readonly string[], button: string, clicks = 1): string {
  const name = choiceOf(clicks, { 1: '', 2: 'double_', 3: 'triple_' }) + choiceOf(button, BUTTONS);
  try {
    return canonicalGesture([...modifiersOf(modifiers), name].join('+'));
  } catch (error) {
    return leaveOut((error as Error).message.split(':')[0]);
  }
}
