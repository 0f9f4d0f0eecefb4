import type { ChildProcess } from 'node:child_process';

/** A process id, the negative of a group's, or a child. Undefined is the id of a process that never started. */
export type Recipient = number | undefined | ChildProcess;

/**
 * The one place that signals. It refuses 0, -1 and 1, which mean this whole group, everything of the user's and init.
 * Says whether the recipient exists, even if it is not ours to signal. Signal 0 only asks that.
 */
export function sendSignal(recipient: Recipient, signal: NodeJS.Signals | 0 = 'SIGTERM'): boolean {
  const pid = typeof recipient === 'object' ? recipient.pid : recipient;
  if (pid === undefined || !Number.isInteger(pid)) return false;
  // In a container, a program of ours may well be the first process.
  if (Math.abs(pid) <= 1) return pid === 1 && signal === 0;
  try {
    // A child knows whether it has ended, after which its id may be another's.
    return typeof recipient === 'object' ? recipient.kill(signal) : process.kill(pid, signal);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ESRCH' && code !== 'EPERM') throw error;
    return code === 'EPERM';
  }
}
