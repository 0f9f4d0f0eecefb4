import type { Bitmap } from './outline.js';

/** Where a bitmap is in the atlas, and where it goes from the top left corner of its cell. */
export interface Sprite {
  left: number;
  top: number;
  width: number;
  height: number;
  u: number;
  v: number;
  /** `text` is a mask whose weight follows its colours; `shape` is a mask drawn as it is. */
  kind: 'text' | 'shape' | 'color';
}

const FIRST_SIDE = 128;
const SMALLEST_LIMIT = 1024;
/** Every WebGPU device takes a texture of this size, and a quad has 12 bits for each coordinate. */
const LARGEST_LIMIT = 4096;
/** Shelves come in steps of this height, so that similar glyphs share one. */
const SHELF_STEP = 4;

/** A square of pixels, filled shelf by shelf, that doubles when it runs out of room. */
export class Sheet {
  side = FIRST_SIDE;
  pixels: Uint8Array<ArrayBuffer>;
  private shelves: { top: number; height: number; used: number }[] = [];
  private changed = { top: Infinity, bottom: 0 };

  constructor(readonly channels: 1 | 4) {
    this.pixels = new Uint8Array(FIRST_SIDE * FIRST_SIDE * channels);
  }

  add({ width, height, pixels }: Bitmap, limit: number): { u: number; v: number } | undefined {
    let place = this.allocate(width, height);
    while (!place && this.side < limit) {
      this.grow();
      place = this.allocate(width, height);
    }
    if (!place) return undefined;
    this.copyIn(pixels, width, height, place.v * this.side + place.u);
    this.changed.top = Math.min(this.changed.top, place.v);
    this.changed.bottom = Math.max(this.changed.bottom, place.v + height);
    return place;
  }

  clear(): void {
    this.shelves = [];
  }

  /** The rows of pixels written since the last call. */
  takeChanges(): { top: number; bottom: number } {
    const { changed } = this;
    this.changed = { top: Infinity, bottom: 0 };
    return changed;
  }

  private allocate(width: number, inkHeight: number): { u: number; v: number } | undefined {
    const height = Math.ceil(inkHeight / SHELF_STEP) * SHELF_STEP;
    let shelf = this.shelves.findLast((s) => s.height === height && s.used + width <= this.side);
    if (!shelf) {
      const last = this.shelves.at(-1);
      const top = last ? last.top + last.height : 0;
      if (top + height > this.side || width > this.side) return undefined;
      this.shelves.push((shelf = { top, height, used: 0 }));
    }
    shelf.used += width;
    return { u: shelf.used - width, v: shelf.top };
  }

  private grow(): void {
    const { pixels, side } = this;
    this.side *= 2;
    this.pixels = new Uint8Array(pixels.length * 4);
    this.copyIn(pixels, side, side, 0);
  }

  private copyIn(source: Uint8Array, width: number, height: number, at: number): void {
    const bytes = width * this.channels;
    for (let y = 0; y < height; y++) {
      this.pixels.set(source.subarray(y * bytes, (y + 1) * bytes), (at + y * this.side) * this.channels);
    }
  }
}

/** The pixels of every glyph in use. They live in ordinary memory, so losing a GPU loses nothing. */
export class Atlas {
  readonly masks = new Sheet(1);
  readonly colors = new Sheet(4);
  /** Set when a bitmap was refused. Clearing the atlas and building the frame again makes room for it. */
  full = false;
  private limit = SMALLEST_LIMIT;

  /** Bounds the sheets at a size that holds a few frames of so many pixels. */
  fitFrame(pixels: number): void {
    this.limit = SMALLEST_LIMIT;
    while (this.limit < LARGEST_LIMIT && this.limit ** 2 < 4 * pixels) this.limit *= 2;
  }

  add(bitmap: Bitmap | undefined, maskKind: 'text' | 'shape'): Sprite | undefined {
    if (!bitmap || Math.max(bitmap.width, bitmap.height) > this.limit) return undefined;
    const { left, top, width, height, channels } = bitmap;
    const place = (channels === 1 ? this.masks : this.colors).add(bitmap, this.limit);
    this.full ||= !place;
    return place && { left, top, width, height, ...place, kind: channels === 1 ? maskKind : 'color' };
  }

  clear(): void {
    this.masks.clear();
    this.colors.clear();
    this.full = false;
  }
}
