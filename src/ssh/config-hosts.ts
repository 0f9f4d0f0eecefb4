// ssh can say what its config comes to for one host, but cannot list the hosts.
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, parse, resolve } from 'node:path';
import type { HostChoice } from '../protocol/remote.js';
import { reportFault } from '../platform/faults.js';

const MAX_FILES = 1000;
const MAX_FILE_BYTES = 16 * 1024 * 1024;
const WILDCARD = /[*?[]/;

interface Entry {
  user?: string;
  hostname?: string;
}

function wordsOf(text: string): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\\ |\S)+/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith('#'));
  return words
    .slice(0, comment < 0 ? undefined : comment)
    .map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, '$1$2$3'));
}

function matcherOf(part: string): RegExp {
  const source = part.replace(/\[[!^]?[\w.-]+\]|\W/g, (token) => {
    if (token.length > 1) return token.replace('[!', '[^');
    return token === '*' ? '.*' : token === '?' ? '.' : `\\${token}`;
  });
  return new RegExp(`^${part.startsWith('.') ? '' : '(?!\\.)'}${source}$`);
}

/** The config, and what it includes, need not exist. */
function orEmpty<T>(empty: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') reportFault("reading ssh's config", error);
    return empty;
  };
}

async function pathsMatching(pattern: string): Promise<string[]> {
  const { root } = parse(pattern);
  let paths = [root];
  for (const part of pattern.slice(root.length).split(/[/\\]/)) {
    const within = async (folder: string): Promise<string[]> => {
      if (!WILDCARD.test(part)) return [join(folder, part)];
      const matcher = matcherOf(part);
      const names = (await readdir(folder)).filter((name) => matcher.test(name));
      return names.sort().map((name) => join(folder, name));
    };
    const found = await Promise.all(paths.map((folder) => within(folder).catch(orEmpty([]))));
    paths = found.flat().slice(0, MAX_FILES);
  }
  return paths;
}

async function textOf(file: string): Promise<string> {
  const found = await stat(file);
  return found.isFile() && found.size <= MAX_FILE_BYTES ? readFile(file, 'utf8') : '';
}

/** The hosts that `~/.ssh/config` and its includes name, in their order. A pattern is not a host. */
export async function configuredHosts(home: string): Promise<HostChoice[]> {
  const folder = join(home, '.ssh');
  const hosts = new Map<string, Entry>();
  const seen = new Set<string>();

  async function read(file: string): Promise<void> {
    if (seen.has(file) || seen.size >= MAX_FILES) return;
    seen.add(file);
    let block: Entry[] = [];
    for (const line of (await textOf(file).catch(orEmpty(''))).split('\n')) {
      const [, name = '', rest = ''] = /^(\w+)(?:\s*=\s*|\s+)(.*)$/.exec(line.trim()) ?? [];
      const [keyword, words] = [name.toLowerCase(), wordsOf(rest)];
      if (keyword === 'match') block = [];
      else if (keyword === 'host') {
        block = words
          .filter((word) => /^[^-!*?][^*?]*$/.test(word))
          .map((host) => {
            const entry = hosts.get(host) ?? {};
            hosts.set(host, entry);
            return entry;
          });
      } else if (keyword === 'user' || keyword === 'hostname') {
        for (const entry of block) entry[keyword] ??= words[0];
      } else if (keyword === 'include') {
        for (const word of words) {
          const pattern = resolve(folder, /^~[/\\]/.test(word) ? home + word.slice(1) : word);
          for (const included of await pathsMatching(pattern)) await read(included);
        }
      }
    }
  }

  await read(join(folder, 'config'));
  return [...hosts].map(([host, { user, hostname = host }]) => {
    const detail = `${user ? `${user}@` : ''}${hostname.replaceAll('%h', host)}`;
    return detail === host ? { host } : { host, detail };
  });
}
