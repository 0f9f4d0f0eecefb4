// ssh hands its command to a login shell that we do not know.
import { quoteWord } from '../platform/shell-quote.js';

/** A program and its arguments, as the command for ssh to send. */
export function remoteCommand(words: readonly string[]): string {
  return words.map(quoteWord).join(' ');
}

/** A path for a POSIX shell, in which a leading `~` is the home directory there. */
export function quoteRemotePath(path: string): string {
  const inHome = /^~(\/.*)?$/s.exec(path);
  if (inHome) return `"$HOME"${inHome[1] ? quoteWord(inHome[1]) : ''}`;
  return quoteWord(path.startsWith('/') ? path : `./${path}`);
}
