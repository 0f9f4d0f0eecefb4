const SMALL_BYTES = 256;
/** A spinner's next glyph may be longer, or its count gain a digit. */
const SLACK_BYTES = 2;
/** Writes that are closer than this may be parts of one update. */
const APART_MS = 20;
const TURNS = 8;

/** Recognises a spinner: small writes of about the same length, each alone, that no input asked for. */
export class Spin {
  private turns = 0;
  private length = 0;
  private at = -Infinity;

  /** Whether the latest write was another turn of one. */
  get isSpinning(): boolean {
    return this.turns > TURNS;
  }

  noteOutput(length: number, now: number): void {
    const isAlike = length <= SMALL_BYTES && Math.abs(length - this.length) <= SLACK_BYTES;
    this.turns = isAlike && now - this.at >= APART_MS ? this.turns + 1 : 0;
    this.length = length;
    this.at = now;
  }

  noteInput(): void {
    this.turns = 0;
  }
}
