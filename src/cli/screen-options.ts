// The options that `render` and `run` share.
import { MAX_SCREEN_CELLS, MAX_SCREEN_SIDE } from '../grid/screen.js';
import type { PaneHandle } from '../pane/handle.js';
import type { PaneSettings } from '../protocol/pane.js';
import type { TerminalSize } from '../vt/host.js';
import defaultSettings from './default-settings.precomputed.js';
import { UsageError } from './errors.js';

/** There is no font without a window, but programs that draw images ask for a size in pixels. */
const CELL = { cellWidth: 10, cellHeight: 20 };

export const SCREEN_OPTIONS = {
  size: { type: 'string', default: '80x24' },
  format: { type: 'string', default: 'text' },
  history: { type: 'boolean', default: false },
  option: { type: 'string', short: 'o', multiple: true },
} as const;

export type Format = (pane: Pick<PaneHandle, 'call'>, options: { history: boolean }) => Promise<string>;

const FORMATS: Record<string, Format> = {
  text: (pane, options) => pane.call('screenText', options),
};

export function parseFormat(name: string): Format {
  if (Object.hasOwn(FORMATS, name)) return FORMATS[name];
  throw new UsageError(`--format ${name}: expected ${Object.keys(FORMATS).join(' or ')}`);
}

export function parseSize(text: string): TerminalSize {
  const [, cols, rows] = (/^(\d+)x(\d+)$/i.exec(text) ?? []).map(Number);
  if (!cols || !rows)
    throw new UsageError(`--size ${text}: expected COLUMNSxROWS, each at least 1, such as 80x24`);
  if (Math.max(cols, rows) > MAX_SCREEN_SIDE || cols * rows > MAX_SCREEN_CELLS) {
    throw new UsageError(
      `--size ${text}: the limits are ${MAX_SCREEN_SIDE} a side and ${MAX_SCREEN_CELLS} cells`,
    );
  }
  return { cols, rows, ...CELL };
}

export async function parseSettings(overrides: string[] | undefined): Promise<PaneSettings> {
  return overrides
    ? (await import('./overridden-settings.js')).overriddenSettings(overrides)
    : defaultSettings;
}
