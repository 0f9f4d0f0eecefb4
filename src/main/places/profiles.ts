import { didYouMean } from '../../config/suggest.js';
import { isSystemProfile } from '../../config/system-profiles.js';
import type { App } from '../app.js';
import type { Profiles } from '../policy/resolve-pane.js';
import { systemProfile } from './system-shells.js';

/** Those of the config, and the shells that Windows has. */
export function profilesOf({ loaded: { config } }: App): Profiles {
  return {
    shell: config.shell,
    find(name) {
      if (Object.hasOwn(config.profiles, name)) return config.profiles[name];
      return process.platform === 'win32' ? systemProfile(name, process.env) : undefined;
    },
  };
}

export function checkProfile(app: App, name: string | undefined): void {
  if (name === undefined || profilesOf(app).find(name)) return;
  if (isSystemProfile(name, process.platform)) throw new Error(`${name} is not installed.`);
  const known = Object.keys(app.loaded.config.profiles);
  throw new Error(`There is no profile ${JSON.stringify(name)}${didYouMean(name, known)}`);
}
