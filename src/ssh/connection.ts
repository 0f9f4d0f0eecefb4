import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { isPrivateFolder, socketFolder } from '../platform/control-socket.js';
import type { RemoteHost } from '../protocol/remote.js';
import { remoteCommand } from './quote.js';

/** A shared connection outlives its last session by this long. */
const PERSIST_SECONDS = 10;
/** A shared connection that has died unnoticed would hang every later session. */
const ALIVE_SECONDS = 30;
/** A socket's path may have 103 bytes, of which its folder takes up to 70 and ssh's temporary suffix 17. */
const NAME_DIGITS = 10;
const SHARING_SETTING = /^\s*Control(Master|Path)\b/i;

/** ssh's settings for a host, by their names in lower case. */
export type SshSettings = ReadonlyMap<string, string>;

/** Asks ssh what its config files and these arguments come to. Undefined when it refuses them. */
export function sshSettings(
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<SshSettings | undefined> {
  return new Promise((resolve) => {
    execFile('ssh', ['-G', ...args], { env, windowsHide: true }, (error, output) => {
      const pairs = [...output.matchAll(/^(\w+) (.*?)\r?$/gm)].map(
        ([, name, value]) => [name, value] as const,
      );
      resolve(error ? undefined : new Map(pairs));
    });
  });
}

function privateFolder(platform: string, env: NodeJS.ProcessEnv): string | undefined {
  const folder = socketFolder(platform, env);
  try {
    mkdirSync(folder, { mode: 0o700, recursive: true });
  } catch {
    // As after `su`, where the runtime folder is another user's. Each session then has its own connection.
    return undefined;
  }
  return isPrivateFolder(platform, folder) ? folder : undefined;
}

/** The options that make sessions to a host share one connection. None where the user has arranged that, or ssh cannot. */
export function sharingOptions(
  { destination, options }: RemoteHost,
  settings: SshSettings,
  env: NodeJS.ProcessEnv,
  platform: string = process.platform,
): string[] {
  const isArranged =
    settings.has('controlpath') || options.some((word) => word === '-S' || SHARING_SETTING.test(word));
  const folder = platform === 'win32' || isArranged ? undefined : privateFolder(platform, env);
  if (!folder) return [];
  // ssh's own %C is too long, and the same for two keys or two config files.
  const identity = [destination, options, ...['hostname', 'port', 'user'].map((name) => settings.get(name))];
  const name = createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, NAME_DIGITS);
  return [
    ...['-S', join(folder, `ssh-${name}`).replaceAll('%', '%%')],
    ...['-o', 'ControlMaster=auto', '-o', `ControlPersist=${PERSIST_SECONDS}`],
    ...(settings.get('serveraliveinterval') === '0' ? ['-o', `ServerAliveInterval=${ALIVE_SECONDS}`] : []),
  ];
}

export interface CommandOptions {
  /** Gives the command a terminal on the host. */
  tty?: boolean;
  /** Fails where ssh would ask for a password or about a key, for when nobody could answer. */
  batch?: boolean;
}

/**
 * The command line, `ssh` first, that runs a program on a host, through the connection that its panes share.
 * Run it with the same `env`.
 */
export async function sshCommand(
  host: RemoteHost,
  command: readonly string[],
  env: NodeJS.ProcessEnv,
  { tty = false, batch = false }: CommandOptions = {},
): Promise<string[]> {
  const settings = await sshSettings([...host.options, '--', host.destination], env);
  return [
    ...['ssh', tty ? '-tt' : '-T', '-o', 'RemoteCommand=none'],
    ...(batch ? ['-o', 'BatchMode=yes', '-o', 'ClearAllForwardings=yes', '-o', 'PermitLocalCommand=no'] : []),
    ...host.options,
    ...(settings ? sharingOptions(host, settings, env) : []),
    ...['--', host.destination, remoteCommand(command)],
  ];
}
