import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app as electron } from 'electron';
import { type LockHolder, lockHolder } from '../../platform/instance-lock.js';
import { messageOf } from '../../protocol/channel.js';
import type { LaunchOutcome, LaunchRequest } from '../../protocol/control.js';
import { isRunning } from '../restore/owner.js';
import { claim } from './claim.js';
import { packLaunch } from './lock-message.js';
import { takeReceipt } from './receipts.js';

function liveHolder(folder: string): LockHolder | undefined {
  const holder = lockHolder(process.platform, folder);
  return holder?.pid === undefined || (holder.pid !== process.pid && isRunning(holder.pid))
    ? holder
    : undefined;
}

function whyNoLock(folder: string): string {
  const probe = join(folder, `probe-${process.pid}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    try {
      writeFileSync(probe, 'probe');
    } finally {
      rmSync(probe, { force: true });
    }
    return `cannot lock ${folder}. Is the folder for temporary files writable?`;
  } catch (error) {
    return messageOf(error);
  }
}

/** Makes this the instance that plain launches share, or has that one serve the launch. */
export function claimInstance(request: LaunchRequest): 'first' | { unlocked: string } | LaunchOutcome {
  const { id, instance } = request;
  const message = packLaunch(request, [process.cwd(), ...process.argv]);
  if (!message && liveHolder(instance))
    return {
      status: 1,
      problem: 'without the control socket, this command line is too long to hand to the running Candela',
    };
  const result = claim({
    request: () => electron.requestSingleInstanceLock(message),
    holder: () => liveHolder(instance),
    takeReceipt: () => takeReceipt(instance, id),
    // Given a turn of the event loop, Electron would get ready, and this may yet be the instance that has to prepare for that.
    pause: (ms) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms),
  });
  return result === 'no lock' ? { unlocked: whyNoLock(instance) } : result;
}
