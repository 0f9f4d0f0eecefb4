import type { CoreCalls, PaneSettings } from '../protocol/pane.js';

type DroppingCalls = Pick<CoreCalls, 'configure' | 'clearHistory'>;

/** Unlike `--expose-gc`, an in-process session changes no flag that all threads share. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // Disconnecting from inside the answer's own callback can deadlock.
  setImmediate(() => session.disconnect());
}

/** An idle thread never collects, so history that the user has dropped would keep its memory. */
export function releasingMemory(calls: DroppingCalls, initial: PaneSettings): DroppingCalls {
  let limits = initial.terminal;
  return {
    configure(settings) {
      const { scrollbackLines, scrollbackBytes } = limits;
      limits = settings.terminal;
      calls.configure(settings);
      if (limits.scrollbackLines < scrollbackLines || limits.scrollbackBytes < scrollbackBytes)
        void collectGarbage();
    },
    clearHistory() {
      calls.clearHistory();
      void collectGarbage();
    },
  };
}
