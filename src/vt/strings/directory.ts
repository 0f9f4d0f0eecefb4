import { KIB, osc, type Outcome, type StringSequence } from '../parser/sequence.js';
import type { Terminal } from '../terminal.js';

const MAX_PATH_BYTES = 4 * KIB;

export function decodePercents(encoded: string): string | undefined {
  try {
    // Some shells leave a literal percent sign as it is.
    return decodeURIComponent(encoded.replace(/%(?![\da-f]{2})/gi, '%25'));
  } catch {
    return undefined;
  }
}

function isUsable(path: string | undefined): path is string {
  if (path === undefined || /[\p{Cc}\ufffd]/u.test(path)) return false;
  return new TextEncoder().encode(path).length <= MAX_PATH_BYTES;
}

function localPath({ host }: Terminal, path: string | undefined): string | undefined {
  if (host.isOnHost() || !isUsable(path)) return undefined;
  if (host.windowsDirectory) return host.windowsDirectory(path);
  // Two leading slashes would name a network share.
  return /^[/\\]{2}/.test(path) ? undefined : path;
}

function setDirectory(terminal: Terminal, reported: string | undefined): void {
  const path = localPath(terminal, reported);
  if (path === terminal.directory) return;
  terminal.directory = path;
  terminal.host.notify({ type: 'directory', path });
}

function reportUrl(terminal: Terminal, url: string): void {
  const match = /^(file|kitty-shell-cwd):\/\/([^/]*)(\/.*)$/i.exec(url);
  if (!match) return setDirectory(terminal, undefined);
  const [, scheme, name, encoded] = match;
  const host = name.toLowerCase();
  const isLocal = ['', 'localhost', terminal.host.hostname.toLowerCase()].includes(host);
  const path = scheme.toLowerCase() === 'file' ? decodePercents(encoded) : encoded;
  setDirectory(terminal, isLocal ? path?.replace(/^\/(?=[a-z]:([/\\]|$)|\/\/wsl)/i, '') : undefined);
  terminal.host.notify({ type: 'directory-report', host, isLocal, path: isUsable(path) ? path : undefined });
}

/** `OSC 9 ; 9`, which names no host. So anywhere but on Windows it has come from another machine. */
export function reportWindowsDirectory(terminal: Terminal, path: string): Outcome {
  if (!terminal.host.windowsDirectory) return 'unsupported';
  setDirectory(terminal, path.replace(/^"(.*)"$/, '$1'));
}

export const DIRECTORY_STRINGS: readonly StringSequence[] = [
  osc(7, 'Directory', 'Report the working directory as a `file:` URL. Another host clears it', {
    limit: 16 * KIB,
    run: reportUrl,
    discarded: (terminal) => setDirectory(terminal, undefined),
  }),
];
