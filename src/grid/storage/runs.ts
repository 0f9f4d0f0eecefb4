import { BLANK, MAX_TAB_WIDTH, SPACER, TAB_SHIFT, WIDE } from './cell.js';
import type { Cells } from './cells.js';
import { plainStyle } from './style.js';
import { columnsOf } from './text-size.js';

/*
 * Packed text is UTF-8 plus runs. A run is a header, then those style words that are not zero:
 *
 *    31          7     6      5   4     3        2       1    0
 *   | code points | SAME_STYLE | width | attrs | underline | bg | fg |
 *
 * Each code point of a run takes `width` columns; with width 0 it joins the cell before it. So the
 * text can be searched as it is, and read back without Unicode tables. A run of no code points gives
 * the background of the blank tail.
 *
 * A run of width 3 is one block of sized text, and has its `TextSize` as a last word.
 *
 * The blank at which a tab starts is a run of its own. It spells out a foreground of 0, as no other run does,
 * and has the tab's width as its underline colour. A reader that knows nothing of this sees a plain blank.
 */
export const HAS_FG = 1;
export const HAS_BG = 2;
export const HAS_UNDERLINE_COLOR = 4;
export const HAS_ATTRS = 8;
export const WIDTH_SHIFT = 4;
export const SIZED_WIDTH = 3;
export const SAME_STYLE = 64;
export const COUNT_SHIFT = 7;
export const MAX_RUN_WORDS = 5;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Writes packed text, which starts at byte `at` and has the runs `start` up to `end`, from column `first` of `cells`. */
export function unpack(
  text: Uint8Array,
  at: number,
  runs: Int32Array,
  start: number,
  end: number,
  cells: Cells,
  first = 0,
): void {
  const style = plainStyle();
  for (let word = start, col = first; word < end;) {
    const header = runs[word++];
    if (!(header & SAME_STYLE)) {
      style.fg = header & HAS_FG ? runs[word++] : 0;
      style.bg = header & HAS_BG ? runs[word++] : 0;
      style.underlineColor = header & HAS_UNDERLINE_COLOR ? runs[word++] : 0;
      style.attrs = header & HAS_ATTRS ? runs[word++] : 0;
    }
    const count = header >>> COUNT_SHIFT;
    const width = (header >> WIDTH_SHIFT) & 3;
    if (width === SIZED_WIDTH) {
      const [size, from] = [runs[word++], at];
      for (let left = count; left > 0; left--) at += text[at] < 0x80 ? 1 : Math.clz32(~(text[at] << 24));
      cells.reserve(col + columnsOf(size));
      cells.setSized(col, decoder.decode(text.subarray(from, at)), size, style);
      cells.length = Math.max(cells.length, (col += columnsOf(size)));
      continue;
    }
    if (count === 0) cells.tailBackground = style.bg;
    cells.reserve(col + count * width);
    let tabBits = 0;
    if (header & HAS_FG && style.fg === 0) {
      if (text[at] === BLANK) tabBits = (style.underlineColor & MAX_TAB_WIDTH) << TAB_SHIFT;
      style.underlineColor = 0;
    }

    const narrow = width === 1 && tabBits === 0 ? cells.setAscii(col, text, at, count, style) : 0;
    col += narrow;
    at += narrow;
    for (let left = count - narrow; left > 0; left--) {
      let codePoint = text[at++];
      if (codePoint >= 0x80) {
        const trailing = codePoint >= 0xf0 ? 3 : codePoint >= 0xe0 ? 2 : 1;
        codePoint &= 0x3f >> trailing;
        for (let byte = 0; byte < trailing; byte++) codePoint = (codePoint << 6) | (text[at++] & 0x3f);
      }
      if (width === 1) {
        cells.set(col++, codePoint | tabBits, style);
      } else if (width === 2) {
        cells.set(col++, codePoint | WIDE, style);
        cells.set(col++, SPACER, style);
      } else {
        const base = col - (cells.codes[col - 1] & SPACER ? 2 : 1);
        cells.setCluster(base, cells.textAt(base) + String.fromCodePoint(codePoint));
      }
    }
    if (col > cells.length) cells.length = col;
  }
}

/** Whether a tab starts in any of the runs `start` up to `end`. */
export function hasTabs(runs: Int32Array, start: number, end: number): boolean {
  for (let word = start; word < end; word += runWords(runs[word])) {
    if (runs[word] & HAS_FG && runs[word + 1] === 0) return true;
  }
  return false;
}

/** Where the attribute words are among some runs. */
export function attrsIndexes(runs: Int32Array): number[] {
  const indexes: number[] = [];
  for (let word = 0; word < runs.length; word += runWords(runs[word])) {
    if (runs[word] & HAS_ATTRS) indexes.push(word + styleWords(runs[word]));
  }
  return indexes;
}

export function hasSizedText(runs: Int32Array): boolean {
  for (let word = 0; word < runs.length; word += runWords(runs[word])) if (isSized(runs[word])) return true;
  return false;
}

function isSized(header: number): boolean {
  return ((header >> WIDTH_SHIFT) & 3) === SIZED_WIDTH;
}

function runWords(header: number): number {
  return 1 + styleWords(header) + (isSized(header) ? 1 : 0);
}

function styleWords(header: number): number {
  return (header & 1) + ((header >> 1) & 1) + ((header >> 2) & 1) + ((header >> 3) & 1);
}
