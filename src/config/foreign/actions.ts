// How another terminal's action becomes one of our bindings.
import { parseActionCall } from '../../workspace/actions.js';
import type { Condition } from '../../workspace/binding.js';
import type { Table } from '../loading/validate.js';
import type { Migration } from './migration.js';
import { leaveOut } from './setting.js';

export type Step = string | Table;
export type Bound = Step | Step[] | false;

/** A binding that does nearly what was asked for. Its line is listed with the difference. */
export class Near {
  constructor(
    readonly bound: Bound,
    readonly difference: string,
  ) {}
}

/**
 * Each key is a pattern for the whole of an action with its arguments, so that none can be overlooked. A function is
 * given the pattern's groups. The first that matches counts.
 */
export type Actions = Record<string, Bound | Near | ((...groups: string[]) => Bound | Near)>;

export function bindingOf(actions: Actions, text: string, to: Migration): Bound {
  for (const [pattern, entry] of Object.entries(actions)) {
    const groups = new RegExp(`^(?:${pattern})$`, 'is').exec(text)?.slice(1);
    if (!groups) continue;
    const found = typeof entry === 'function' ? entry(...groups) : entry;
    if (!(found instanceof Near)) return found;
    to.differs(found.difference);
    return found.bound;
  }
  const [name] = text.split(/[\s:]/);
  const isKnown = Object.keys(actions).some((pattern) => pattern.match(/[\w-]+/g)?.includes(name));
  return leaveOut(`Candela has no action like ${isKnown ? text : name}`);
}

export const MOST_STEPS = 32;
export const SWALLOW: Step = { send: '' };
export const SIDE = '(left|right|up|down|top|bottom)';

/** For a pattern whose group is `SIDE`. */
export const towards =
  (action: string) =>
  (side: string): string =>
    `${action}_${side.toLowerCase().replace('top', 'up').replace('bottom', 'down')}`;

/** For an action of ours that takes one step, where theirs takes a count with a sign. */
export const stepping =
  (back: string, forth: string) =>
  (count: string): Bound =>
    Number(count) === 0 || Math.abs(Number(count)) > MOST_STEPS
      ? leaveOut(`Candela cannot take ${count} steps`)
      : listOf(Array<Step>(Math.abs(Number(count))).fill(Number(count) < 0 ? back : forth));

export function fontStep(action: 'increase' | 'decrease', points = '1'): Bound | Near {
  const bound = `${action}_font_size`;
  return Number(points) === 1 ? bound : new Near(bound, 'Candela has its own step of size');
}

/** The steps of several bindings as one. */
export function listOf(bindings: readonly Bound[]): Bound {
  const steps = bindings.flatMap<Step>((bound) => (bound === false ? [] : bound));
  return steps.length > 1 ? steps : (steps[0] ?? false);
}

function tableOf(step: Step): Table {
  if (typeof step !== 'string') return step;
  const [name, ...words] = step.split(' ');
  const { action, args } = parseActionCall(name, words.length > 0 ? [words.join(' ')] : []);
  return { action, ...args };
}

/** Adds a condition to each step. */
export function guarded(bound: Bound, condition: Condition, kind: 'when' | 'unless' = 'when'): Bound {
  if (bound === false || Object.keys(condition).length === 0) return bound;
  const guard = (step: Table): Table =>
    kind in step ? leaveOut('its conditions cannot be combined') : { ...step, [kind]: condition };
  return listOf([bound].flat().map(tableOf).map(guard));
}

/** Lets the program have the key as well. It goes before an action, which may move the focus, and after text. */
export function withKey(bound: Bound, key: Bound): Bound {
  const isText = [bound].flat().every((step) => typeof step === 'object' && 'send' in step);
  return listOf(isText ? [bound, key] : [key, bound]);
}
