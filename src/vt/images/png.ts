import type { Size } from '../../grid/box.js';
import type { Task } from '../parser/task.js';
import { type Bitmap, concatenate, eachRow } from './bitmap.js';
import type { Image } from './image.js';
import { checkSize, ImageError, SLICE_BYTES } from './limits.js';
import type { ImageStore } from './store.js';

const [IHDR, PLTE, TRNS, IDAT, IEND] = [0x49484452, 0x504c5445, 0x74524e53, 0x49444154, 0x49454e44];
const MAX_CHUNKS = 65_536;
const INDEXED = 3;
const LAST_FILTER = 4;
const COLOR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};
/** Each pass is the first column and row, then the steps between columns and rows. */
const ONE_PASS = [[0, 0, 1, 1]];
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]]; // prettier-ignore

interface Png {
  width: number;
  height: number;
  depth: number;
  channels: number;
  isInterlaced: boolean;
  palette?: Uint8Array;
  transparency?: Uint8Array;
  data: Uint8Array[];
  /** The chunks that a decoder cannot do without. */
  needed: { covered: Uint8Array; checksum: number }[];
}

function damaged(): ImageError {
  return new ImageError('EBADPNG', 'the PNG is damaged or cut short');
}

function readChunks(bytes: Uint8Array): Png {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 33 || view.getUint32(0) !== 0x89504e47 || view.getUint32(12) !== IHDR) throw damaged();
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  checkSize(width, height);
  const [depth, colorType, , , interlace] = bytes.subarray(24);
  const color = COLOR_TYPES[colorType];
  if (!color?.depths.includes(depth)) throw damaged();
  const png: Png = {
    width,
    height,
    depth,
    channels: color.channels,
    isInterlaced: interlace === 1,
    data: [],
    needed: [],
  };
  for (let at = 8, count = 0; at + 12 <= bytes.length && count < MAX_CHUNKS; count++) {
    const [length, type] = [view.getUint32(at), view.getUint32(at + 4)];
    const body = bytes.subarray(at + 8, at + 8 + length);
    const end = at + 8 + length;
    if ([IHDR, PLTE, IDAT].includes(type) && end + 4 <= bytes.length)
      png.needed.push({ covered: bytes.subarray(at + 4, end), checksum: view.getUint32(end) });
    if (type === IDAT) png.data.push(body);
    else if (type === PLTE && colorType === INDEXED) png.palette = body;
    else if (type === TRNS) png.transparency = body;
    else if (type === IEND && png.data.length > 0 && (png.palette || colorType !== INDEXED)) return png;
    at += 12 + length;
  }
  throw damaged();
}

/** Checks that a PNG is whole and not too large, without decoding it. */
export function inspectPng(bytes: Uint8Array): Bitmap {
  const { width, height } = readChunks(bytes);
  return { format: 'png', width, height, bytes };
}

function predict(filter: number, left: number, up: number, corner: number): number {
  if (filter < 4) return filter === 1 ? left : filter === 2 ? up : (left + up) >> 1;
  const [toLeft, toUp] = [Math.abs(up - corner), Math.abs(left - corner)];
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter > LAST_FILTER) throw damaged();
  for (let at = 0; filter > 0 && at < row.length; at++) {
    const hasLeft = at >= step;
    row[at] += predict(filter, hasLeft ? row[at - step] : 0, above[at], hasLeft ? above[at - step] : 0);
  }
}

function sampleAt(row: Uint8Array, index: number, depth: number): number {
  if (depth === 16) return (row[2 * index] << 8) | row[2 * index + 1];
  const bit = index * depth;
  return (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

function storePixel(png: Png, row: Uint8Array, x: number, pixels: Uint8Array, to: number): void {
  const { depth, channels, palette, transparency } = png;
  if (palette) {
    const index = sampleAt(row, x, depth);
    for (let channel = 0; channel < 3; channel++) pixels[to + channel] = palette[3 * index + channel];
    pixels[to + 3] = transparency?.[index] ?? 255;
    return;
  }
  const scale = 255 / ((1 << depth) - 1);
  let isKeyColor = transparency !== undefined;
  for (let channel = 0; channel < 3; channel++) {
    const index = channels < 3 ? 0 : channel;
    const sample = sampleAt(row, x * channels + index, depth);
    if (transparency && sample !== sampleAt(transparency, index, 16)) isKeyColor = false;
    pixels[to + channel] = sample * scale + 0.5;
  }
  if (channels % 2 === 0) pixels[to + 3] = sampleAt(row, (x + 1) * channels - 1, depth) * scale + 0.5;
  else pixels[to + 3] = isKeyColor ? 0 : 255;
}

interface Pass extends Size {
  left: number;
  top: number;
  across: number;
  down: number;
  rowBytes: number;
}

/** `length` is that of the inflated data, in which a byte for its filter leads each row. */
function layoutOf(png: Png): { passes: Pass[]; length: number } {
  const bitsPerPixel = png.depth * png.channels;
  const passes = (png.isInterlaced ? ADAM7 : ONE_PASS)
    .map(([left, top, across, down]) => {
      const [width, height] = [Math.ceil((png.width - left) / across), Math.ceil((png.height - top) / down)];
      return { left, top, across, down, width, height, rowBytes: Math.ceil((width * bitsPerPixel) / 8) };
    })
    .filter(({ width, height }) => width > 0 && height > 0);
  return { passes, length: passes.reduce((sum, { height, rowBytes }) => sum + height * (1 + rowBytes), 0) };
}

function* inflateRows(png: Png, length: number, { host }: ImageStore): Task<Uint8Array> {
  const data = yield* host.inflate(yield* concatenate(png.data), length);
  if (data.length < length) throw damaged();
  return data;
}

/** Checks all that a decoder would refuse: the checksums, the compressed data and the filters. It makes no pixels. */
export function* verifyPng(bytes: Uint8Array, store: ImageStore): Task {
  const png = readChunks(bytes);
  for (const { covered, checksum } of png.needed) {
    let sum = 0;
    for (let at = 0; at < covered.length; at += SLICE_BYTES) {
      sum = store.host.crc32(covered.subarray(at, at + SLICE_BYTES), sum);
      if (bytes.length > SLICE_BYTES) yield;
    }
    if (sum !== checksum) throw damaged();
  }
  const { passes, length } = layoutOf(png);
  store.makeRoom(bytes.length + length);
  const data = yield* inflateRows(png, length, store);
  let [at, highestFilter] = [0, 0];
  for (const { height, rowBytes } of passes)
    for (let y = 0; y < height; y++, at += 1 + rowBytes) highestFilter = Math.max(highestFilter, data[at]);
  store.retire(data);
  if (highestFilter > LAST_FILTER) throw damaged();
}

/**
 * For animation frames, which are composed in the pane. Unlike a library's decoder, it works in slices.
 * `heldBytes` is what the caller has made beside the stored images.
 */
export function* decodePng(
  bytes: Uint8Array,
  store: ImageStore,
  animation?: Image,
  heldBytes = 0,
): Task<Bitmap> {
  const png = readChunks(bytes);
  const bitsPerPixel = png.depth * png.channels;
  const { passes, length } = layoutOf(png);
  store.makeRoom(heldBytes + length + 4 * png.width * png.height, animation);
  const data = yield* inflateRows(png, length, store);

  const pixels = new Uint8Array(4 * png.width * png.height);
  let at = 0;
  for (const pass of passes) {
    let above: Uint8Array = new Uint8Array(pass.rowBytes);
    yield* eachRow(pass, (y) => {
      const filter = data[at++];
      const row = data.subarray(at, (at += pass.rowBytes));
      unfilter(filter, row, above, Math.ceil(bitsPerPixel / 8));
      above = row;
      const first = (pass.top + y * pass.down) * png.width + pass.left;
      for (let x = 0; x < pass.width; x++) storePixel(png, row, x, pixels, 4 * (first + x * pass.across));
    });
  }
  store.retire(data);
  return { format: 'rgba', width: png.width, height: png.height, bytes: pixels };
}
