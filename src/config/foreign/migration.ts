import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Environment, expandHome } from '../../platform/paths.js';
import { buildKeymap } from '../keys/keymap.js';
import { buildMouseMap } from '../keys/mouse-map.js';
import { type ConfigProblem, describeProblem, formatKeyPath } from '../loading/problem.js';
import { unreadableProblem } from '../loading/toml-file.js';
import { isTable, keepValid, type Table, valueAt } from '../loading/validate.js';
import { configSchema } from '../schema.js';
import type { ThemeColors } from '../sections/colors.js';
import { findTheme } from '../themes/theme.js';
import type { Bound } from './actions.js';
import { leaveOut, LeftOut, type Setting } from './setting.js';
import { readForeignFile } from './syntax.js';
import { colorOf } from './values.js';

const MAX_FILES = 64;
/** These mean "take it from the cell", which is close to what a key that is left out does. */
const RELATIVE_COLOR = /^(none|background|cell-?(fore|back)ground)$/i;

export interface Surroundings {
  platform: string;
  env: Environment;
  /** The installed families. Without them, every font is taken to be there. */
  fonts?: readonly string[];
}

export type Rule = (value: unknown, to: Migration, setting: Setting) => void;
export type Rules = Record<string, Rule | undefined>;

/** Another terminal's files, as a config or as a theme. */
export interface ForeignFormat {
  terminal: string;
  recognises(text: string, file: string): boolean;
  /** Where its users keep their config. */
  places?(surroundings: Surroundings): string[];
  read(file: string, text: string, to: Migration): void;
}

/** A config that is being made from another terminal's settings, and what became of each of those. */
export class Migration {
  readonly values: Table = {};
  /** Where colours go now: `[colors]`, or a theme that is being read. */
  colors: ThemeColors = {};
  readonly themes = new Map<string, ThemeColors>();
  /** For each setting, the reason if it was left out. */
  readonly outcomes = new Map<Setting, string | undefined>();

  private readonly bindings = new Map<string, Setting>();
  private readonly reading: string[] = [];
  private reads = 0;
  private current: Setting | undefined;

  constructor(readonly surroundings: Surroundings) {}

  /** Applies a rule. One that cannot carry the setting over calls `leaveOut`. */
  take(setting: Setting, rule: Rule | undefined): void {
    const outer = this.current;
    this.current = setting;
    this.outcomes.set(setting, undefined);
    try {
      (rule ?? (() => leaveOut('Candela has no such setting')))(setting.value, this, setting);
    } catch (error) {
      if (!(error instanceof LeftOut)) throw error;
      this.outcomes.set(setting, error.message);
    } finally {
      this.current = outer;
    }
  }

  /** Lists the setting that is being taken, although the rest of it is carried over. */
  differs(difference: string): void {
    if (!this.current) return;
    const before = this.outcomes.get(this.current);
    if (before?.includes(difference)) return;
    this.outcomes.set(this.current, `${before ? `${before}, and` : 'carried over, but'} ${difference}`);
  }

  /** Converts the parts of a setting. One that cannot be converted is named, and does not cost the others. */
  each<Part, Result>(parts: readonly Part[], convert: (part: Part) => Result): Result[] {
    const reasons: string[] = [];
    const results = parts.flatMap((part) => {
      try {
        return [convert(part)];
      } catch (error) {
        if (!(error instanceof LeftOut)) throw error;
        reasons.push(error.message);
        return [];
      }
    });
    if (results.length === 0 && reasons.length > 0) leaveOut(reasons.join(', and '));
    for (const reason of reasons) this.differs(reason);
    return results;
  }

  /** Finds each setting's rule by its key, or else by the first of `families` that matches. */
  takeAll(settings: Iterable<Setting>, rules: Rules, families: [RegExp, Rule][] = []): void {
    for (const setting of settings) {
      const key = setting.key.toLowerCase();
      this.take(
        setting,
        Object.hasOwn(rules, key) ? rules[key] : families.find(([keys]) => keys.test(key))?.[1],
      );
    }
  }

  get(key: string): unknown {
    return valueAt(this.values, key.split('.'));
  }

  /** Sets one of our keys, given with dots or as a path, unless the schema refuses the value. */
  set(key: string | string[], value: unknown): void {
    const path = typeof key === 'string' ? key.split('.') : key;
    if (path.includes('__proto__')) leaveOut('that name cannot be used');
    const alone = path.reduceRight<unknown>((inner, step) => ({ [step]: inner }), value) as Table;
    keepValid(configSchema, alone, (problem) => leaveOut(describeProblem(problem)));
    const table = path.slice(0, -1).reduce((outer, step) => {
      if (!Object.hasOwn(outer, step) || !isTable(outer[step])) outer[step] = {};
      return outer[step] as Table;
    }, this.values);
    table[path[path.length - 1]] = value;
  }

  unset(path: string[]): void {
    const table = valueAt(this.values, path.slice(0, -1));
    if (isTable(table)) Reflect.deleteProperty(table, path[path.length - 1]);
  }

  append(key: string, ...items: unknown[]): void {
    this.set(key, [...new Set([...((this.get(key) as unknown[] | undefined) ?? []), ...items])]);
  }

  color(key: keyof ThemeColors | undefined, value: unknown): void {
    if (!key) return leaveOut('themes set only the first 16 colours');
    if (typeof value === 'string' && RELATIVE_COLOR.test(value.trim()))
      Reflect.deleteProperty(this.colors, key);
    else this.colors[key] = colorOf(value, this.colors.background);
  }

  /** The colours that `read` sets make a theme of that name. */
  defineTheme(name: string, read: () => void): void {
    const outer = this.colors;
    this.colors = this.themes.get(name) ?? {};
    try {
      read();
      this.themes.set(name, this.colors);
    } finally {
      this.colors = outer;
    }
  }

  /** The name, if it is that of a theme that has been defined or that we ship. */
  knownTheme(name: string): string {
    return this.themes.has(name) || findTheme(name, {})
      ? name
      : leaveOut(`no theme named "${name}" was found`);
  }

  bound(keys: string, table = ['keys']): Bound | undefined {
    return valueAt(this.values, [...table, keys]) as Bound | undefined;
  }

  /** `table` is the path of one of our tables of bindings. What the keys did before ends, even if `make` leaves out. */
  bind(keys: string, make: () => Bound, table = ['keys']): void {
    this.unset([...table, keys]);
    const binding = make();
    if (binding === false)
      for (const longer of Object.keys(valueAt(this.values, table) ?? {}))
        if (longer.startsWith(`${keys} `)) this.unset([...table, longer]);
    this.set([...table, keys], binding);
    if (this.current) this.bindings.set(formatKeyPath([...table, keys]), this.current);
  }

  pathOf(name: string, from: Setting): string {
    return resolve(dirname(from.file), expandHome(name, this.surroundings.platform, this.surroundings.env));
  }

  /** Reads the first file. */
  begin(file: string, text: string, format: ForeignFormat): void {
    this.reading.push(realpathSync(file));
    format.read(file, text, this);
  }

  /** Reads a file that a setting names. */
  include(file: string, read: (file: string, text: string, to: Migration) => void): void {
    if (!existsSync(file)) leaveOut(`there is no file ${file}`);
    if (++this.reads > MAX_FILES) leaveOut(`more than ${MAX_FILES} files are included`);
    if (this.reading.includes(realpathSync(file))) leaveOut(`${file} includes itself`);
    this.reading.push(realpathSync(file));
    try {
      read(file, readForeignFile(file), this);
    } catch (error) {
      leaveOut(`${file}: ${unreadableProblem(file, error).message}`);
    } finally {
      this.reading.pop();
    }
  }

  /** Takes out the bindings that the keymap refuses, as when one's keys begin another's. */
  dropBadBindings(): void {
    const config = configSchema.parse(this.values);
    const drop = ({ path = [], message }: ConfigProblem): void => {
      const setting = this.bindings.get(formatKeyPath(path));
      if (!setting) return;
      this.outcomes.set(setting, message);
      this.unset(path.map(String));
    };
    for (const build of [buildKeymap, buildMouseMap]) build(config, this.surroundings.platform, drop);
  }
}
