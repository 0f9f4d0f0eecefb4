import { LAUNCH_PATIENCE_MS, notAnswering } from '../../platform/instance.js';
import type { LockHolder } from '../../platform/instance-lock.js';
import type { LaunchOutcome } from '../../protocol/control.js';

const POLL_MS = 10;

export interface InstanceLock {
  /** Takes the lock, or else sends the launch to its holder. It is false too when no lock can be made. */
  request(): boolean;
  /** The other process that has it, if that is alive. */
  holder(): LockHolder | undefined;
  takeReceipt(): LaunchOutcome | undefined;
  pause(ms: number): void;
}

/** Becomes the instance, or has the launch served by it. One that is quitting or dies leaves no receipt, and is outwaited. */
export function claim(lock: InstanceLock): 'first' | 'no lock' | LaunchOutcome {
  let asked: LockHolder | undefined;
  for (let waited = 0; waited < LAUNCH_PATIENCE_MS; waited += POLL_MS) {
    // In this order, a receipt is not missed when its writer goes just after it.
    const holder = lock.holder();
    const receipt = lock.takeReceipt();
    if (receipt) return receipt;
    if (!holder || holder.mark !== asked?.mark) {
      if (lock.request()) return 'first';
      if (!holder && !lock.holder()) return lock.takeReceipt() ?? 'no lock';
      asked = holder;
    }
    lock.pause(POLL_MS);
  }
  return { status: 1, problem: notAnswering(asked?.pid) };
}
