import type { DisplayRow } from '../layout/display-row.js';
import { cellsInRow } from '../storage/cell.js';
import { partOf } from '../storage/text-size.js';
import { COLUMN_MASK, type RowOrder } from './order.js';

const FREE = -1;

/**
 * The order of a row that has the lower parts of tall text. They stay under their tops, wherever the row above shows
 * those, and the row's own text fills the other columns in its own order.
 */
export function underTallText(
  { cells, size }: DisplayRow,
  cols: number,
  own: RowOrder | undefined,
  above: RowOrder | undefined,
): RowOrder | undefined {
  if (!own && !above) return undefined;
  const order = new Int32Array(cellsInRow(cols, size)).fill(FREE);
  const placed = new Set<number>();
  for (let shown = 0; shown < order.length; shown++) {
    const word = above?.[shown] ?? shown;
    const col = word & COLUMN_MASK;
    if (col >= order.length || partOf(cells.sizeAt(cells.startOf(col))) === 0) continue;
    order[shown] = word;
    placed.add(col);
  }
  const rest = [...(own ?? order.keys())].filter((word) => !placed.has(word & COLUMN_MASK));
  const isBlank = (word: number): boolean => cells.isBlank(word & COLUMN_MASK, (word & COLUMN_MASK) + 1);
  for (let shown = 0; shown < order.length; shown++) {
    if (order[shown] !== FREE) continue;
    // A wide character is not parted by a block: a blank goes first.
    const col = rest[0] & COLUMN_MASK;
    const fits = order.subarray(shown, shown + cells.endOf(col) - col).every((word) => word === FREE);
    [order[shown]] = rest.splice(fits ? 0 : Math.max(0, rest.findLastIndex(isBlank)), 1);
  }
  return order.every((word, shown) => word === shown) ? undefined : order;
}
