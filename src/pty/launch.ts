import { homedir } from 'node:os';
import { parse, resolve } from 'node:path';
import { childEnvironment, environmentBeforeElectron } from './environment.js';
import {
  checkDirectory,
  checkUnixProgram,
  isUsableDirectory,
  requireWindowsProgram,
  SpawnError,
} from './program-check.js';
import { withShellIntegration } from './shell-integration.js';
import { defaultShell } from './shell.js';
import type { Launch, PtySize } from './types.js';

export interface LaunchOptions {
  /** The user's shell when absent. */
  program?: string;
  args?: string[];
  /** The home directory when absent. */
  cwd?: string;
  /** Added to the inherited environment; `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  termProgram?: string;
  /** The folder of integration scripts, for an interactive shell to load its own from. */
  shellScripts?: string;
  size: PtySize;
}

function homeOrRoot(): string {
  return isUsableDirectory(homedir()) ? homedir() : parse(process.execPath).root;
}

/** Fills in the defaults, or throws a SpawnError that says why the program cannot start. */
export function prepareLaunch(options: LaunchOptions): Launch {
  const { platform } = process;
  const cwd = resolve(options.cwd ?? homeOrRoot());
  checkDirectory(cwd);
  const inherited = process.versions.electron ? environmentBeforeElectron(process.env) : process.env;
  const env = childEnvironment({
    platform,
    inherited,
    cwd,
    termProgram: options.termProgram,
    changes: options.env,
  });

  const chosen =
    options.program === undefined ? defaultShell({ platform, env }) : { program: options.program, args: [] };
  const args = options.args?.length ? options.args : chosen.args;
  let { program } = chosen;
  if (program === '') throw new SpawnError('cannot run a program with an empty name');
  if ([program, ...args, ...Object.entries(env).flat()].some((text) => text.includes('\0'))) {
    throw new SpawnError(`cannot run ${program}: an argument or variable contains a NUL character`);
  }
  if (platform === 'win32') program = requireWindowsProgram(program, cwd, env);
  else checkUnixProgram(program, cwd, env.PATH);
  const launch = { program, args, cwd, env, size: options.size };
  return options.shellScripts ? withShellIntegration(launch, options.shellScripts, platform) : launch;
}
