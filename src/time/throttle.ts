import { type Clock, systemClock } from './clock.js';

export interface ThrottleOptions {
  /** How many tasks may run at once after a rest. */
  burst?: number;
  /** How many more may run for each interval that passes. */
  refill?: number;
  clock?: Clock;
}

/** Runs tasks at once while they are few. Of those that must wait, the latest of each key always gets its run. */
export class Throttle<Key = void> {
  private readonly waiting = new Map<Key, () => void>();
  private readonly options: Required<ThrottleOptions>;
  private spent = 0;

  constructor(
    private readonly intervalMs: number,
    { burst = 1, refill = burst, clock = systemClock }: ThrottleOptions = {},
  ) {
    this.options = { burst, refill, clock };
  }

  request(key: Key, task: () => void): void {
    if (this.spent === this.options.burst) return void this.waiting.set(key, task);
    if (this.spent++ === 0) this.rest();
    task();
  }

  cancel(key: Key): void {
    this.waiting.delete(key);
  }

  /** Runs all that waits. */
  flush(): void {
    for (const task of this.take(Infinity)) task();
  }

  private take(count: number): (() => void)[] {
    const taken = [...this.waiting].slice(0, count);
    for (const [key] of taken) this.waiting.delete(key);
    return taken.map(([, task]) => task);
  }

  private rest(): void {
    const { refill, clock } = this.options;
    clock.after(this.intervalMs, () => {
      const due = this.take(refill);
      this.spent = Math.max(0, this.spent - refill) + due.length;
      if (this.spent > 0) this.rest();
      for (const task of due) task();
    });
  }
}

/** Runs a task at once, then at most once an interval. The last call always gets its run. */
export function throttled(intervalMs: number, task: () => void): () => void {
  const throttle = new Throttle(intervalMs);
  return () => throttle.request(undefined, task);
}
