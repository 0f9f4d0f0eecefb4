import { resolve } from 'node:path';
import { app as electron } from 'electron';
import * as z from 'zod';
import { callerOf, instanceFolder, isPlain, startingDirectory } from '../../platform/instance.js';
import { parseLaunchArgs } from '../../platform/launch-args.js';
import { messageOf } from '../../protocol/channel.js';
import type { Caller, LaunchRequest } from '../../protocol/control.js';
import type { App } from '../app.js';
import { Dropdown } from '../features/dropdown/dropdown.js';
import { reattach, reattachElsewhere } from '../features/detaching/detaching.js';
import { paths } from '../paths.js';
import { asksForTab, openLaunch } from './open-launch.js';

export const callerSchema = z.object({
  cwd: z.string().optional(),
  title: z.string().optional(),
  command: z.array(z.string()).min(1).optional(),
  hold: z.boolean().optional(),
  place: z.enum(['tab', 'dropdown']).optional(),
  state: z.enum(['maximized', 'fullscreen']).optional(),
  callerCwd: z.string(),
  inheritedEnv: z.record(z.string(), z.string()).optional(),
});

export function openForCaller(app: App, caller: Partial<Caller> = {}): void {
  try {
    if (caller.place === 'dropdown' && app.part(Dropdown).exists && !asksForTab(caller))
      app.part(Dropdown).toggle();
    else openLaunch(app, caller);
  } catch (error) {
    app.frontWindow?.raise();
    app.frontWindow?.toast(messageOf(error));
  }
}

/** Does what a launch asks of the instance that is running already. */
export function takeLaunch(app: App, caller?: Caller): void {
  if (caller?.place) return openForCaller(app, caller);
  reattachElsewhere();
  if (!reattach(app) || asksForTab(caller ?? {})) openForCaller(app, caller);
}

/** Takes a launch that has started no Electron. For one that it declines, that Electron says what is wrong. */
export async function offerLaunch(app: App, { args, cwd, env }: LaunchRequest): Promise<boolean> {
  if (!app.primary || instanceFolder(process.platform, env) !== electron.getPath('userData')) return false;
  // The disk is asked below, on another thread.
  const launch = parseLaunchArgs(args, { strict: true, isDirectory: (word) => word !== '' });
  launch.cwd &&= resolve(cwd, launch.cwd);
  if (!isPlain(launch) || launch.switches.length > 0) return false;
  if ((launch.cwd && (await paths.kindOf(launch.cwd)) !== 'directory') || app.quitting) return false;
  takeLaunch(app, { ...callerOf(launch, startingDirectory(launch, cwd)), inheritedEnv: env });
  return true;
}
