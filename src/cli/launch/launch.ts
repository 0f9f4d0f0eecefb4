import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import {
  callerOf,
  instanceFolder,
  isPlain,
  newLaunchId,
  warnOfIgnoredSwitches,
} from '../../platform/instance.js';
import { type LaunchArgs, LaunchArgsError, parseLaunchArgs } from '../../platform/launch-args.js';
import { launchEnvironment } from '../../platform/launch-environment.js';
import { withdrawNotice } from '../../platform/launch-notice.js';
import type { LaunchOutcome } from '../../protocol/control.js';
import { checkDirectory, SpawnError } from '../../pty/launch/program-check.js';
import { CommandError, UsageError } from '../errors.js';
import { fileError } from '../values.js';
import { handOver } from './hand-over.js';

function readArguments(args: string[]): LaunchArgs {
  try {
    return parseLaunchArgs(args, { strict: true });
  } catch (error) {
    throw error instanceof LaunchArgsError ? new UsageError(error.message) : error;
  }
}

/** A shell can start at home instead. A program, or a relative path, would mean something else there. */
function leaveRemovedDirectory({ command, cwd, configFile }: LaunchArgs): void {
  try {
    process.cwd();
  } catch (error) {
    const isNeeded = (command && !cwd) || [cwd, configFile].some((path) => path && !isAbsolute(path));
    if (isNeeded) throw fileError('read', 'the current directory', error);
    process.chdir(homedir());
  }
}

async function offer(id: string, launch: LaunchArgs): Promise<LaunchOutcome | null> {
  const { platform } = process;
  const env = launchEnvironment();
  const caller = callerOf(launch, process.cwd());
  try {
    // A folder that hangs is to hang this process, and not the one with the windows.
    if (caller.cwd) checkDirectory(caller.cwd);
    const request = { ...caller, inheritedEnv: env, id, instance: instanceFolder(platform, env) };
    return await handOver(request, platform, env);
  } catch (error) {
    if (!(error instanceof SpawnError || error instanceof CommandError)) throw error;
    (await import('../../platform/launch-failure.js')).notifyOfFailedLaunch(error.message);
    return { status: error.status, problem: error.message };
  }
}

export async function run(args: string[]): Promise<number> {
  const launch = readArguments(args);
  leaveRemovedDirectory(launch);
  const id = withdrawNotice() ?? newLaunchId();
  const outcome = isPlain(launch) ? await offer(id, launch) : null;
  if (!outcome) return (await import('./start-app.js')).startApp(id, launch.switches, args);
  if (outcome.problem !== undefined) throw new CommandError(outcome.problem, outcome.status);
  warnOfIgnoredSwitches(launch);
  return 0;
}
