import { paneSettings } from '../src/config/pane-settings.js';
import { defaultConfig } from '../src/config/schema.js';
import { resolveTheme } from '../src/config/themes/theme.js';
import { paneCalls } from '../src/pane/calls.js';
import { Pane, type Program } from '../src/pane/pane.js';
import type { PaneCalls, PaneEvent, PaneSettings } from '../src/protocol/pane.js';
import type { Clock } from '../src/time/clock.js';

export function defaultSettings(scrollbackLines: number): PaneSettings {
  const config = defaultConfig();
  const settings = paneSettings(config, resolveTheme(config, true));
  return { ...settings, terminal: { ...settings.terminal, scrollbackLines } };
}

/** A pane with every feature attached, as in the app, but with no program. */
export function headlessPane(
  cols: number,
  rows: number,
  scrollbackLines: number,
  emit: (event: PaneEvent) => void = () => {},
  { clock, program }: { clock?: Clock; program?: Partial<Program> } = {},
): { pane: Pane; calls: PaneCalls } {
  const pane = new Pane({
    size: { cols, rows, cellWidth: 10, cellHeight: 20 },
    settings: defaultSettings(scrollbackLines),
    program: { send() {}, reply() {}, resize() {}, ...program },
    clock,
    emit,
    hostname: 'bench',
  });
  return { pane, calls: paneCalls(pane) };
}
