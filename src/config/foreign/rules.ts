// The parts that each terminal's rules are made of.
import { join } from 'node:path';
import { type EnvValue, expandVariables } from '../../platform/env-value.js';
import { expandHome } from '../../platform/paths.js';
import type { ThemeColors } from '../sections/colors.js';
import type { Migration, Rule, Surroundings } from './migration.js';
import { leaveOut } from './setting.js';
import { choiceOf, flagOf, numberOf, rounded, textOf } from './values.js';

export const setting =
  (key: string, convert: (value: unknown, to: Migration) => unknown): Rule =>
  (value, to) =>
    to.set(key, convert(value, to));

export const choice = (key: string, choices: Record<string, unknown>): Rule =>
  setting(key, (value) => choiceOf(value, choices));

export const color =
  (key: keyof ThemeColors): Rule =>
  (value, to) =>
    to.color(key, value);

export const lacking =
  (reason: string): Rule =>
  () =>
    leaveOut(reason);

/** For a setting that we lack, whose matching values ask for what Candela does anyway. */
export const usual =
  (values: RegExp, reason = 'Candela has no such setting'): Rule =>
  (value) =>
    values.test(String(value).trim()) || leaveOut(reason);

/** For a rule that keeps all the meaning only of the values that match. */
export const exactFor =
  (values: RegExp, difference: string, rule: Rule): Rule =>
  (value, to, from) => {
    rule(value, to, from);
    if (!values.test(textOf(value))) to.differs(difference);
  };

export const MOST_LINES = 100_000_000;
export const ON = /^(true|yes|y|on|1)$/i;
export const OFF = /^(false|no|n|off|none|0(\.0*)?|)$/i;
export const ANY = /^/;
export const TERM = usual(/^xterm-256color$/, 'Candela sets TERM itself');
export const STATE = lacking('it is not a setting, but something that the app remembers');
export const OWN_CHROME = lacking("Candela's tabs, dividers and bars take their look from the theme");

export function configHome({ platform, env }: Surroundings, ...rest: string[]): string {
  return join(env.XDG_CONFIG_HOME || expandHome('~/.config', platform, env), ...rest);
}

/** A point is a pixel on macOS, and a 72nd of 96 pixels elsewhere. */
export function pixelsOf(points: unknown, { surroundings }: Migration): number {
  return rounded(numberOf(points) * (surroundings.platform === 'darwin' ? 1 : 4 / 3));
}

export type Side = 'top' | 'right' | 'bottom' | 'left';

export function pad(to: Migration, sides: Partial<Record<Side, number>>): void {
  for (const [side, pixels] of Object.entries(sides)) to.set(`window.padding.${side}`, Math.round(pixels));
}

export function run(to: Migration, [program, ...args]: string[], table = ['shell']): void {
  to.set([...table, 'program'], program);
  if (args.length > 0) to.set([...table, 'args'], args);
  else to.unset([...table, 'args']);
}

export function setVariable(to: Migration, name: string, value: EnvValue, table = ['shell']): void {
  if (name === 'TERM' && value !== 'xterm-256color') leaveOut('Candela sets TERM itself');
  if (name !== 'TERM') to.set([...table, 'env', name], value);
}

/** A text in the form of `expand`, as plain text if it names no variable. */
export function expandedAtLaunch(text: string): EnvValue {
  const plain = expandVariables(text, () => undefined);
  return plain === expandVariables(text, () => '') ? plain : { expand: text };
}

export const optionAsAlt = choice('keyboard.option_as_alt', {
  ...{ true: 'both', yes: 'both', both: 'both', false: 'none', no: 'none', none: 'none' },
  ...{ left: 'left', onlyleft: 'left', right: 'right', onlyright: 'right' },
});

export const flag = (key: string): Rule => setting(key, flagOf);
export const number = (key: string): Rule => setting(key, numberOf);
export const cursorShape = exactFor(
  /^(?!doubleunderscore|vintage)/i,
  'the cursor is a plain underline',
  choice('cursor.shape', {
    ...{ block: 'block', filledbox: 'block', bar: 'bar', beam: 'bar' },
    ...{
      underline: 'underline',
      underscore: 'underline',
      doubleunderscore: 'underline',
      vintage: 'underline',
    },
  }),
);
