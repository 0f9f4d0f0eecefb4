import { SLICE_MS } from '../../time/slices.js';

const MOST_STEP_LINES = 4096;

/** Follows a pattern's speed, so that a slow one still yields often. */
export class ScanPace {
  private stepLines = 16;

  /** Takes steps of some lines for the length of one slice. */
  slice(step: (lines: number) => void, isDone: () => boolean): void {
    const start = performance.now();
    for (let now = start; !isDone() && now - start < SLICE_MS;) {
      const before = now;
      step(this.stepLines);
      now = performance.now();
      const lines = now - before > SLICE_MS / 2 ? this.stepLines >> 1 : this.stepLines * 2;
      this.stepLines = Math.min(Math.max(1, lines), MOST_STEP_LINES);
    }
  }
}
