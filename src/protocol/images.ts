import type { Box, Size } from '../grid/box.js';
import type { BitmapFormat } from '../vt/images/bitmap.js';
import type { ImageStats } from '../vt/images/store.js';

export type { ImageStats };

/** From the bottom of the stack to its top. */
export type ImageLayer = 'under-backgrounds' | 'under-text' | 'over-text';

/** A piece of an image in a pane's picture. */
export interface ImageTile {
  /** Names pixels that never change. A view that lacks them asks with `readBitmap`. */
  bitmap: number;
  layer: ImageLayer;
  /** In the bitmap's pixels. */
  source: Box;
  /** Where `source` goes, in cells of the viewport and fractions of them. */
  target: Box;
  /** The cells that show it. */
  clip: Box;
}

export interface BitmapPart extends Size {
  format: BitmapFormat;
  /** Of the whole bitmap. */
  byteLength: number;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface ImageCalls {
  /** Comes in parts, so that a large image holds up no thread on its way. Undefined once it is out of view. */
  readBitmap(bitmap: number, offset: number): BitmapPart | undefined;
  imageStats(): ImageStats;
}
