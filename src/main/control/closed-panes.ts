import type { PaneHandle } from '../../pane/handle.js';
import { waitSourceOf } from '../../pane/script/wait-source.js';
import type { WaitSource } from '../../protocol/script.js';
import type { PaneId } from '../../workspace/layout.js';
import type { App } from '../app.js';

const KEPT_PANES = 16;

/** Asks a pane that is about to close for all that a wait could want of it. */
function lastStateOf(terminal: PaneHandle): WaitSource {
  const live = waitSourceOf(terminal);
  const last = live.wait({ until: 'frame', after: 0, timeoutMs: 0 });
  const inspection = live.inspect();
  // A pane whose worker has died answers nothing, which matters only if a script asks.
  void Promise.allSettled([last, inspection]);
  let spent = 0;
  return {
    async wait({ until }) {
      const result = await last;
      const frames = until === 'frame' ? result.frames.filter(({ number }) => number > spent) : [];
      return { ...result, met: true, ended: true, frames };
    },
    async takeFrame(number) {
      const isFresh = number > spent;
      if (isFresh) spent = number;
      return isFresh;
    },
    inspect: () => inspection,
  };
}

/** A pane closes with its program, often before a script can ask. So the last few stay readable. */
export function keepClosedPanes(app: App): ReadonlyMap<PaneId, WaitSource> {
  const closed = new Map<PaneId, WaitSource>();
  app.on('pane-closed', ({ id, terminal }) => {
    if (terminal) closed.set(id, lastStateOf(terminal));
    for (const old of [...closed.keys()].slice(0, -KEPT_PANES)) closed.delete(old);
  });
  return closed;
}
