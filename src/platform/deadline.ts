/** What the work gives, or undefined once it has taken `ms`. The work goes on, and a later failure is not heard. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    // When this thread was the slow one, the answer is waiting behind the timer.
    const timer = setTimeout(() => setImmediate(resolve, undefined), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Whether the work has ended by then, well or badly. */
export async function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return (await within(ms, Promise.allSettled([work]))) !== undefined;
}
