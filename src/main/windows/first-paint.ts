import { settlesWithin } from '../../platform/deadline.js';
import type { App } from '../app.js';

/** A window that the desktop keeps out of sight may never be painted. */
const PATIENCE_MS = 4000;

/** Settles once the first window is on the screen, or no window is about to be. */
export function firstPaint(app: App): Promise<unknown> {
  const painted = new Promise((done) => {
    app.on('window-opened', function watch(window) {
      window.browser.once('show', () => {
        app.off('window-opened', watch);
        // A page that has gone needs the processor no more than one that has drawn.
        window.call('painted').then(done, done);
      });
    });
    app.once('window-connected', () => app.frontWindow?.isHidden && done(undefined));
  });
  return settlesWithin(painted, PATIENCE_MS);
}
