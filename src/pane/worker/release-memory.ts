import type { CoreCalls, PaneSettings } from '../../protocol/pane.js';
import type { SavingCalls } from '../saving/saved-history.js';

type DroppingCalls = Pick<CoreCalls, 'configure' | 'clearHistory'>;

/** Unlike `--expose-gc`, an in-process session changes no flag that all threads share. */
export async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // Disconnecting from inside the answer's own callback can deadlock.
  setImmediate(() => session.disconnect());
}

/** An idle thread never collects, so history that the user has dropped would keep its memory. */
export function releasingMemory(
  calls: DroppingCalls,
  saving: SavingCalls,
  initial: PaneSettings,
): DroppingCalls {
  // A save holds all the pages that there were as it began.
  const release = (): void => void saving.historySettled().then(collectGarbage);
  let limits = initial.terminal;
  return {
    configure(settings) {
      const { scrollbackLines, scrollbackBytes } = limits;
      limits = settings.terminal;
      calls.configure(settings);
      if (limits.scrollbackLines < scrollbackLines || limits.scrollbackBytes < scrollbackBytes) release();
    },
    clearHistory(keepsScreen) {
      calls.clearHistory(keepsScreen);
      release();
    },
  };
}
