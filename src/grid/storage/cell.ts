import { partOf, SIZE_UNITS, sizeOfCluster, type TextSize } from './text-size.js';

/**
 * A cell's content is one integer:
 *
 *      30   29       24    23      22      21     20                          0
 *   | SIZED | tab width | SPACER | WIDE | CLUSTER | code point or cluster index |
 */
export const CODE_MASK = 0x1fffff;
/** The low bits index the owner's `clusters`: the cell holds several code points. */
export const CLUSTER = 0x200000;
/** The first column of a character that has more. */
export const WIDE = 0x400000;
/** Any further column of it, which has no text. Only sized text has more than one. */
export const SPACER = 0x800000;
/** A cluster that starts with its size: see `text-size.ts`. */
export const SIZED = 0x40000000;
export const BLANK = 0x20;
/** The first blank that a tab passed over has the tab's width. Only copying tells it from other blanks. */
export const TAB_SHIFT = 24;
export const MAX_TAB_WIDTH = 63;
export const TAB_MASK = MAX_TAB_WIDTH << TAB_SHIFT;

/** Rows whose cells are twice as wide, and with `top` or `bottom` show one half of text twice as tall. */
export const ROW_SIZES = ['wide', 'top', 'bottom'] as const;
export type RowSize = (typeof ROW_SIZES)[number];

/** How many cells a row of a size shows. */
export function cellsInRow(cols: number, size: RowSize | undefined): number {
  return size ? Math.max(1, cols >> 1) : cols;
}

export function cellText(code: number, clusters: readonly string[]): string {
  if (code & SPACER) return '';
  if (!(code & CLUSTER)) return String.fromCodePoint(code & CODE_MASK);
  const cluster = clusters[code & CODE_MASK];
  if (!(code & SIZED)) return cluster;
  return partOf(sizeOfCluster(cluster)) > 0 ? ' ' : cluster.slice(SIZE_UNITS);
}

/** 0 for a cell that starts no sized text. */
export function cellSize(code: number, clusters: readonly string[]): TextSize {
  return code & SIZED ? sizeOfCluster(clusters[code & CODE_MASK]) : 0;
}

/** The first column of the character that has a column. */
export function characterStart(codes: Int32Array, col: number): number {
  let start = col;
  while (start > 0 && codes[start] & SPACER) start--;
  return start;
}

/** The column after it, among the first `length`. */
export function characterEnd(codes: Int32Array, col: number, length = codes.length): number {
  let end = col + 1;
  while (end < length && codes[end] & SPACER) end++;
  return end;
}
