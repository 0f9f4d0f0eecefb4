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
  private intervalStart = 0;
  /** A timer wakes the thread, so there is one only for tasks that wait. */
  private isTiming = false;

  constructor(
    private readonly intervalMs: number,
    { burst = 1, refill = burst, clock = systemClock }: ThrottleOptions = {},
  ) {
    this.options = { burst, refill, clock };
  }

  request(key: Key, task: () => void): void {
    if (!this.isTiming) this.catchUp();
    if (this.spent < this.options.burst) {
      this.spent++;
      return task();
    }
    this.waiting.set(key, task);
    if (!this.isTiming)
      this.wait(Math.max(0, this.intervalStart + this.intervalMs - this.options.clock.now()));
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

  /** Counts the intervals that have passed with no timer. A clock that has been set back starts afresh. */
  private catchUp(): void {
    const { refill, clock } = this.options;
    const now = clock.now();
    const passed = Math.floor((now - this.intervalStart) / this.intervalMs);
    this.spent = passed >= 0 ? Math.max(0, this.spent - passed * refill) : 0;
    this.intervalStart = this.spent === 0 ? now : this.intervalStart + passed * this.intervalMs;
  }

  private wait(delayMs: number): void {
    const { refill, clock } = this.options;
    this.isTiming = true;
    clock.after(delayMs, () => {
      const due = this.take(refill);
      this.spent = Math.max(0, this.spent - refill) + due.length;
      this.intervalStart = clock.now();
      this.isTiming = false;
      if (this.waiting.size > 0) this.wait(this.intervalMs);
      for (const task of due) task();
    });
  }
}

/** Runs a task at once, then at most once an interval. The last call always gets its run. */
export function throttled(intervalMs: number, task: () => void): () => void {
  const throttle = new Throttle(intervalMs);
  return () => throttle.request(undefined, task);
}
