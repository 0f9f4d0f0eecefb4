import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { RemoteHost } from '../protocol/remote.js';
import { sshCommand } from './connection.js';

const MAX_ANSWER_CHARACTERS = 16 * 1024;

/** Each upload has a new private folder, so it replaces nothing. One that is cut short leaves nothing. */
const receiving = (receive: string): string =>
  [
    'd=$(mktemp -d "${TMPDIR:-/tmp}/candela-upload.XXXXXX") || exit',
    'trap \'rm -rf "$d"; exit 1\' HUP PIPE TERM',
    `cd "$d" && ${receive} && echo && echo "uploaded to $d" && exit`,
    'rm -rf "$d"',
    'exit 1',
  ].join('; ');
const RECEIVE_FILE = receiving('cat >"./$1" && [ $(wc -c <"./$1") -eq "$2" ] && chmod "$3" "./$1"');
const RECEIVE_FOLDER = receiving('tar -xof -');

/** The end of what a stream says. The host decides how much that is. */
async function tailOf(stream: AsyncIterable<string>): Promise<string> {
  let tail = '';
  for await (const chunk of stream) tail = (tail + chunk).slice(-MAX_ANSWER_CHARACTERS);
  return tail;
}

const lastLine = (output: string): string => output.trim().split(/\r?\n/).at(-1) ?? '';

async function succeeds(program: ChildProcess, complaint: Promise<string>): Promise<void> {
  const [[status], said] = await Promise.all([once(program, 'exit'), complaint]);
  if (status !== 0) throw new Error(lastLine(said) || 'The transfer was cut short.');
}

/** Copies a file or a folder to a new temporary folder on a host, and gives its path there. */
export async function upload(
  host: RemoteHost,
  path: string,
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<string> {
  const name = basename(path);
  const found = await stat(path);
  if (!found.isFile() && !found.isDirectory()) throw new Error(`${path} is not a file or a folder.`);
  const mode = found.mode & 0o100 ? '700' : '600';
  const script = found.isFile() ? [RECEIVE_FILE, 'sh', name, String(found.size), mode] : [RECEIVE_FOLDER];
  const { words, release } = await sshCommand(host, ['sh', '-c', ...script], env, { batch: true });
  // Apple's tar would add a file for each file's attributes.
  const options = { env: { ...env, COPYFILE_DISABLE: '1' }, signal, windowsHide: true };
  const ssh = spawn(words[0], words.slice(1), options).on('close', release);
  const tar = found.isFile()
    ? undefined
    : spawn('tar', ['-cf', '-', `./${name}`], { ...options, cwd: dirname(path) });
  const source = tar?.stdout ?? createReadStream(path);
  let unreadable: Error | undefined;
  source.on('error', (error: NodeJS.ErrnoException) => {
    if (error.syscall === 'open' || error.syscall === 'read') unreadable = error;
  });
  const [answer, received, packed] = await Promise.allSettled([
    tailOf(ssh.stdout.setEncoding('utf8')),
    succeeds(ssh, tailOf(ssh.stderr.setEncoding('utf8'))),
    tar && succeeds(tar, text(tar.stderr)),
    pipeline(source, ssh.stdin),
  ]);
  if (unreadable) throw unreadable;
  for (const step of [received, packed]) if (step.status === 'rejected') throw step.reason;
  const folder =
    answer.status === 'fulfilled' && /^uploaded to (\/\P{Cc}*)$/u.exec(lastLine(answer.value))?.[1];
  if (!folder) throw new Error('The host did not say where it put the file.');
  return `${folder}/${name}`;
}
