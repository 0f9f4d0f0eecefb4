import type { KeyPath } from '../loading/problem.js';
import { isTable } from '../loading/validate.js';

/** One setting of another terminal, and where it stands. */
export interface Setting {
  key: string;
  value: unknown;
  file: string;
  /** From 1. A binary file has none. */
  line?: number;
}

/** A file of nested tables. */
export interface Tree {
  file: string;
  data: unknown;
  lineOf(path: KeyPath): number | undefined;
}

/** Why a setting is not carried over. */
export class LeftOut extends Error {}

export function leaveOut(reason: string): never {
  throw new LeftOut(reason);
}

/** The setting at a path, named as from the path's `root`th step. */
export function settingAt(tree: Tree, path: KeyPath, root = 0): Setting {
  const value = path.reduce<unknown>(
    (inner, step) => (inner as Record<string, unknown> | undefined)?.[step],
    tree.data,
  );
  const lines = path.map((_, index) => tree.lineOf(path.slice(0, index + 1)));
  return { key: path.slice(root).join('.'), value, file: tree.file, line: lines.findLast(Boolean) };
}

/** No terminal's settings lie deeper, and YAML's aliases can nest without end. */
const MAX_DEPTH = 8;

/** The settings under a path. A table is one setting only if `isWhole` says so; a list is always one. */
export function* settingsUnder(
  tree: Tree,
  path: KeyPath,
  isWhole: (key: string) => boolean = () => false,
  root = path.length,
): Generator<Setting & { path: KeyPath }> {
  const setting = settingAt(tree, path, root);
  if (setting.value === undefined || setting.value === null) return;
  if (!isTable(setting.value) || isWhole(setting.key) || path.length > MAX_DEPTH)
    return yield { ...setting, path };
  for (const key of Object.keys(setting.value)) yield* settingsUnder(tree, [...path, key], isWhole, root);
}

/** Each item of the list at a path, as a setting. */
export function itemsAt(tree: Tree, path: KeyPath): (Setting & { path: KeyPath })[] {
  const { value } = settingAt(tree, path);
  if (!Array.isArray(value)) return [];
  return value.map((_, index) => ({
    ...settingAt(tree, [...path, index]),
    key: path.join('.'),
    path: [...path, index],
  }));
}

/**
 * The settings that no later one overrides. `overrides` gives the key whose earlier settings one puts an end to: its
 * own, unless those add up.
 */
export function inForce(settings: Setting[], overrides: (setting: Setting) => string | undefined): Setting[] {
  const ended = new Set<string | undefined>();
  return settings
    .toReversed()
    .filter((setting) => !ended.has(setting.key) && ended.add(overrides(setting)))
    .reverse();
}

/** Moves to the front, in that order, the settings that others build on. */
export function leading(keys: string[], settings: Setting[]): Setting[] {
  const turn = ({ key }: Setting): number => (keys.includes(key) ? keys.indexOf(key) : keys.length);
  return settings.toSorted((a, b) => turn(a) - turn(b));
}
