// Windows tells a terminal nothing about what runs in it, so this is worked out from how it was started.
import { windowsVariable } from '../program-check.js';
import { programName } from '../shell.js';
import type { PathRoot } from './paths.js';
import { isWsl, isWslBash, readWslArguments } from './wsl.js';

export interface WindowsProgram {
  root: PathRoot;
  /** If it is a shell, it was given work and ends with it, as in `cmd /c npm start`. */
  runsCommand: boolean;
  /** cmd's PROMPT, where its commands are to be found by that. */
  prompt?: string;
}

const UNIX_SHELL = /^(.+?)(?:\\usr)?\\bin\\(?:ba|z|fi|da)?sh\.exe$/i;

function rootOf(program: string, args: string[], env: NodeJS.ProcessEnv): PathRoot {
  if (isWsl(program)) return { kind: 'wsl', distribution: readWslArguments(args).distribution };
  if (isWslBash(program)) return { kind: 'wsl' };
  const folder = UNIX_SHELL.exec(program)?.[1];
  if (!folder) return { kind: 'windows' };
  // Only Git for Windows mounts the user's temporary folder there.
  return {
    kind: 'unix-tools',
    folder,
    temporary: /git$/i.test(folder) ? windowsVariable(env, 'TEMP') : undefined,
  };
}

function runsCommand(program: string, args: string[]): boolean {
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  switch (programName(program).toLowerCase()) {
    case 'wsl':
      return !readWslArguments(args).isShell;
    case 'cmd':
      return has(/^\/c/i);
    case 'pwsh':
    case 'powershell':
      return has(/^-(c|command|f|file|e|ec|encodedcommand)$|\.ps1$/i) && !has(/^-noe/i);
    default:
      return has(/^-[a-z]*c$|\.sh$/);
  }
}

export function describeWindowsProgram(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
): WindowsProgram {
  return { root: rootOf(program, args, env), runsCommand: runsCommand(program, args) };
}
