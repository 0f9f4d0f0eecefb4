interface Dialect {
  /** Words that mean only themselves. */
  plain: RegExp;
  quote(word: string): string;
}

const POSIX: Dialect = { plain: /^[\w@+:,./-]+$/, quote: (word) => `'${word.replaceAll("'", "'\\''")}'` };
const CSH: Dialect = { ...POSIX, quote: (word) => POSIX.quote(word).replaceAll('!', '\\!') };
const FISH: Dialect = { ...POSIX, quote: (word) => `'${word.replace(/['\\]/g, '\\$&')}'` };
const NUSHELL: Dialect = { plain: /^\/[\w./-]+$/, quote: (word) => `"${word.replace(/["\\]/g, '\\$&')}"` };
/** PowerShell also ends a string at typographic quotes. */
const POWERSHELL: Dialect = {
  plain: /^[\w:./\\-]+$/,
  quote: (word) => `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`,
};
/** cmd expands %NAME% even inside quotes, so each percent sign steps outside them to be escaped. */
const CMD: Dialect = { ...POWERSHELL, quote: (word) => `"${word.replaceAll('%', '"^%"')}"` };

const DIALECTS = new Map(
  Object.entries({
    csh: CSH,
    tcsh: CSH,
    fish: FISH,
    nu: NUSHELL,
    pwsh: POWERSHELL,
    powershell: POWERSHELL,
    cmd: CMD,
  }),
);

/** A Windows path as programs inside WSL see it. */
function wslPath(path: string): string {
  return path
    .replace(/^\\\\wsl(\$|\.localhost)\\[^\\]+/i, '')
    .replace(/^([a-z]):/i, (_, drive: string) => `/mnt/${drive.toLowerCase()}`)
    .replaceAll('\\', '/');
}

/**
 * Paths as words for a shell, given by its name or path, each followed by a space. Any program that is
 * not a known shell gets POSIX quoting.
 * @throws when a name holds a control character, which a paste would drop or turn into Enter.
 */
export function quotePaths(paths: readonly string[], shell: string): string {
  const name = shell.toLowerCase().replace(/^(.*[/\\])?-?|\.exe$/g, '');
  const dialect = DIALECTS.get(name) ?? POSIX;
  return paths
    .map((path) => {
      if (/\p{Cc}/u.test(path))
        throw new Error(`${JSON.stringify(path)} has a control character in its name.`);
      const word = name === 'wsl' ? wslPath(path) : path;
      return `${dialect.plain.test(word) ? word : dialect.quote(word)} `;
    })
    .join('');
}
