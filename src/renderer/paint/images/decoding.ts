import type { BitmapPart } from '../../../protocol/images.js';
import { emptyRaster, inSlices, type Raster } from './sprite.js';
import type { Size } from '../scene.js';

/** The browser's pixels are read back in strips of about this many. */
const STRIP_PIXELS = 262_144;
/** Browsers show a GIF's frame this long when it asks for next to no time. */
const DEFAULT_FRAME_MS = 100;
const SHORTEST_FRAME_MS = 10;

function premultiply(bytes: ArrayLike<number>, channels: number, pixels: Int32Array, start: number): void {
  for (let at = 0, to = start; at < bytes.length; at += channels, to++) {
    const alpha = channels === 4 ? bytes[at + 3] : 255;
    const share = alpha / 255;
    pixels[to] =
      alpha === 255
        ? 0xff000000 | (bytes[at + 2] << 16) | (bytes[at + 1] << 8) | bytes[at]
        : (alpha << 24) |
          ((bytes[at + 2] * share + 0.5) << 16) |
          ((bytes[at + 1] * share + 0.5) << 8) |
          (bytes[at] * share + 0.5);
  }
}

/** A decoder refuses a program's damaged image with a DOMException, and fails with one once it is closed. */
export function reportUnlessDamaged(error: unknown): undefined {
  if (!(error instanceof DOMException)) reportError(error);
}

/** Takes the size that the pane has checked, whatever the decoder found. */
async function readBack(source: ImageBitmap | VideoFrame, { width, height }: Size): Promise<Raster> {
  try {
    const raster = emptyRaster(width, height);
    const step = Math.min(height, Math.ceil(STRIP_PIXELS / width));
    const context = new OffscreenCanvas(width, step).getContext('2d', { willReadFrequently: true });
    if (!context) throw new Error('No canvas is available.');
    context.globalCompositeOperation = 'copy';
    await inSlices(height, step, (y) => {
      context.drawImage(source, 0, -y);
      premultiply(
        context.getImageData(0, 0, width, Math.min(step, height - y)).data,
        4,
        raster.pixels,
        y * width,
      );
    });
    return raster;
  } finally {
    source.close();
  }
}

/** `bitmap` has all of its bytes. Throws when a file cannot be decoded. */
export async function decodeBitmap(bitmap: BitmapPart): Promise<Raster> {
  const { format, bytes, width, height } = bitmap;
  if (format !== 'rgb' && format !== 'rgba')
    return readBack(await createImageBitmap(new Blob([bytes])), bitmap);
  const raster = emptyRaster(width, height);
  const stride = bytes.length / height;
  await inSlices(height, 1, (y) =>
    premultiply(bytes.subarray(y * stride, (y + 1) * stride), stride / width, raster.pixels, y * width),
  );
  return raster;
}

/** Plays a GIF, holding one frame at a time. It rests unless each frame is asked for. */
export class GifPlayer {
  private readonly decoder: ImageDecoder;
  private shownFrames = 0;
  private delayMs: number | undefined = undefined;
  private isBusy = false;

  constructor(
    private readonly bitmap: BitmapPart,
    private readonly onFrame: (raster: Raster) => void,
  ) {
    this.decoder = new ImageDecoder({ type: 'image/gif', data: bitmap.bytes });
  }

  /** Call whenever the current frame is drawn. After the last frame, a damaged one or `close`, it stays busy. */
  keepPlaying(): void {
    if (this.isBusy) return;
    this.isBusy = true;
    this.advance().catch((error: unknown) => {
      reportUnlessDamaged(error);
      this.close();
    });
  }

  close(): void {
    this.decoder.close();
  }

  private async advance(): Promise<void> {
    const { decoder } = this;
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount = 1, repetitionCount = 0 } = decoder.tracks.selectedTrack ?? {};
    if (frameCount < 2 || ++this.shownFrames >= frameCount * (repetitionCount + 1)) return this.close();
    if (this.delayMs === undefined) (await this.decode(0)).close();
    const due = new Promise((resolve) => setTimeout(resolve, this.delayMs));
    const raster = await readBack(await this.decode(this.shownFrames % frameCount), this.bitmap);
    await due;
    this.isBusy = false;
    this.onFrame(raster);
  }

  private async decode(frameIndex: number): Promise<VideoFrame> {
    const { image } = await this.decoder.decode({ frameIndex });
    const wantedMs = (image.duration ?? 0) / 1000;
    this.delayMs = wantedMs > SHORTEST_FRAME_MS ? wantedMs : DEFAULT_FRAME_MS;
    return image;
  }
}
