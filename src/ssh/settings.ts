// What the user's ssh config comes to. Only ssh itself is trusted to work that out.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const REFUSES_SHARING = /^\s*Control(Path[\s="']+none|Master[\s="']+(no|false))\b/im;
const MATCHES_SESSION = /^\s*Match\b.*\b(sessiontype|command)\b/im;

/** ssh's settings for a host, by their names in lower case. */
export interface SshSettings extends ReadonlyMap<string, string> {
  /** The config turns sharing off in so many words, and does not merely leave it at its default. */
  readonly refusesSharing?: boolean;
  /** The config may say something else once the command line has a command. */
  readonly dependsOnCommand?: boolean;
}

interface Answer {
  values: Map<string, string>;
  log: string;
}

function ask(options: string[], destination: string, env: NodeJS.ProcessEnv): Promise<Answer | undefined> {
  const args = ['-G', ...options, '--', destination];
  return new Promise((done) => {
    execFile('ssh', args, { env, windowsHide: true, maxBuffer: 2 ** 26 }, (error, output, log) => {
      const pairs = [...output.matchAll(/^(\w+) (.*?)\r?$/gm)].map(
        ([, name, value]) => [name, value] as const,
      );
      done(error ? undefined : { values: new Map(pairs), log });
    });
  });
}

const filesIn = (log: string, pattern: RegExp): Set<string> =>
  new Set([...log.matchAll(pattern)].map(([, file]) => file));

/** ssh reports "off" just as it does "not set". But the first value wins, so only one that is not set takes a later one. */
async function keepsSharingOff(
  files: string[],
  log: string,
  askWith: (config: string) => Promise<Answer | undefined>,
): Promise<boolean> {
  const included = filesIn(log, /: Including file (.+) depth \d+/g);
  const lines = [
    ...files.filter((file) => !included.has(file)).map((file) => `Include ${JSON.stringify(resolve(file))}`),
    /\bre-(parsing|reading) configuration/i.test(log) ? 'Match final all' : 'Match all',
    'ControlMaster auto',
    'ControlPath /unset',
  ];
  const folder = await mkdtemp(join(tmpdir(), 'candela-ssh-'));
  try {
    await writeFile(join(folder, 'config'), lines.join('\n'));
    const values = (await askWith(join(folder, 'config')))?.values;
    return !values?.has('controlpath') || values.get('controlmaster') === 'false';
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Asks ssh what its config files and these options come to for a shell. Undefined when it refuses them. */
export async function sshSettings(
  given: readonly string[],
  destination: string,
  env: NodeJS.ProcessEnv,
): Promise<SshSettings | undefined> {
  // The log names the files that were read, unless these send it elsewhere.
  const options = given.filter((word, at) => word !== '-y' && word !== '-E' && given[at - 1] !== '-E');
  const answer = await ask([...options, '-vvv'], destination, env);
  if (!answer) return undefined;
  const { values, log } = answer;
  const files = [...filesIn(log, /^debug1: Reading configuration data (.+?)\r?$/gm)];
  // The log cuts a very long name short.
  const texts = await Promise.all(files.map((file) => readFile(file, 'utf8').catch(() => '')));
  const says = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  const refusesSharing =
    !values.has('controlpath') &&
    says(REFUSES_SHARING) &&
    (await keepsSharingOff(files, log, (config) => ask([...options, '-F', config], destination, env)));
  return Object.assign(values, { refusesSharing, dependsOnCommand: says(MATCHES_SESSION) });
}

export const hasProxy = (settings: SshSettings): boolean =>
  settings.has('proxyjump') || settings.has('proxycommand');

/**
 * ssh's arguments for a command that stands in for a shell, or serves one, so that it gets the same settings. A `Match`
 * does not see a `RemoteCommand`, but an ssh too old for such a `Match` may take only a short one.
 */
export function commandArguments(
  options: readonly string[],
  destination: string,
  command: string,
  settings: SshSettings | undefined,
): string[] {
  return settings?.dependsOnCommand
    ? ['-o', `RemoteCommand=${command.replaceAll('%', '%%')}`, ...options, '--', destination]
    : ['-o', 'RemoteCommand=none', ...options, '--', destination, command];
}
