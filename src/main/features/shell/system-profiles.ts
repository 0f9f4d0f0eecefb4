import * as z from 'zod';
import type { App } from '../../app.js';
import { systemProfileNames } from '../../places/system-shells.js';

/** Tells the palette, when it opens, which shells are installed besides those that the config names. */
export function systemProfiles(app: App): void {
  app.messages.handle('systemProfiles', z.tuple([]), async () => {
    const names = process.platform === 'win32' ? await systemProfileNames(process.env) : [];
    return names.filter((name) => !Object.hasOwn(app.loaded.config.profiles, name));
  });
}
