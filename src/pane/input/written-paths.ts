// The ways in which programs write a file's name, and a place in it.
import { dirname, isAbsolute, resolve } from 'node:path';
import { DIFF_PREFIX } from '../../grid/search/link-detection.js';
import type { PathKind } from '../../platform/path-kind.js';

/** What follows a file's name: `:12`, `:12:3`, `(12,3)`, Python's `", line 12`, or a forge's `#L12C3` and `#L12-L20`. */
export const PLACE =
  /[:：](\d{1,9})(?::(\d{1,9}))?|\((\d{1,9})(?:, ?(\d{1,9}))?\)|", line (\d{1,9})|#L(\d{1,9})(?:C(\d{1,9}))?(?:-L?\d+(?:C\d+)?)?/g;

const OCTAL_BYTE = /\\([23][0-7]{2})/g;
const MOST_ANCESTORS = 32;

/** The line, and the column if there is one, of a match of `PLACE`. */
export const numbersOf = (place: RegExpMatchArray): string[] => place.slice(1).filter(Boolean);

export const isThere = (kind: PathKind | undefined): boolean => kind === 'file' || kind === 'directory';

/** Where the repository that holds a directory may begin, the nearest first. */
export function ancestorsOf(directory: string): string[] {
  const ancestors = [directory];
  for (let at = directory; dirname(at) !== at && ancestors.length < MOST_ANCESTORS;)
    ancestors.push((at = dirname(at)));
  return ancestors;
}

/** git writes each byte outside ASCII in octal. */
function unescaped(name: string): string {
  const bytes = name.replace(OCTAL_BYTE, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
  return bytes === name ? name : Buffer.from(bytes, 'latin1').toString();
}

/** The paths that a name may stand for, the likeliest first. git names a file from the top of its repository. */
export function pathsFor(
  name: string,
  directories: string[],
  repository: () => string | undefined,
): string[] {
  const paths = [name, unescaped(name)].flatMap((spelling) => {
    if (isAbsolute(spelling)) return resolve(spelling);
    const from = (folders: string[], rest: string): string[] => folders.map((each) => resolve(each, rest));
    const root = /^(?!\.\.?\/).*\/./.test(spelling) ? repository() : undefined;
    const top = root === undefined ? [] : [root];
    const inDiff = DIFF_PREFIX.test(spelling) ? from([...top, ...directories], spelling.slice(2)) : [];
    return [...from([...directories, ...top], spelling), ...inDiff];
  });
  return [...new Set(paths)];
}
