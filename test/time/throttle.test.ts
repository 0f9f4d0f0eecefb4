import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Throttle } from '../../src/time/throttle.js';
import { manualClock } from '../support/terminal.js';

test('tasks that need not wait start no timer', () => {
  const clock = manualClock();
  const [after, task] = [vi.spyOn(clock, 'after'), vi.fn()];
  const throttle = new Throttle(50, { clock });
  for (let turn = 0; turn < 10; turn++, clock.advance(50)) throttle.request(undefined, task);
  expect(task).toHaveBeenCalledTimes(10);
  expect(after).not.toHaveBeenCalled();
});

test('runs are an interval apart, and the last request gets one within an interval', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(120), { minLength: 1 }), (gaps) => {
      const clock = manualClock();
      const throttle = new Throttle(50, { clock });
      const runs: { at: number; turn: number }[] = [];
      for (const [turn, gap] of gaps.entries()) {
        clock.advance(gap);
        throttle.request(undefined, () => runs.push({ at: clock.now(), turn }));
      }
      clock.advance(50);
      expect(runs.at(-1)?.turn).toBe(gaps.length - 1);
      expect(runs.slice(1).filter(({ at }, index) => at - runs[index].at < 50)).toEqual([]);
    }),
    { seed: 1 },
  );
});
