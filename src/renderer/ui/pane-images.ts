import { intersect } from '../../grid/box.js';
import type { FrameState, Picture } from '../../protocol/frame.js';
import type { BitmapPart, ImageTile } from '../../protocol/images.js';
import { decodeBitmap, GifPlayer, reportUnlessDamaged } from '../paint/images/decoding.js';
import { levelOf, type SceneImage } from '../paint/images/quads.js';
import { ImageSprite } from '../paint/images/sprite.js';
import type { Size } from '../paint/scene.js';
import { orElse } from '../faults.js';

/** A frame waits this long for its pixels, so that it is shown whole. After that the text goes ahead. */
const GRACE_MS = 100;
/** How long an echo is given to get through. */
const ECHO_MS = 8;
const PARALLEL_READS = 8;
/** Images that have left the view are kept for scrolling back, and for an animation's next round. */
const SPARE_BYTES = 64 * 2 ** 20;
const SPARE_MS = 10_000;

export interface ImageSource {
  read(bitmap: number, offset: number): Promise<BitmapPart | undefined> | undefined;
  cell(): Size;
  /** The user has only just pressed a key. */
  isEchoDue(): boolean;
  /** `present` would now give something else. */
  changed(): void;
}

export interface Presented {
  picture: Picture;
  images: readonly SceneImage[];
}

/** Without a sprite, the file could not be decoded. */
interface Entry {
  sprite?: ImageSprite;
  player?: GifPlayer;
}

/** Fetches and decodes the images of a pane that is on screen. */
export class PaneImages {
  /** The newest frame is being kept back, and must not be acknowledged yet. */
  isWaiting = false;

  /** Least recently drawn first. */
  private readonly entries = new Map<number, Entry>();
  /** The pane had let go of these. A later frame may bring them back. */
  private readonly withdrawn = new Set<number>();
  /** The last tiles that were all there. They stand in for those that are to replace them. */
  private complete: readonly ImageTile[] = [];
  private presented: Presented | undefined;
  private isLoading = false;
  private isBehind = false;
  private isDisposed = false;
  private sweepTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly source: ImageSource,
    shown: Picture | undefined,
  ) {
    this.presented = shown && { picture: shown, images: [] };
  }

  receive(state: FrameState): void {
    this.withdrawn.clear();
    this.want(state.images ?? []);
  }

  present(picture: Picture): Presented {
    const tiles = picture.state.images ?? [];
    const missing = this.want(tiles);
    if (this.isWaiting && this.presented) return this.presented;
    if (missing.length === 0) [this.complete, this.isBehind] = [tiles, false];
    const standIns = missing.length === 0 ? [] : this.standInsFor(missing, tiles);
    const images = this.withSprites([...standIns, ...tiles]);
    for (const { bitmap } of images) this.use(bitmap);
    this.sweepTimer ??= setTimeout(() => this.sweep(0), SPARE_MS);
    return (this.presented = { picture, images });
  }

  /** Lets the text go ahead of the pixels that are loading. */
  stopWaiting(): void {
    if (!this.isLoading) return;
    [this.isWaiting, this.isBehind] = [false, true];
    this.source.changed();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.sweepTimer);
    for (const { player } of this.entries.values()) player?.close();
  }

  /** Starts loading the tiles that are missing, and returns them. */
  private want(tiles: readonly ImageTile[]): ImageTile[] {
    const missing = tiles.filter(({ bitmap }) => !this.entries.has(bitmap) && !this.withdrawn.has(bitmap));
    if (missing.length > 0 && !this.isLoading) void this.load(tiles, missing);
    return missing;
  }

  private standInsFor(missing: readonly ImageTile[], tiles: readonly ImageTile[]): ImageTile[] {
    const current = new Set(tiles.map(({ bitmap }) => bitmap));
    return this.complete.filter(
      (old) => !current.has(old.bitmap) && missing.some(({ clip }) => intersect(clip, old.clip)),
    );
  }

  private withSprites(tiles: readonly ImageTile[]): SceneImage[] {
    return tiles.flatMap((tile) => {
      const sprite = this.entries.get(tile.bitmap)?.sprite;
      return sprite ? { ...tile, sprite } : [];
    });
  }

  private use(bitmap: number): void {
    const entry = this.entries.get(bitmap) ?? {};
    this.entries.delete(bitmap);
    this.entries.set(bitmap, entry);
    entry.player?.keepPlaying();
  }

  private async load(tiles: readonly ImageTile[], missing: readonly ImageTile[]): Promise<void> {
    this.isLoading = true;
    this.isWaiting = !this.isBehind && this.presented !== undefined;
    const grace = setTimeout(() => this.stopWaiting(), this.source.isEchoDue() ? ECHO_MS : GRACE_MS);
    const queue = [...new Map(missing.map((tile) => [tile.bitmap, tile])).values()];
    const work = async (): Promise<void> => {
      for (let tile = queue.pop(); tile && !this.isDisposed; tile = queue.pop()) await this.loadTile(tile);
    };
    await Promise.all(Array.from({ length: PARALLEL_READS }, work));
    clearTimeout(grace);
    if (this.isDisposed) return this.dispose();
    this.isLoading = this.isWaiting = false;
    if (tiles.every(({ bitmap }) => this.entries.has(bitmap))) this.complete = tiles;
    this.sweep(SPARE_BYTES);
    this.source.changed();
  }

  private async loadTile(tile: ImageTile): Promise<void> {
    const bitmap = await this.fetch(tile.bitmap).catch(orElse(undefined));
    if (!bitmap) return void this.withdrawn.add(tile.bitmap);
    const raster = await decodeBitmap(bitmap).catch(reportUnlessDamaged);
    const entry: Entry = { sprite: raster && new ImageSprite(raster) };
    await entry.sprite?.prepare(levelOf({ ...tile, sprite: entry.sprite }, this.source.cell()));
    if (raster && bitmap.format === 'gif') {
      entry.player = new GifPlayer(bitmap, (frame) => {
        entry.sprite = new ImageSprite(frame);
        this.source.changed();
      });
    }
    this.entries.set(tile.bitmap, entry);
  }

  private async fetch(id: number): Promise<BitmapPart | undefined> {
    const first = await this.source.read(id, 0);
    if (!first || first.bytes.length === first.byteLength) return first;
    const bytes = new Uint8Array(first.byteLength);
    bytes.set(first.bytes);
    for (let at = first.bytes.length; at < bytes.length;) {
      // Pixels would queue ahead of the echo in every process on the way.
      if (this.source.isEchoDue()) await new Promise((resolve) => setTimeout(resolve, ECHO_MS));
      const part = await this.source.read(id, at);
      if (!part || this.isDisposed) return undefined;
      bytes.set(part.bytes, at);
      at += part.bytes.length;
    }
    return { ...first, bytes };
  }

  /** Keeps what is in view, and `spareBytes` of the rest. */
  private sweep(spareBytes: number): void {
    clearTimeout(this.sweepTimer);
    this.sweepTimer = undefined;
    if (this.isLoading) return;
    const inView = new Set([...this.complete, ...(this.presented?.images ?? [])].map(({ bitmap }) => bitmap));
    let left = spareBytes;
    for (const [bitmap, { sprite, player }] of [...this.entries].reverse()) {
      if (inView.has(bitmap) || (left -= sprite?.full.pixels.byteLength ?? 1) >= 0) continue;
      player?.close();
      this.entries.delete(bitmap);
    }
  }
}
