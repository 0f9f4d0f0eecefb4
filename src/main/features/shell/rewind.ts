import * as z from 'zod';
import type { App } from '../../app.js';
import { terminalOf, writeRecording } from './scripting.js';

/** Rewinds panes, and exports stretches of their timelines. */
export function rewind(app: App): void {
  app.messages.allowPaneCalls({ rewindTo: z.tuple([z.number().min(0).max(1)]), markRewind: z.tuple([]) });

  app.actions.handle({
    rewind: (target) =>
      app.input.holdPane(target, () => terminalOf(target.pane).call('toggleMode', 'rewind')),
    async export_rewind({ pane, window }, { file, seconds }) {
      const path = await writeRecording(pane, file, (to) =>
        terminalOf(pane).call('exportRewind', to, seconds && 1000 * seconds),
      );
      window.toast(`Saved ${path}`);
      return path;
    },
  });
}
