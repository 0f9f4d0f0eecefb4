import { SPACER, WIDE } from '../../grid/storage/cell.js';
import { MAX_PARAM_VALUE } from '../parser/params.js';
import type { Task } from '../parser/task.js';
import type { Terminal } from '../terminal.js';
import { continuesCluster, widthOf } from '../unicode/unicode.js';
import { isWithinColumns, rightEdge } from './motion.js';
import { advance, MAX_CLUSTER_BYTES, mayMeetTallText, print, rowForWriting } from './printer.js';
import { scrollUp, spansAllColumns } from './scrolling.js';

/** What repeating a character fills cells with. */
interface Unit {
  codePoint: number;
  width: number;
  /** How many repeats make one: 2 for the letters of a flag, and Infinity for a character that joins itself. */
  copies: number;
}

function unitOf({ charsets, modes }: Terminal, received: number): Unit {
  const codePoint = charsets.translates ? charsets.translate(received) : received;
  const text = String.fromCodePoint(codePoint);
  if (!modes.graphemeClusters || !continuesCluster(text, codePoint))
    return { codePoint, width: widthOf(codePoint), copies: 1 };
  return { codePoint, width: 2, copies: continuesCluster(text + text, codePoint) ? Infinity : 2 };
}

/** Prints the last character again. Whole rows that would scroll away, and not into history, are skipped. */
export function repeat(terminal: Terminal, count: number): void {
  if (terminal.lastPrinted !== 0) terminal.perform(printCopies(terminal, terminal.lastPrinted, count));
}

function* printCopies(terminal: Terminal, received: number, count: number): Task {
  const { margins, modes, screen, printed } = terminal;
  const unit = unitOf(terminal, received);
  const perRow = unit.copies * Math.max(1, Math.floor((margins.right + 1 - margins.left) / unit.width));
  const enough = unit.copies * screen.cols + perRow * (modes.autowrap ? screen.rows + 1 : 1);
  const reachesHistory = margins.top === 0 && spansAllColumns(terminal) && screen.history.keepsLines;
  // The parser gives its highest value for any that is higher, so that is no true count.
  const isKept = modes.autowrap && reachesHistory && count < MAX_PARAM_VALUE;
  // Double-size rows hold fewer characters, and so do those under tall text.
  let left =
    count <= enough || isKept || terminal.hasDoubleRows || terminal.hasTallText
      ? count
      : enough + ((count - enough) % perRow);
  if (unit.copies === Infinity) left = Math.min(count, MAX_CLUSTER_BYTES);
  while (left > 0) {
    if (terminal.needsRest) yield;
    terminal.spendRow();
    print(terminal, received);
    left--;
    const endsUnit = unit.copies === 1 || (unit.copies === 2 && terminal.lastPrinted === 0);
    if (!endsUnit) continue;
    left -= unit.copies * fillRow(terminal, unit, Math.floor(left / unit.copies));
    scrollAhead(terminal, Math.floor(left / perRow) - 1);
  }
  terminal.printed = printed + count;
  terminal.lastPrinted = 0;
}

/** Prints up to `most` units without wrapping, and says how many. Insert mode shifts the row once for all. */
function fillRow(terminal: Terminal, { codePoint, width, copies }: Unit, most: number): number {
  const { cursor, modes, pen } = terminal;
  if (cursor.pendingWrap || !isWithinColumns(terminal) || mayMeetTallText(terminal)) return 0;
  const edge = rightEdge(terminal);
  const count = Math.min(most, Math.floor((edge + 1 - cursor.col) / width));
  if (count <= 0) return 0;
  const row = rowForWriting(terminal);
  const [start, end] = [cursor.col, cursor.col + count * width];
  if (modes.insert && start < row.length) row.cells.shift(start, edge + 1, end - start, pen.bg);
  const packed = copies === 1 ? row.packedAt(start) : undefined;
  if (packed) {
    for (let col = start; col < end; col += width) packed.appendCodePoint(codePoint, width, pen);
  } else {
    const { cells } = row;
    const cluster = String.fromCodePoint(codePoint).repeat(copies);
    cells.open(start, end);
    for (let col = start; col < end; col += width) {
      cells.set(col, width === 2 ? codePoint | WIDE : codePoint, pen);
      if (width === 2) cells.set(col + 1, SPACER, pen);
    }
    for (let col = start; copies > 1 && col < end; col += width) cells.setCluster(col, cluster);
  }
  advance(terminal, end - start, edge);
  return count;
}

/** Between left and right margins a scroll copies every cell, so those that are sure to come are done as one. */
function scrollAhead(terminal: Terminal, comingWraps: number): void {
  const { cursor, margins, modes, hasDoubleRows } = terminal;
  if (cursor.row !== margins.bottom || spansAllColumns(terminal) || !isWithinColumns(terminal)) return;
  const count = Math.min(comingWraps, margins.bottom - margins.top);
  if (count < 2 || !modes.autowrap || hasDoubleRows || terminal.hasTallText) return;
  scrollUp(terminal, margins.top, count);
  cursor.row -= count;
}
