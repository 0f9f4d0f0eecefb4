import type { Direction } from '../position.js';

const BLOCK_LINES = 1024;

export interface Totals {
  matches: number;
  /** The lines that have any. */
  lines: number;
}

interface Block extends Totals {
  readonly counts: Uint32Array;
}

const blockOf = (line: number): number => Math.floor(line / BLOCK_LINES);
/** V8 holds line numbers as floats, for which `%` is a call into the C library. */
const placeOf = (line: number): number => line & (BLOCK_LINES - 1);

/** How many matches each line has: at most four bytes a line, and nothing for stretches without any. */
export class LineCounts {
  private readonly blocks = new Map<number, Block>();

  get(line: number): number {
    return this.blocks.get(blockOf(line))?.counts[placeOf(line)] ?? 0;
  }

  set(line: number, count: number): void {
    let block = this.blocks.get(blockOf(line));
    if (!block) {
      if (count === 0) return;
      block = { counts: new Uint32Array(BLOCK_LINES), matches: 0, lines: 0 };
      this.blocks.set(blockOf(line), block);
    }
    const old = block.counts[placeOf(line)];
    block.counts[placeOf(line)] = count;
    block.matches += count - old;
    block.lines += Math.sign(count) - Math.sign(old);
  }

  /** Frees the blocks that end before a line. */
  release(line: number): void {
    for (const number of this.blocks.keys()) if (number < blockOf(line)) this.blocks.delete(number);
  }

  /** The totals of the lines `from` up to `to`. */
  sum(from: number, to: number): Totals {
    const totals = { matches: 0, lines: 0 };
    for (const [number, { counts, matches, lines }] of this.blocks) {
      const start = Math.max(0, from - number * BLOCK_LINES);
      const end = Math.min(BLOCK_LINES, to - number * BLOCK_LINES);
      if (end - start === BLOCK_LINES) {
        totals.matches += matches;
        totals.lines += lines;
        continue;
      }
      for (let at = start; at < end; at++) {
        totals.matches += counts[at];
        totals.lines += Math.sign(counts[at]);
      }
    }
    return totals;
  }

  /** The first or, going backwards, the last line with matches among `from` up to `to`. */
  find(from: number, to: number, direction: Direction): number | undefined {
    for (let line = direction > 0 ? from : to - 1; line >= from && line < to;) {
      const number = blockOf(line);
      const block = this.blocks.get(number);
      if (!block) line = direction > 0 ? (number + 1) * BLOCK_LINES : number * BLOCK_LINES - 1;
      else if (block.counts[placeOf(line)] > 0) return line;
      else line += direction;
    }
    return undefined;
  }
}
