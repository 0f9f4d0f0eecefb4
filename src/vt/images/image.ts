import type { Bitmap } from './bitmap.js';
import type { Placement } from './placement.js';

/** What an entry costs beside its pixels, so that tiny images count too. */
const OVERHEAD_BYTES = 2048;

export interface AnimationFrame {
  bitmap: Bitmap;
  /** Until the next frame. One with no gap is skipped. */
  gapMs: number;
}

export function costOf({ width, height, bytes }: Bitmap): number {
  return Math.max(4 * width * height, bytes.length) + OVERHEAD_BYTES;
}

/** A stored picture: one frame, or the frames of an animation. */
export class Image {
  readonly frames: AnimationFrame[];
  readonly placements = new Set<Placement>();
  /** The placements that have an id. */
  readonly named = new Map<number, Placement>();
  /** What a placeholder shows when it names no placement. */
  lastVirtual: Placement | undefined = undefined;
  /** The bytes that the store counts for it. */
  cost = 0;

  /** While `loading`, it waits at the last frame for more. */
  playback: 'stopped' | 'loading' | 'looping' = 'stopped';
  loopLimit = Infinity;
  loopsPlayed = 0;
  currentFrame = 0;
  private shownAt: number | undefined = undefined;

  /** Only kitty's images have an id or a number. 0 is none. */
  constructor(
    bitmap: Bitmap,
    readonly id = 0,
    readonly number = 0,
  ) {
    this.frames = [{ bitmap, gapMs: 0 }];
  }

  get bitmap(): Bitmap {
    return this.frames[this.currentFrame].bitmap;
  }

  showFrame(index: number): void {
    this.currentFrame = index;
    this.shownAt = undefined;
  }

  /** Moves to the frame that is due, and returns when the next one is. Only images in view are played. */
  play(now: number): number {
    const { frames } = this;
    if (this.playback === 'stopped' || frames.length < 2 || frames.every(({ gapMs }) => gapMs === 0)) {
      return Infinity;
    }
    this.shownAt ??= now;
    while (now >= this.shownAt + frames[this.currentFrame].gapMs) {
      const isLast = this.currentFrame === frames.length - 1;
      if (isLast && (this.playback === 'loading' || this.loopsPlayed + 1 >= this.loopLimit)) return Infinity;
      if (isLast) this.loopsPlayed++;
      this.currentFrame = isLast ? 0 : this.currentFrame + 1;
      this.shownAt = now;
    }
    return this.shownAt + frames[this.currentFrame].gapMs;
  }
}
