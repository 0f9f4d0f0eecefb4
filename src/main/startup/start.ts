import { join, resolve } from 'node:path';
import { app as electron, dialog } from 'electron';
import {
  callerOf,
  instanceFolder,
  isPlain,
  newLaunchId,
  startingDirectory,
  warnOfIgnoredSwitches,
} from '../../platform/instance.js';
import { parseLaunchArgs, userArguments } from '../../platform/launch-args.js';
import { ConfigError, formatProblem, loadConfig } from '../../config/loading/load.js';
import type { Route } from '../../platform/gpu/routes.js';
import { launchEnvironment } from '../../platform/launch-environment.js';
import { notifyOfFailedLaunch } from '../../platform/launch-failure.js';
import { messageOf } from '../../protocol/channel.js';
import { checkDirectory, SpawnError } from '../../pty/launch/program-check.js';
import { App } from '../app.js';
import { FEATURES } from '../features.js';
import { killIfDisplayFails } from './display-watch.js';
import { openFirstWindow } from './first-window.js';
import { answerSecondInstances } from './later-launch.js';
import { claimInstance } from './single-instance.js';
import { declarePageScheme, servePage } from '../windows/page.js';
import { stateDirectory } from '../../platform/state-directory.js';

function usePrivateFolders(): void {
  // The single-instance lock lives in `userData`.
  electron.setPath('userData', instanceFolder(process.platform, process.env));
  electron.setPath('sessionData', join(stateDirectory(process.platform, process.env), 'chromium'));
}

/** Electron takes X11's WM_CLASS and Wayland's app id from one or the other of these, by its version. */
function takeWindowClass(name: string): void {
  electron.setName(name);
  process.env.CHROME_DESKTOP = `${name}.desktop`;
}

async function start(): Promise<void> {
  // Started as `electron .`, it has the app's own folder among its arguments.
  const isBare = !electron.isPackaged && !process.argv.includes('--');
  const appPath = isBare
    ? process.argv.slice(1).find((word) => resolve(word) === electron.getAppPath())
    : undefined;
  const launch = parseLaunchArgs(userArguments(process.argv.slice(1)), { appPath });
  const env = launchEnvironment();
  launch.cwd &&= resolve(launch.cwd);
  // Once handed over to a running process, this one could no longer tell its caller.
  if (launch.cwd) checkDirectory(launch.cwd);
  const directory = startingDirectory(launch, process.cwd());
  if (directory !== process.cwd()) process.chdir(directory);
  usePrivateFolders();
  if (launch.windowClass && process.platform === 'linux') takeWindowClass(launch.windowClass);
  const request = {
    ...callerOf(launch, process.cwd()),
    inheritedEnv: env,
    // The Dock and the Start menu run no launcher.
    id: electron.commandLine.getSwitchValue('launch-id') || newLaunchId(),
    instance: electron.getPath('userData'),
  };
  const instance = isPlain(launch) ? claimInstance(request) : undefined;
  if (typeof instance === 'object' && 'status' in instance) {
    if (instance.problem !== undefined) throw new SpawnError(instance.problem, instance.status);
    warnOfIgnoredSwitches(launch);
    return electron.exit(0);
  }

  const loaded = loadConfig({ file: launch.configFile, overrides: launch.overrides });
  // Its window may close before anyone has seen the banner.
  if (launch.command)
    for (const problem of loaded.problems) console.error(`candela: ${formatProblem(problem)}`);
  declarePageScheme();
  const app = new App(launch, loaded, instance === 'first');
  if (typeof instance === 'object') {
    const message = `Nothing is being saved: ${instance.unlocked}`;
    console.error(`candela: ${message}`);
    app.once('window-connected', (window) => window.toast(message));
  }
  for (const feature of FEATURES) feature(app);
  answerSecondInstances(app);
  // Programs start while Electron does.
  openFirstWindow(app);

  const callOff = process.platform === 'linux' ? killIfDisplayFails(app.log) : undefined;
  await electron.whenReady();
  callOff?.();
  servePage();
  app.emit('ready');
  app.presenter.present();
}

const trialRoute = electron.commandLine.getSwitchValue('find-webgpu') as Route | '';
const running = trialRoute
  ? import('./gpu-trial.js').then(({ holdTrial }) => holdTrial(trialRoute))
  : start();

running.catch((error: unknown) => {
  console.error(`candela: ${messageOf(error)}`);
  // On these, a program started from the desktop has nowhere to print.
  if (electron.isPackaged && process.platform !== 'linux' && !process.stderr.isTTY) {
    dialog.showErrorBox('Candela cannot start', messageOf(error));
  }
  if (electron.isPackaged) notifyOfFailedLaunch(messageOf(error));
  // A bad `-o` is a usage error, as it is for the subcommands.
  electron.exit(error instanceof SpawnError ? error.status : error instanceof ConfigError ? 2 : 1);
});
