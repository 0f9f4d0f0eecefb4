import { headerLine } from '../protocol/snapshot.js';
import type { Cell } from './cell.js';
import { parseScreenJson } from './read-json.js';
import { parseScreenText } from './read-text.js';
import type { Screen } from './screen.js';
import { styleSpans } from './style-block.js';

/** Reads a screen in any of the three formats. Throws a ScreenParseError. */
export function parseScreen(text: string): Screen {
  return text.trimStart().startsWith('{') ? parseScreenJson(text) : parseScreenText(text);
}

/** White space of any kind looks like an erased cell. */
function inkOf(cell: Cell | undefined): string {
  return cell?.contents.replace(/^\p{White_Space}+$/u, '') ?? '';
}

function changeLines(label: string, before: string, after: string): string[] {
  return [label, `- ${before}`.trimEnd(), `+ ${after}`.trimEnd()];
}

/** Describes how two pictures differ in size, cursor, text or styles. Empty when they do not. */
export function diffScreens(a: Screen, b: Screen): string {
  const [headerA, headerB] = [a, b].map(({ cols, rows, cursor }) => headerLine(cols, rows, cursor));
  const lines = headerA === headerB ? [] : changeLines('header:', headerA, headerB);
  const [textA, textB] = [a.lines, b.lines];
  const columns = Array.from({ length: Math.max(a.cols, b.cols) }, (_, col) => col);
  for (let row = 0; row < Math.max(a.rows, b.rows); row++) {
    const col = columns.find((col) => inkOf(a.cell(row, col)) !== inkOf(b.cell(row, col)));
    if (col !== undefined)
      lines.push(...changeLines(`row ${row}, from column ${col}:`, textA[row] ?? '', textB[row] ?? ''));
    const [spansA, spansB] = [a, b].map(({ cells }) => styleSpans(cells[row] ?? []) || '(none)');
    if (spansA !== spansB) lines.push(...changeLines(`row ${row}, styles:`, spansA, spansB));
  }
  return lines.join('\n');
}
