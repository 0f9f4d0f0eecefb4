import type { FindStatus } from '../../../protocol/find.js';

export function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** How a search stands, in a few words. */
export function describeSearch({ count, counting, current, lines }: FindStatus, filtered = false): string {
  if (count === 0) return counting ? 'Searching…' : 'No matches';
  if (counting) return `${(filtered ? lines : count).toLocaleString('en')}…`;
  if (filtered) return counted(lines, 'line', 'lines');
  if (current === undefined) return counted(count, 'match', 'matches');
  return `${current.toLocaleString('en')} of ${count.toLocaleString('en')}`;
}
