import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { LATE, Lease } from '../../../src/pane/tmux/lease.js';
import { TmuxError } from '../../../src/tmux/protocol.js';

afterEach(() => void vi.useRealTimers());

/** A tmux whose clock is `aheadMs` ahead, behind a link that carries nothing until it is told to. */
async function leased(aheadMs: number) {
  const link = { aheadMs, arrived: [] as number[], underWay: [] as (() => void)[] };
  const seconds = () => Math.floor((Date.now() + link.aheadMs) / 1000);
  const lease = new Lease({
    run: async ([guard, key]) => {
      if (!key) return String(seconds());
      return new Promise((resolve, reject) =>
        link.underWay.push(() => {
          if (seconds() >= Number(/,(\d+)\\175/.exec(guard)![1]))
            return reject(new TmuxError(`tmux: unknown command: ${guard.split(' ').at(-1)}`));
          link.arrived.push(Number(key));
          resolve('');
        }),
      );
    },
  });
  await lease.readClock();
  const type = (key: number) =>
    lease.send(lease.era, [String(key)]).then(
      () => 'sent',
      (error: Error) => error.message,
    );
  const carry = async () => {
    link.underWay.shift()?.();
    await vi.advanceTimersByTimeAsync(0);
  };
  return { link, lease, type, carry };
}

test('keys arrive in order or are reported, never past a hole that the user has not heard of, nor after the lease', async () => {
  vi.useFakeTimers();
  const step = fc.oneof(fc.constantFrom('type', 'carry'), fc.integer({ min: 1, max: 6000 }));
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: -1e7, max: 1e7 }),
      fc.array(step, { size: 'medium' }),
      async (ahead, steps) => {
        const { link, lease, type, carry } = await leased(ahead);
        const keys: { outcome?: string; failuresKnown: number }[] = [];
        const failuresIn = (some: typeof keys) => some.filter(({ outcome }) => outcome === LATE).length;
        for (const each of steps) {
          if (typeof each === 'number') await vi.advanceTimersByTimeAsync(each);
          else if (each === 'carry') await carry();
          else {
            const key: (typeof keys)[0] = { failuresKnown: failuresIn(keys) };
            void type(keys.push(key) - 1).then((outcome) => (key.outcome = outcome));
          }
        }
        await vi.advanceTimersByTimeAsync(lease.remainingMs);
        const arrived = [...link.arrived];
        while (link.underWay.length > 0 && lease.remainingMs === 0) await carry();
        expect(link.arrived).toEqual(arrived);
        while (link.underWay.length > 0) await carry();
        expect(keys.flatMap(({ outcome }, at) => (outcome === LATE ? [] : at))).toEqual(link.arrived);
        for (const at of link.arrived)
          if (keys[at - 1]?.outcome === LATE) expect(keys[at].failuresKnown).toBeGreaterThan(0);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a host whose clock is set forward costs one key, which is reported', async () => {
  vi.useFakeTimers();
  const { link, type, carry } = await leased(0);
  link.aheadMs = 3_600_000;
  const outcomes = [];
  for (const key of [1, 2]) outcomes.push((await Promise.all([type(key), carry()]))[0]);
  expect(outcomes).toEqual([LATE, 'sent']);
});
