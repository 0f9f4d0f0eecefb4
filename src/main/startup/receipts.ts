// Electron's message to the running instance has no reply, so the outcome of a launch comes back in a file.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { LAUNCH_PATIENCE_MS } from '../../platform/instance.js';
import type { LaunchOutcome } from '../../protocol/control.js';

const receiptFile = (folder: string, id: string): string => join(folder, `launch-${id}.json`);

/** It is taken away again once the launch can no longer be waiting. */
export async function leaveReceipt(folder: string, id: string, outcome: LaunchOutcome): Promise<void> {
  const file = receiptFile(folder, id);
  writeFileSync(file, `${JSON.stringify(outcome)}\n`, { mode: 0o600 });
  await delay(LAUNCH_PATIENCE_MS, undefined, { ref: false });
  await rm(file, { force: true });
}

export function takeReceipt(folder: string, id: string): LaunchOutcome | undefined {
  const file = receiptFile(folder, id);
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (!text.endsWith('\n')) return undefined;
  rmSync(file, { force: true });
  return JSON.parse(text) as LaunchOutcome;
}
