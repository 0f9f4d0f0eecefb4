// Escape sequences that rebuild a terminal's present state in another.
import type { Row } from '../grid/row.js';
import { plainStyle, type Style } from '../grid/style.js';
import { ANSI_MODES, type Mode, PRIVATE_MODES } from '../vt/modes.js';
import { CURSOR_SHAPES } from '../vt/sequences/cursor.js';
import { describeRendition } from '../vt/sequences/rendition.js';
import type { ScreenBuffer } from '../vt/buffer.js';
import { Terminal } from '../vt/terminal.js';

const CSI = '\x1b[';
/** Switching screens and saving the cursor act as well as hold, and 1049 stands for them all. */
const SCREEN_MODES = new Set([47, 1047, 1048, 1049]);

const rendition = (style: Style): string => `${CSI}${describeRendition(style)}m`;
const moveTo = (row: number, col: number): string => `${CSI}${row + 1};${col + 1}H`;

/** The sequences that give `from` the modes of `to`, leaving out which screen is shown. */
export function modeChanges(from: Terminal, to: Terminal): string {
  const changes = (modes: readonly Mode[], prefix: string): string[] =>
    modes
      .filter((mode) => !SCREEN_MODES.has(mode.number) && mode.get(from) !== mode.get(to))
      // Resetting one kind of mouse tracking would end the kind that was just set.
      .sort((a, b) => Number(a.get(to)) - Number(b.get(to)))
      .map((mode) => `${CSI}${prefix}${mode.number}${mode.get(to) ? 'h' : 'l'}`);
  return [...changes(ANSI_MODES, ''), ...changes(PRIVATE_MODES, '?')].join('');
}

function cursorShapeRequest({ requestedCursor, cursorStyle }: Terminal): string {
  if (!requestedCursor.shape) return '';
  return `${CSI}${2 * CURSOR_SHAPES.indexOf(cursorStyle.shape) + (cursorStyle.blinking ? 1 : 2)} q`;
}

/** A terminal like this one as it was when it started. */
export function freshTwin({ size, settings, host }: Terminal): Terminal {
  return new Terminal(size, settings, { ...host, reply: () => undefined, notify: () => undefined });
}

function paintCells({ cells }: Row, from: number, to: number): string {
  let text = '';
  for (let col = from, pen = ''; col < to; col++) {
    const style = rendition(cells.styleAt(col));
    text += (style === pen ? '' : style) + cells.textAt(col);
    pen = style;
  }
  return text;
}

function paintScreen({ screen }: ScreenBuffer): string {
  const rows = screen.allRows();
  const backgrounds = rows.map(({ tailBackground: bg }, index) =>
    bg ? `${moveTo(index, 0)}${rendition({ ...plainStyle(), bg })}${CSI}K` : '',
  );
  // A row that continues a line is reached by wrapping, so that the line rewraps on a resize.
  const texts = rows.map((row, index) => {
    const continues = index > 0 && rows[index - 1].wrap !== 0 && row.length > 0;
    return (continues ? '' : moveTo(index, 0)) + paintCells(row, 0, row.span(screen.cols));
  });
  return [...backgrounds, ...texts].join('');
}

function placeCursor({ cursor, margins, modes, screen }: Terminal): string {
  const [top, left] = modes.origin ? [margins.top, margins.left] : [0, 0];
  if (!cursor.pendingWrap) return moveTo(cursor.row - top, cursor.col - left);
  // Only printing the last character again leaves the cursor waiting to wrap.
  const row = screen.row(cursor.row);
  const col = row.cells.textAt(cursor.col) ? cursor.col : cursor.col - 1;
  return moveTo(cursor.row - top, col - left) + paintCells(row, col, cursor.col + 1);
}

/** The modes, the cursor's shape and the pen, for a terminal that has its defaults. */
export function resumeModes(terminal: Terminal): string {
  return modeChanges(freshTwin(terminal), terminal) + cursorShapeRequest(terminal) + rendition(terminal.pen);
}

/** As `resumeModes`, with the alternate screen if it is shown, the margins and the cursor. */
export function resumeScreen(terminal: Terminal): string {
  const { alternate, isAlternate, margins, modes, pen } = terminal;
  return [
    isAlternate ? `${CSI}?1049h${CSI}m${CSI}2J${paintScreen(alternate)}` : '',
    resumeModes(terminal),
    `${CSI}${margins.top + 1};${margins.bottom + 1}r`,
    modes.leftRightMargins ? `${CSI}${margins.left + 1};${margins.right + 1}s` : '',
    placeCursor(terminal),
    rendition(pen),
  ].join('');
}

/** Resets a terminal and rebuilds this one in it. History, links and images are left out. */
export function repaint(terminal: Terminal): string {
  const { primary, modes, title } = terminal;
  const saved = primary.savedCursor;
  return [
    '\x1bc',
    title && `\x1b]2;${title.replace(/\p{Cc}/gu, '')}\x07`,
    modes.graphemeClusters ? `${CSI}?2027h` : '',
    paintScreen(primary),
    saved ? `${moveTo(saved.row, saved.col)}${rendition(saved.pen)}\x1b7` : '',
    resumeScreen(terminal),
  ].join('');
}
