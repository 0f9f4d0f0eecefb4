import type { Terminal } from '../vt/terminal.js';

/** The text snapshot: a header, then each row without trailing blanks. History rows may come first. */
export function screenText(
  { buffer, transcript, cursor, modes, screen }: Terminal,
  history: boolean,
): string {
  const place = modes.cursorVisible ? `${cursor.row},${cursor.col}` : 'hidden';
  const lines = [`size: ${screen.cols}x${screen.rows}  cursor: ${place}`];
  const top = history ? { line: transcript.firstLine, offset: 0 } : transcript.screenTop;
  for (const { cells, from, to } of buffer.layout.rowsFrom(top)) lines.push(cells.text(from, to).trimEnd());
  return `${lines.join('\n')}\n`;
}
