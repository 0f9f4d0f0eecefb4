import type { DisplayRow } from '../layout/display-row.js';
import {
  BLANK,
  cellsInRow,
  cellText,
  CLUSTER,
  CODE_MASK,
  SPACER,
  TAB_MASK,
  TAB_SHIFT,
} from '../storage/cell.js';
import { asOneUnit, isRightToLeft } from './unicode-bidi.js';

/** A row as the algorithm sees it. */
export interface RowText {
  /** One UTF-16 unit for each character, and for each control of direction. */
  text: string;
  /** The column at which each unit starts, and last the row's width. A control has no columns. */
  starts: number[];
}

const PARAGRAPH_END = '\u2029';
const VERTICAL_BAR = 0x7c;
/** Marks, embeddings and isolates. Overrides are left out, since they can disguise a name. */
const CONTROLS = /[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]/g;
const MOST_CONTROLS_A_CELL = 3;
const EMOJI_PARTS =
  /^(?:\p{Extended_Pictographic}.*\u200d\n\p{Extended_Pictographic}|.+\n\p{Emoji_Modifier})/u;
const FIRST_RIGHT_TO_LEFT = 0x590;
const FIRST_PICTURE = 0x2600;

function firstPoint(code: number, clusters: readonly string[]): number {
  return code & CLUSTER ? (cellText(code, clusters).codePointAt(0) ?? BLANK) : code & CODE_MASK;
}

export function hasRightToLeft({ cells: { codes, clusters, length }, from, to }: DisplayRow): boolean {
  for (let col = from, end = Math.min(to, length); col < end; col++) {
    const code = codes[col];
    if (code >= FIRST_RIGHT_TO_LEFT && isRightToLeft(firstPoint(code, clusters))) return true;
  }
  return false;
}

/**
 * Box drawing and blocks end a paragraph, so that text stays on its own side of a border. So does `|` where
 * `barIsBorder`. An emoji whose parts have cells of their own is one character.
 */
export function rowText({ cells, from, to, size }: DisplayRow, cols: number, barIsBorder: boolean): RowText {
  const width = cellsInRow(cols, size);
  const starts: number[] = [];
  let text = '';
  for (let col = 0, tabEnd = 0; col < width; col++) {
    const at = from + col;
    const code = at < to ? cells.codeAt(at) : BLANK;
    const point = firstPoint(code, cells.clusters);
    const last = from + (starts.at(-1) ?? 0);
    const continuesEmoji =
      point >= FIRST_PICTURE &&
      EMOJI_PARTS.test(`${cells.text(Math.max(last, at - 2), at)}\n${cells.textAt(at)}`);
    if (col > 0 && (code & SPACER || continuesEmoji)) continue;
    const isBorder = (point >= 0x2500 && point < 0x25a0) || (barIsBorder && point === VERTICAL_BAR);
    tabEnd = point === BLANK ? Math.max(tabEnd, col + ((code & TAB_MASK) >> TAB_SHIFT)) : 0;
    text += isBorder ? PARAGRAPH_END : col < tabEnd ? '\t' : asOneUnit(point);
    starts.push(col);
    const controls = code & CLUSTER ? cells.textAt(at).match(CONTROLS) : null;
    if (!controls) continue;
    while (col + 1 < width && cells.codeAt(from + col + 1) & SPACER) col++;
    for (const control of controls.slice(0, MOST_CONTROLS_A_CELL)) {
      text += control;
      starts.push(col + 1);
    }
  }
  starts.push(width);
  return { text, starts };
}
