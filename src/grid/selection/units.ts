import type { Position } from '../position.js';
import { cjkScriptOf, isWidePunctuation } from './character-classes.js';
import type { TextRange } from './text-range.js';
import type { Transcript } from '../transcript.js';

/** The rest of ASCII's punctuation belongs to paths, URLs and options, which a double click takes whole. */
const ASCII_SEPARATORS = '()[]{}<>\'"`,;|';

const endsWord = (character: string): boolean =>
  ASCII_SEPARATORS.includes(character) || isWidePunctuation(character);

const changesScript = (left: string, right: string): boolean =>
  cjkScriptOf(left) !== cjkScriptOf(right) && /^\p{L}/u.test(left) && /^\p{L}/u.test(right);

/**
 * The word at a position, across soft wraps. Blanks form a word of their own, and so does each separator. Unless the user has
 * named the `separators`, a word also ends as in xterm: at any punctuation outside ASCII, and where a CJK script meets another.
 */
export function wordAt(transcript: Transcript, position: Position, separators?: string): TextRange {
  const { line, offset } = position;
  const cells = transcript.line(line)?.cells;
  if (!cells || offset >= cells.length) return { start: position, end: position };
  const isSeparator = (text: string): boolean => separators?.includes(text) ?? endsWord(text);
  const joinsPrevious = (col: number): boolean => {
    if (cells.startOf(col) < col) return true;
    const pair = [cells.textAt(cells.startOf(col - 1)), cells.textAt(col)] as const;
    const blanks = pair.filter((text) => /^\s$/.test(text)).length;
    if (blanks > 0) return blanks === 2;
    return !pair.some(isSeparator) && (separators !== undefined || !changesScript(...pair));
  };
  let [start, end] = [offset, offset + 1];
  while (start > 0 && joinsPrevious(start)) start--;
  while (end < cells.length && joinsPrevious(end)) end++;
  return { start: { line, offset: start }, end: { line, offset: end } };
}

/** A whole logical line, without its line end. */
export function lineAt(transcript: Transcript, { line }: Position): TextRange {
  return { start: { line, offset: 0 }, end: { line, offset: transcript.line(line)?.cells.length ?? 0 } };
}

/** History and the screen, down to its last row with text. */
export function allText(transcript: Transcript): TextRange {
  const row = transcript.screen.allRows().findLastIndex(({ cells }) => cells.text().trim() !== '');
  const last = transcript.positionAt({ row: Math.max(0, row), col: 0 });
  return { start: { line: transcript.firstLine, offset: 0 }, end: lineAt(transcript, last).end };
}
