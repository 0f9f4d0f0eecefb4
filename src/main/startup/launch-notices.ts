import { type FSWatcher, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { instanceFolder } from '../../platform/instance.js';
import { launchIdIn, parseNotice } from '../../platform/launch-notice.js';
import type { App } from '../app.js';
import { serveLaunch } from './later-launch.js';

/** Serves a launch as soon as its launcher gives notice. Nothing depends on this, so a failure is only logged. */
export function watchForLaunches(app: App, folder: string): FSWatcher | undefined {
  function report(error: unknown): void {
    // The command has withdrawn it, and asks for itself.
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') app.log.error('taking notice of a launch', error);
  }

  function serve(name: string): void {
    const id = launchIdIn(name);
    const notice = id && parseNotice(readFileSync(join(folder, name), 'utf8'));
    if (!notice) return;
    const { env, cwd } = notice;
    serveLaunch(app, {
      id,
      instance: instanceFolder(process.platform, env),
      callerCwd: cwd,
      inheritedEnv: env,
    });
  }

  try {
    return watch(folder, (_, name) => {
      try {
        serve(name ?? '');
      } catch (error) {
        report(error);
      }
    }).on('error', report);
  } catch (error) {
    report(error);
    return undefined;
  }
}
