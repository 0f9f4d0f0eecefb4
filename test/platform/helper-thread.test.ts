import { expect, test } from 'vitest';
import { recordFaultsWith } from '../../src/platform/faults.js';
import { startHelperThread } from '../../src/platform/helper-thread.js';

test('a thread whose bundle has gone is a fault for the log, and no exception', () => {
  const faults: string[] = [];
  recordFaultsWith((where) => faults.push(where));
  expect(startHelperThread('#missing-thread')).toBeUndefined();
  expect(faults).toEqual(['#missing-thread']);
});
