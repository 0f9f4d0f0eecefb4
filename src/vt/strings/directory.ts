import { KIB, osc, type StringSequence } from '../sequence.js';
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

/** The path in a report, if it is absolute, well-formed and on this machine. */
function localPath(report: string, hostname: string): string | undefined {
  const match = /^(file|kitty-shell-cwd):\/\/([^/]*)(\/.*)$/i.exec(report);
  if (!match) return undefined;
  const [, scheme, host, encoded] = match;
  if (!['', 'localhost', hostname.toLowerCase()].includes(host.toLowerCase())) return undefined;
  const path = scheme.toLowerCase() === 'file' ? decodePercents(encoded) : encoded;
  // Two leading slashes would name a network share on Windows.
  if (path === undefined || /[\p{Cc}\ufffd]|^[/\\]{2}/u.test(path)) return undefined;
  if (new TextEncoder().encode(path).length > MAX_PATH_BYTES) return undefined;
  return path.replace(/^\/(?=[a-z]:([/\\]|$))/i, '');
}

function setDirectory(terminal: Terminal, path: string | undefined): void {
  if (path === terminal.directory) return;
  terminal.directory = path;
  terminal.host.notify({ type: 'directory', path });
}

export const DIRECTORY_STRINGS: readonly StringSequence[] = [
  osc(7, 'Directory', 'Report the working directory as a `file:` URL. Another host clears it', {
    limit: 16 * KIB,
    run: (terminal, payload) => setDirectory(terminal, localPath(payload, terminal.host.hostname)),
    discarded: (terminal) => setDirectory(terminal, undefined),
  }),
];
