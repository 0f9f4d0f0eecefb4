import type { Screen } from './screen.js';
import { attrsIndexes } from './runs.js';
import { LINK_MASK, linkIdOf, MAX_LINK_ID } from './style.js';

export interface Link {
  readonly target: string;
  /** The program's `id=`, or empty. Cells with the same id and target are one link. */
  readonly id: string;
}

const MAX_CHARACTERS = 16 * 1024 * 1024;
/** What an entry costs beyond its text, in characters. It also keeps the ids within their bits. */
const ENTRY_COST = Math.ceil(MAX_CHARACTERS / MAX_LINK_ID);
const MIN_GROWTH_BETWEEN_SWEEPS = 256 * 1024;

function keyOf({ id, target }: Link): string {
  return `${id};${target}`;
}

function costOf({ id, target }: Link): number {
  return ENTRY_COST + id.length + target.length;
}

/** The OSC 8 links that cells refer to by number. Sweeps give back those that no cell uses. */
export class LinkTable {
  private readonly links: (Link | undefined)[] = [undefined];
  private readonly numbers = new Map<string, number>();
  private readonly freeNumbers: number[] = [];
  private cost = 0;
  private growthUntilSweep = MIN_GROWTH_BETWEEN_SWEEPS;

  constructor(private readonly screens: readonly Screen[]) {}

  get size(): number {
    return this.numbers.size;
  }

  get(number: number): Link | undefined {
    return this.links[number];
  }

  /** The number for a link, or 0 when the links on the screens alone fill the table. */
  intern(link: Link): number {
    const known = this.numbers.get(keyOf(link));
    if (known !== undefined) return known;
    this.growthUntilSweep -= costOf(link);
    if (this.growthUntilSweep < 0) this.sweep();
    if (this.cost + costOf(link) > MAX_CHARACTERS) return 0;
    const number = this.freeNumbers.pop() ?? this.links.length;
    this.links[number] = link;
    this.numbers.set(keyOf(link), number);
    this.cost += costOf(link);
    return number;
  }

  /** Keeps the links in use, newest first, up to half the limit. Older history becomes plain text. */
  private sweep(): void {
    const used = new Uint8Array(this.links.length);
    let usedCost = 0;
    const keep = (number: number): void => {
      const link = this.links[number];
      if (link && !used[number]) usedCost += costOf(link);
      used[number] = 1;
    };

    const blocks: Int32Array[] = [];
    for (const screen of this.screens) {
      for (const { content: cells } of screen.withOverflow()) {
        for (let col = 0; col < cells.length; col++) keep(linkIdOf(cells.attrsAt(col)));
      }
      screen.history.forEachRunBlock((runs) => blocks.push(runs));
    }
    for (const runs of blocks.reverse()) {
      for (const index of attrsIndexes(runs).reverse()) {
        const number = linkIdOf(runs[index]);
        if (used[number] || usedCost < MAX_CHARACTERS / 2) keep(number);
        else runs[index] &= ~LINK_MASK;
      }
    }

    this.links.forEach((link, number) => {
      if (!link || used[number]) return;
      this.numbers.delete(keyOf(link));
      this.links[number] = undefined;
      this.freeNumbers.push(number);
    });
    this.cost = usedCost;
    // Waiting for growth in step with the work just done keeps sweeping linear overall.
    const work = blocks.reduce((words, runs) => words + runs.length, usedCost);
    this.growthUntilSweep = Math.max(MIN_GROWTH_BETWEEN_SWEEPS, Math.min(work, MAX_CHARACTERS / 4));
  }
}
