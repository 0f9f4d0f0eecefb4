import { constants } from 'node:os';

/** The signals by which a user or a supervisor asks a command to stop. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The status that a shell reports for a program that this signal ended. */
export function statusAfter(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
