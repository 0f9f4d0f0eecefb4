import { ConfigError, loadConfig } from '../config/load.js';
import { paneSettings } from '../config/pane-settings.js';
import { defaultConfigPath } from '../config/paths.js';
import { resolveTheme } from '../config/theme.js';
import type { PaneSettings } from '../protocol/pane.js';
import { UsageError } from './errors.js';

/** The defaults with `-o` applied. The user's file is left out, so that a script prints the same for everyone. */
export function overriddenSettings(overrides: string[]): PaneSettings {
  try {
    const unsaved = new Map([[defaultConfigPath(process.platform, process.env), '']]);
    const { config } = loadConfig({ overrides, unsaved });
    return paneSettings(config, resolveTheme(config, true));
  } catch (error) {
    throw error instanceof ConfigError ? new UsageError(error.message) : error;
  }
}
