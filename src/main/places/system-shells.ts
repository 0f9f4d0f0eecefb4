// The shells that are installed on Windows. Nothing here runs until a profile is asked for, or the list is.
import { win32 } from 'node:path';
import type { Profile } from '../../config/sections/shell.js';
import { distributionOf, WINDOWS_SHELLS, wslProfileName } from '../../config/system-profiles.js';
import { findWindowsProgram, windowsVariable } from '../../pty/launch/program-check.js';
import { powerShellPlaces, windowsPlace } from '../../pty/launch/shell.js';

const DISTRIBUTIONS_KEY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Lxss';
/** Container tools keep their engines in these. */
const NOT_FOR_PEOPLE = /^(docker|rancher)-desktop/;
const QUERY_MS = 5000;

type Exists = (path: string) => boolean;

/** The profile of that name, if its program is installed. Whether a distribution is, wsl.exe will say. */
export function systemProfile(name: string, env: NodeJS.ProcessEnv, exists?: Exists): Profile | undefined {
  const find = (program: string): string | undefined => findWindowsProgram(program, 'C:\\', env, exists);
  const first = (places: string[], args: string[] = []): Profile | undefined => {
    const program = places.map(find).find(Boolean);
    return program ? { program, args, env: {} } : undefined;
  };
  const distribution = distributionOf(name);
  if (distribution) return first(windowsPlace(env, 'SYSTEMROOT', 'System32/wsl.exe'), ['-d', distribution]);
  switch (name) {
    case 'PowerShell':
      return first(powerShellPlaces(env).pwsh);
    case 'Windows PowerShell':
      return first(powerShellPlaces(env).powershell);
    case 'Command Prompt':
      return first(windowsPlace(env, 'SYSTEMROOT', 'System32/cmd.exe'));
    case 'Git Bash': {
      // The bash.exe on PATH is more likely WSL's.
      const git = find('git.exe');
      const places = [
        ...(git ? [win32.join(git, '../../bin/bash.exe')] : []),
        ...windowsPlace(env, 'PROGRAMFILES', 'Git/bin/bash.exe'),
        ...windowsPlace(env, 'LOCALAPPDATA', 'Programs/Git/bin/bash.exe'),
        ...windowsPlace(env, 'USERPROFILE', 'scoop/apps/git/current/bin/bash.exe'),
      ];
      return first(places, ['--login', '-i']);
    }
    default:
      return undefined;
  }
}

/** The registry answers at once, where `wsl --list` starts a service, or offers to install WSL and waits. */
async function distributions(env: NodeJS.ProcessEnv): Promise<string[]> {
  const { execFile } = await import('node:child_process');
  const reg = win32.join(windowsVariable(env, 'SYSTEMROOT') ?? 'C:\\Windows', 'System32/reg.exe');
  const args = ['query', DISTRIBUTIONS_KEY, '/s', '/v', 'DistributionName'];
  // It fails when there is no such key.
  const listing = await new Promise<string>((resolve) =>
    execFile(reg, args, { windowsHide: true, timeout: QUERY_MS }, (_error, output) => resolve(output)),
  );
  return [...listing.matchAll(/^ +DistributionName +REG_SZ +(\S+)\r?$/gm)]
    .map(([, name]) => name)
    .filter((name) => !NOT_FOR_PEOPLE.test(name))
    .sort();
}

export async function systemProfileNames(env: NodeJS.ProcessEnv): Promise<string[]> {
  const names = [...WINDOWS_SHELLS, ...(await distributions(env)).map(wslProfileName)];
  return names.filter((name) => systemProfile(name, env));
}
