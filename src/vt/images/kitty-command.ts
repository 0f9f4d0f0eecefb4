import type { Image } from './image.js';
import { ImageError } from './limits.js';
import type { ImageStore } from './store.js';

const LETTERS = { a: 't', t: 'd', d: 'a', o: '' };
// prettier-ignore
const NUMBERS = {
  q: 0, i: 0, I: 0, p: 0,
  f: 32, s: 0, v: 0, S: 0, O: 0, m: 0,
  x: 0, y: 0, w: 0, h: 0, X: 0, Y: 0, c: 0, r: 0, C: 0, U: 0, z: 0,
  P: 0, Q: 0, H: 0, V: 0,
};
const SIGNED_KEYS = 'zHV';
const DEFAULTS = { ...LETTERS, ...NUMBERS, isMalformed: false };

/** The control data, under the protocol's own one-letter keys, whose meaning depends on the action `a`. */
export type Command = typeof DEFAULTS;

/** Only the keys that were given. Unknown ones are hints from later versions, and are left out. */
export function parseKeys(text: string): Partial<Command> {
  const keys: Record<string, string | number | boolean> = {};
  for (const pair of text.split(',')) {
    if (pair === '') continue;
    const [key, value] = [pair[0], pair.slice(2)];
    const [lowest, highest] = SIGNED_KEYS.includes(key) ? [-(2 ** 31), 2 ** 31 - 1] : [0, 2 ** 32 - 1];
    if (pair[1] !== '=') keys.isMalformed = true;
    else if (!(key in DEFAULTS)) continue;
    else if (key in LETTERS) keys[key] = value;
    else if (/^-?\d+$/.test(value) && +value >= lowest && +value <= highest) keys[key] = +value;
    else keys.isMalformed = true;
  }
  return keys;
}

export function withDefaults(keys: Partial<Command>): Command {
  return { ...DEFAULTS, ...keys };
}

/** The image with the id `i`, or the newest with the number `I`. */
export function findImage({ shelf }: ImageStore, { i, I }: Pick<Command, 'i' | 'I'>): Image | undefined {
  return i ? shelf.byId.get(i) : shelf.byNumber.get(I)?.at(-1);
}

/** As `findImage`. It also puts the id in the command, for the reply. */
export function requireImage(store: ImageStore, command: Command): Image {
  const image = findImage(store, command);
  if (!image) throw new ImageError('ENOENT', 'there is no such image');
  command.i = image.id;
  return image;
}
