/** Keeps keys in order with actions that take a moment: what is typed after New Tab goes to the new tab. */
export class InputGate {
  private holds = 0;
  private readonly queue: (() => void)[] = [];

  /** Runs a task at once, or in turn when the gate opens. It must not throw. */
  pass(task: () => void): void {
    this.queue.push(task);
    this.drain();
  }

  /** Shuts the gate until the work is done. Never wait for the user in it. */
  async hold<T>(work: () => Promise<T>): Promise<T> {
    this.holds++;
    try {
      return await work();
    } finally {
      // The caller acts on the result first.
      setImmediate(() => {
        this.holds--;
        this.drain();
      });
    }
  }

  private drain(): void {
    while (this.holds === 0 && this.queue.length > 0) this.queue.shift()?.();
  }
}
