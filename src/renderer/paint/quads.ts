/*
 * A quad is six words:   x | y | width | height | source | colour
 *
 *            31    26 25  24 23      12 11       0
 *   source: | weight | kind |    v     |    u     |     u and v are in the atlas
 *   colour: | alpha | blue | green | red |              not premultiplied
 *
 * A mask's coverage `a` is drawn as  a + k * a * (1 - a),  where  k = weight / WEIGHT_ONE  and is signed.
 */
export const QUAD_WORDS = 6;
export const SOLID = 0;
export const MASK = 1;
export const COLOR = 2;
export const KIND_SHIFT = 24;
export const WEIGHT_SHIFT = 26;
export const WEIGHT_ONE = 32;

/** Turns 0xRRGGBB into a quad's colour, which is also a pixel's bytes in memory. */
export function packColor(rgb: number, alpha = 255): number {
  return (alpha << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

/** A list of quads that grows as needed and is used again and again. */
export class QuadWriter {
  words = new Int32Array(256 * QUAD_WORDS);
  length = 0;

  add(x: number, y: number, width: number, height: number, source: number, color: number): void {
    const at = this.reserve(QUAD_WORDS);
    const { words } = this;
    words[at] = x;
    words[at + 1] = y;
    words[at + 2] = width;
    words[at + 3] = height;
    words[at + 4] = source;
    words[at + 5] = color;
  }

  append(quads: Int32Array, x: number, y: number): void {
    const start = this.reserve(quads.length);
    const { words, length } = this;
    words.set(quads, start);
    for (let at = start; at < length; at += QUAD_WORDS) {
      words[at] += x;
      words[at + 1] += y;
    }
  }

  /** A copy of the quads, after which the writer is empty. */
  take(): Int32Array {
    const quads = this.words.slice(0, this.length);
    this.length = 0;
    return quads;
  }

  private reserve(count: number): number {
    if (this.length + count > this.words.length) {
      const grown = new Int32Array(2 * (this.length + count));
      grown.set(this.words);
      this.words = grown;
    }
    return (this.length += count) - count;
  }
}
