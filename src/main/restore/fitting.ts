// What was saved may no longer fit the folders or the config.
import { accessSync, constants } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import type { Profile } from '../../config/sections/shell.js';
import { isShellName, programName } from '../../pty/launch/shell.js';
import { isWsl, readWslArguments } from '../../pty/launch/windows/wsl.js';

const MAX_PATH_LENGTH = 4096;

/** Whether a profile only starts a shell. One that runs `ssh` or `sh -c` would rerun a command. */
export function isPlainShell({ program, args = [] }: Profile): boolean {
  if (program && isWsl(program)) return readWslArguments(args).isShell;
  return (
    (!program || isShellName(programName(program))) &&
    args.every((arg) => /^(--?[a-z-]+|\/[adqu]|\/[efv]:o(n|ff))$/i.test(arg))
  );
}

function canEnter(directory: string): boolean {
  try {
    // The slash makes a file fail.
    accessSync(`${directory}/`, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** A directory, or the nearest above it that can still be entered. The root is no substitute. */
export function nearestDirectory(path: string | undefined): string | undefined {
  if (path === undefined || !isAbsolute(path) || path.length > MAX_PATH_LENGTH) return undefined;
  if (canEnter(path)) return path;
  const parent = dirname(path);
  return parent === dirname(parent) ? undefined : nearestDirectory(parent);
}
