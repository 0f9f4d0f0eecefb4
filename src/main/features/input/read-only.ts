import type { AppPane } from '../../app-pane.js';
import type { App } from '../../app.js';

/** Tells a pane's worker, whose gate keeps input from the program, whether the pane is read-only. */
export function readOnly(app: App): void {
  const tell = ({ terminal, state }: AppPane): void => terminal?.send('setReadOnly', state.readOnly === true);
  app.on('pane-opened', tell).on('pane-changed', tell);
}
