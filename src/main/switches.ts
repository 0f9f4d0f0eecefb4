import { app as electron } from 'electron';
import type { Display, Switch } from '../platform/gpu/routes.js';

/** Adds to Chromium's command line, before Electron is ready. A value that the user gave stays. */
export function addSwitches(switches: readonly Switch[]): void {
  const { commandLine } = electron;
  for (const [name, value] of switches) {
    const given = commandLine.getSwitchValue(name);
    // Only the last list of features counts.
    if (given && name === 'enable-features') commandLine.appendSwitch(name, `${given},${value}`);
    else if (!given) commandLine.appendSwitch(name, value);
  }
}

/** On Linux. Electron has settled this before any script runs. */
export function currentDisplay(): Display {
  return electron.commandLine.getSwitchValue('ozone-platform') === 'wayland' ? 'wayland' : 'x11';
}
