import { carriageReturn, horizontalTab, index, moveLeft } from '../operations/motion.js';
import { spansAllColumns } from '../operations/scrolling.js';
import type { ControlCharacter } from '../parser/sequence.js';
import type { Terminal } from '../terminal.js';

function lineFeed(terminal: Terminal): void {
  index(terminal);
  if (terminal.modes.newline) carriageReturn(terminal);
}

/** CR, then LF. Returns whether that scrolled whole rows. */
export function newLine(terminal: Terminal): boolean {
  const { cursor, margins, screen, pen } = terminal;
  carriageReturn(terminal);
  const scrolls = cursor.row === margins.bottom && spansAllColumns(terminal);
  if (scrolls && margins.top === 0 && cursor.row === screen.rows - 1) screen.scrollOneRow(pen.bg);
  else index(terminal);
  return scrolls;
}

export const CONTROLS: readonly ControlCharacter[] = [
  { byte: 0x07, name: 'BEL', summary: 'Ring the bell', run: ({ host }) => host.notify({ type: 'bell' }) },
  { byte: 0x08, name: 'BS', summary: 'Move left', run: (terminal) => moveLeft(terminal, 1) },
  {
    byte: 0x09,
    name: 'HT',
    summary: 'Move to the next tab stop',
    run: horizontalTab,
  },
  { byte: 0x0a, name: 'LF', summary: 'Move down, scrolling at the bottom margin', run: lineFeed },
  { byte: 0x0b, name: 'VT', summary: 'As LF', run: lineFeed },
  { byte: 0x0c, name: 'FF', summary: 'As LF', run: lineFeed },
  { byte: 0x0d, name: 'CR', summary: 'Move to the left margin', run: carriageReturn },
  { byte: 0x0e, name: 'SO', summary: 'Use character set G1', run: ({ charsets }) => charsets.lock(1) },
  { byte: 0x0f, name: 'SI', summary: 'Use character set G0', run: ({ charsets }) => charsets.lock(0) },
];
