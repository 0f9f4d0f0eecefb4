import { encode } from 'fast-png';

export const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];

export const base64 = (data: string | Uint8Array) => Buffer.from(data).toString('base64');

/** RGB bytes, from a function that gives each pixel as 0xRRGGBB. */
export function rgb(width: number, height: number, colorAt: number | ((x: number, y: number) => number)) {
  const bytes = Buffer.alloc(3 * width * height);
  for (let at = 0; at < width * height; at++) {
    const color = typeof colorAt === 'number' ? colorAt : colorAt(at % width, Math.floor(at / width));
    bytes.writeUIntBE(color, 3 * at, 3);
  }
  return bytes;
}

/** Red and green above blue and white. */
export const quarters = (width: number, height: number) =>
  rgb(width, height, (x, y) => [RED, GREEN, BLUE, WHITE][(x < width / 2 ? 0 : 1) + (y < height / 2 ? 0 : 2)]);

export const png = (width: number, height: number, data = quarters(width, height)) =>
  Buffer.from(encode({ width, height, data, channels: 3 }));

export const kitty = (keys: string, payload?: string | Uint8Array) =>
  `\x1b_G${keys}${payload === undefined ? '' : `;${base64(payload)}`}\x1b\\`;

export function kittyInChunks(keys: string, data: Uint8Array, chunkBytes = 3072) {
  const chunks = [];
  for (let at = 0; at < data.length; at += chunkBytes) {
    const more = `m=${at + chunkBytes < data.length ? 1 : 0}`;
    chunks.push(kitty(at === 0 ? `${keys},${more}` : more, data.subarray(at, at + chunkBytes)));
  }
  return chunks.join('');
}

/** One pixel, stretched over the cells that `keys` ask for. */
export const kittyDot = (keys: string, color = RED) => kitty(`a=T,f=24,s=1,v=1,${keys}`, rgb(1, 1, color));

export const sixel = (data: string, params = '') => `\x1bP${params}q${data}\x1b\\`;

/** A red rectangle. */
export function sixelBlock(width: number, height: number, params = '') {
  const band = (rows: number) => `!${width}${String.fromCharCode(0x3f + 2 ** rows - 1)}-`;
  return sixel(
    `#1;2;100;0;0${band(6).repeat(height / 6)}${band(height % 6)}`.replace(/(-!\d+\?)?-$/, ''),
    params,
  );
}

export const iterm2 = (file: Uint8Array, options = '') =>
  `\x1b]1337;File=inline=1;${options}:${base64(file)}\x07`;

/** The cells of a Unicode placeholder for up to 3 rows, with only the first of each row marked. */
export const placeholders = (id: number, cols: number, rows: number) =>
  ['\u0305', '\u030d', '\u030e']
    .slice(0, rows)
    .map((mark) => `\x1b[38;5;${id}m\u{10eeee}${mark}${'\u{10eeee}'.repeat(cols - 1)}\x1b[m`)
    .join('\r\n');
