// Apart from keymap.ts, whose checks would bring zod into the page's launch.
import type { ActionArguments } from '../../workspace/action.js';
import type { Keymap } from './keymap.js';

/** The keys to show beside an action in a menu or the palette. */
export function shortcutFor(
  keymap: Keymap,
  action: string,
  args: ActionArguments = {},
): string[] | undefined {
  const same = (other: ActionArguments = {}): boolean =>
    Object.keys({ ...args, ...other }).every((name) => args[name] === other[name]);
  return keymap.find(
    ({ steps, table }) =>
      table === undefined && steps.length === 1 && steps[0].action === action && same(steps[0].args),
  )?.keys;
}
