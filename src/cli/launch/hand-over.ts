import { addressOf, socketEntries, socketFolder } from '../../platform/control-socket.js';
import { within } from '../../platform/deadline.js';
import { lockHolder } from '../../platform/instance-lock.js';
import { LAUNCH_PATIENCE_MS, notAnswering } from '../../platform/instance.js';
import type { LaunchOutcome, LaunchRequest } from '../../protocol/control.js';
import { ControlClient } from '../ctl/client.js';
import { CommandError } from '../errors.js';

/** An instance that is well has answered by then. */
const PROMPT_MS = 5000;

/** Whether the process is the one that an Electron started for this launch would ask. */
function holdsLock(platform: string, pid: number, instance: string): boolean {
  const holder = lockHolder(platform, instance);
  return holder !== undefined && (holder.pid ?? pid) === pid;
}

/** Refusal, absence and death all leave the launch to an Electron of its own. */
function unlessUnreachable(error: unknown): null {
  if (error instanceof CommandError) return null;
  throw error;
}

/** Asks a running instance for the window, which is much sooner than starting Electron to ask. Null if none took it. */
export async function handOver(
  request: LaunchRequest,
  platform: string,
  env: NodeJS.ProcessEnv,
): Promise<LaunchOutcome | null> {
  for (const { path, pid, primary } of socketEntries(platform, socketFolder(platform, env))) {
    if (!primary) continue;
    const client = new ControlClient(undefined, addressOf(platform, path));
    try {
      const answer = client.call('launch', request).catch(unlessUnreachable);
      let outcome = await within(PROMPT_MS, answer);
      // Chromium would kill a hung instance to take its lock, and every program in it would end.
      if (outcome === undefined && holdsLock(platform, pid, request.instance)) {
        console.error(`candela: ${notAnswering(pid)}; waiting for it`);
        outcome = await within(LAUNCH_PATIENCE_MS - PROMPT_MS, answer);
        if (outcome === undefined) throw new CommandError(notAnswering(pid));
      }
      if (outcome) return outcome;
    } finally {
      client.close();
    }
  }
  return null;
}
