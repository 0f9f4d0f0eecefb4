import { headlessSettings } from '../config/headless.js';
import { ConfigError } from '../config/load.js';
import type { PaneSettings } from '../protocol/pane.js';
import { UsageError } from './errors.js';

export function overriddenSettings(overrides: string[]): PaneSettings {
  try {
    return headlessSettings(overrides);
  } catch (error) {
    throw error instanceof ConfigError ? new UsageError(error.message) : error;
  }
}
