import { type Channel, ClosedError } from '../protocol/channel.js';
import type { MainCalls } from '../protocol/window.js';

const MOST_FAULTS = 100;

/** Sends main's log what nothing caught, and what is given to `reportError`. One that recurs in every frame goes once. */
export function logFaults(main: Channel<MainCalls>): void {
  const logged = new Set<string>();
  const log = (event: Event, thrown: unknown): void => {
    if (thrown instanceof ClosedError) return event.preventDefault();
    const { name, message, stack = '' } = thrown instanceof Error ? thrown : new Error();
    if (logged.size >= MOST_FAULTS || logged.has(name + stack)) return;
    logged.add(name + stack);
    main.send('logFault', { name, message, stack });
  };
  // Chromium also sends an event with no error, when a ResizeObserver has to wait for the next frame.
  addEventListener('error', (event) => event.error && log(event, event.error));
  addEventListener('unhandledrejection', (event) => log(event, event.reason));
}

/** For `catch` on a call, whose pane may close under it. Any other failure is logged. Gives `fallback` for both. */
export function orElse<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (!(error instanceof ClosedError)) reportError(error);
    return fallback;
  };
}
