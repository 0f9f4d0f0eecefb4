import { within } from '../../../platform/deadline.js';
import type { Findings } from '../../../protocol/search.js';

/** A pane whose next findings take longer than this loses its place in the order. */
const PLACE_KEPT_MS = 500;

interface Source {
  findings: AsyncIterator<Findings, void>;
  askedAt: number;
  next: Promise<IteratorResult<Findings, void>>;
}

function ask(findings: Source['findings']): Source {
  const next = findings.next();
  // A failure is thrown when its turn comes.
  next.catch(() => undefined);
  return { findings, askedAt: performance.now(), next };
}

/** Reads several panes' findings, one pane after another. All search at once, each at most one slice ahead. */
export class FindingsReader {
  private readonly sources: Source[];

  constructor(panes: Source['findings'][]) {
    this.sources = panes.map(ask);
  }

  /** Null at the end. One call at a time. */
  async next(): Promise<Findings | null> {
    const { sources } = this;
    while (sources.length > 0) {
      const [first] = sources;
      const patience = Math.max(0, first.askedAt + PLACE_KEPT_MS - performance.now());
      const ready = (source: Source): Promise<Source> => source.next.then(() => source);
      const source = (await within(patience, ready(first))) ?? (await Promise.race(sources.map(ready)));
      sources.splice(sources.indexOf(source), 1);
      const { value } = await source.next;
      if (value && !value.end) sources.unshift(ask(source.findings));
      if (value && (value.count > 0 || value.problem || value.end === 'unanswered')) return value;
    }
    return null;
  }
}
