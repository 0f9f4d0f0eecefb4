/** For how long a frame may draw new glyphs. Keys wait meanwhile, and one from a fallback font can take a millisecond. */
export const GLYPH_MS = { hurried: 2, usual: 8, refilling: 32 };

/** The slow work that the frame being built may still do. All its panes share it. */
export class Allowance {
  shaping = true;
  glyphMs = GLYPH_MS.usual;
  private firstGlyphAt: number | undefined = undefined;
  private hasRefused = false;

  constructor(private readonly now: () => number) {}

  get isSpent(): boolean {
    return this.firstGlyphAt !== undefined && this.now() - this.firstGlyphAt >= this.glyphMs;
  }

  /** Where a frame takes long to show, keys wait anyway, and a page of new glyphs should not need dozens of them. */
  get usualMs(): number {
    const sinceLast = this.hasRefused ? this.now() - (this.firstGlyphAt ?? 0) : 0;
    return Math.max(GLYPH_MS.usual, Math.min(sinceLast / 3, GLYPH_MS.refilling));
  }

  startFrame(): void {
    this.hasRefused = false;
    this.firstGlyphAt = undefined;
  }

  /** The first glyph of a frame is never refused. */
  takeGlyph(): boolean {
    if (this.isSpent) {
      this.hasRefused = true;
      return false;
    }
    this.firstGlyphAt ??= this.now();
    return true;
  }
}
