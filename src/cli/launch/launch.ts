import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { sendSignal } from '../../platform/send-signal.js';
import { isPlain } from '../../platform/instance.js';
import { type LaunchArgs, LaunchArgsError, parseLaunchArgs } from '../../platform/launch-args.js';
import { environmentForElectron, launchEnvironment } from '../../platform/launch-environment.js';
import { notifyOfFailedLaunch } from '../../platform/launch-failure.js';
import { findElectron, IS_PACKAGED, PACKAGE_ROOT } from './electron.js';
import { CommandError, UsageError } from '../errors.js';
import { handOver } from './hand-over.js';
import { settleSandbox } from './sandbox.js';
import { STOP_SIGNALS, statusAfter } from '../../pty/signals.js';

function readArguments(args: string[]): LaunchArgs {
  try {
    return parseLaunchArgs(args, { strict: true });
  } catch (error) {
    throw error instanceof LaunchArgsError ? new UsageError(error.message) : error;
  }
}

/** Electron goes by XDG_SESSION_TYPE, which may be unset or name a display that is not there. */
function onlyDisplay({ DISPLAY, WAYLAND_DISPLAY }: NodeJS.ProcessEnv): string[] {
  if (!DISPLAY && !WAYLAND_DISPLAY)
    throw new CommandError('there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set');
  return DISPLAY && WAYLAND_DISPLAY ? [] : [`--ozone-platform=${DISPLAY ? 'x11' : 'wayland'}`];
}

/** Electron crashes when it cannot open the display, and says so only in its log. */
function explainCrash(signal: string, { DISPLAY, WAYLAND_DISPLAY }: NodeJS.ProcessEnv): string {
  const display = process.platform === 'linux' && (WAYLAND_DISPLAY || DISPLAY);
  const hint = display ? ` If no window appeared, check that the display ${display} can be opened.` : '';
  return `Electron was ended by ${signal}.${hint} Start with --enable-logging to see what it says.`;
}

export async function run(args: string[]): Promise<number> {
  const launch = readArguments(args);
  if (isPlain(launch) && (await handOver(args, launchEnvironment()))) return 0;
  const given = launch.switches;
  const isLinux = process.platform === 'linux';
  // Of two values for a switch, Chromium takes the later.
  const switches = [...(isLinux ? onlyDisplay(process.env) : []), ...given];
  const electron = await findElectron();
  if (isLinux && !given.includes('--no-sandbox') && !(await settleSandbox(electron)))
    switches.push('--no-sandbox');
  // Chromium prints errors about harmless things, such as a missing message bus.
  if (!process.env.ELECTRON_ENABLE_LOGGING && !given.some((word) => word.startsWith('--enable-logging')))
    switches.push('--log-level=3');
  // Listening only afterwards would let an early signal end this process and leave the app running.
  for (const name of STOP_SIGNALS) process.on(name, () => sendSignal(app, name));
  // After `--`, Chromium does not take the arguments of a program given to -e for its own.
  const app = spawn(electron, [...switches, ...(IS_PACKAGED ? [] : [PACKAGE_ROOT]), '--', ...args], {
    env: environmentForElectron(launchEnvironment()),
    stdio: 'inherit',
  });
  const [code, signal] = await once(app, 'exit').catch((error: Error) => {
    throw new CommandError(`cannot start Electron: ${error.message}`);
  });
  if (signal && !STOP_SIGNALS.some((name) => name === signal)) {
    const message = explainCrash(signal, process.env);
    console.error(`candela: ${message}`);
    notifyOfFailedLaunch(message);
  }
  return code ?? statusAfter(signal);
}
