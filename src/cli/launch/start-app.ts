import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { settlesWithin } from '../../platform/deadline.js';
import {
  environmentForElectron,
  isInAppImage,
  launchEnvironment,
} from '../../platform/launch-environment.js';
import { notifyOfFailedLaunch } from '../../platform/launch-failure.js';
import { sendSignal } from '../../platform/send-signal.js';
import { STOP_SIGNALS, statusAfter } from '../../pty/signals.js';
import { CommandError } from '../errors.js';
import { findElectron, IS_PACKAGED, PACKAGE_ROOT } from './electron.js';
import { settleSandbox } from './sandbox.js';
import { apartFromTerminal, inheritedDescriptors } from './separation.js';

/** These ask the app to quit. A hang-up only says that the terminal has gone, and ends this process alone. */
const PASSED_ON = ['SIGINT', 'SIGTERM'] as const;
const LAST_WORDS_MS = 500;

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

async function switchesFor(electron: string, given: string[]): Promise<string[]> {
  const switches = [...given];
  if (process.platform === 'linux' && !given.includes('--no-sandbox') && !(await settleSandbox(electron)))
    switches.push('--no-sandbox');
  // Chromium prints errors about harmless things, such as a missing message bus.
  if (!process.env.ELECTRON_ENABLE_LOGGING && !given.some((word) => word.startsWith('--enable-logging')))
    switches.push('--log-level=3');
  return switches;
}

/** Starts Electron for a launch, and stands in for it in the caller's terminal. Returns its exit status. */
export async function startApp(id: string, given: string[], args: string[]): Promise<number> {
  const { platform, env, execPath } = process;
  const display = platform === 'linux' ? onlyDisplay(env) : [];
  const electron = await findElectron();
  // Of two values for a switch, Chromium takes the later.
  const switches = [`--launch-id=${id}`, ...display, ...(await switchesFor(electron, given))];
  const kept = isInAppImage(env, execPath) ? inheritedDescriptors() : [];
  // Listening only afterwards would let an early signal end this process and leave the app running.
  for (const name of PASSED_ON) process.on(name, () => sendSignal(app, name));
  // After `--`, Chromium does not take the arguments of a program given to -e for its own.
  const app = spawn(
    electron,
    [...switches, ...(IS_PACKAGED ? [] : [PACKAGE_ROOT]), '--', ...args],
    apartFromTerminal(platform, environmentForElectron(launchEnvironment()), kept),
  );
  app.stdout?.pipe(process.stdout);
  app.stderr?.pipe(process.stderr);
  const [code, signal] = await once(app, 'exit').catch((error: Error) => {
    throw new CommandError(`cannot start Electron: ${error.message}`);
  });
  // Its last words may still be in the pipes, which a program that it started may hold open for good.
  await settlesWithin(
    Promise.all([app.stdout, app.stderr].map((pipe) => pipe && finished(pipe))),
    LAST_WORDS_MS,
  );
  for (const pipe of [app.stdout, app.stderr]) pipe?.destroy();
  if (signal && !STOP_SIGNALS.some((name) => name === signal)) {
    const message = explainCrash(signal, env);
    console.error(`candela: ${message}`);
    notifyOfFailedLaunch(message);
  }
  return code ?? statusAfter(signal);
}
