import type { App } from '../../app.js';
import { PrivateFiles } from '../../private-files.js';

/** Removes this app's temporary files as it quits, and a crashed one's once it has started. */
export function sweeping(app: App): void {
  const files = app.part(PrivateFiles);
  const report = (error: unknown): void => app.log.error('removing temporary files', error);
  void app.launched.then(() => files.removeAbandoned()).catch(report);
  app.on('quitting', (waitFor) => waitFor(files.removeOwn().catch(report)));
}
