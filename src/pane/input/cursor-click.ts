import { comparePositions, type Position } from '../../grid/position.js';
import { SPACER } from '../../grid/storage/cell.js';
import type { Cells } from '../../grid/storage/cells.js';
import { COLOR_VALUE_MASK, DIM, INDEXED_COLOR, RGB_COLOR, type Style } from '../../grid/storage/style.js';
import { keyInputFor } from '../../input/key-names.js';
import { encodeLegacyKey } from '../../input/legacy-keys.js';
import type { PointerInput, PointerPlace } from '../../protocol/input.js';
import type { InputModes } from '../../vt/state/input-modes.js';
import type { Terminal } from '../../vt/terminal.js';
import type { Pane } from '../pane.js';
import { isOverCells, positionUnder } from './geometry.js';
import type { PaneSelection } from './selection.js';

const BRIGHT_BLACK = 8;
/** The darker part of the 256 colours' grey ramp. */
const GREYS = { first: 232, last: 248 };
/** So many blanks after the cursor come before a right-hand prompt. */
const GAP = '    ';

/** The grey in which fish, zsh and PowerShell suggest the rest of a command. */
function isFaint({ fg, attrs }: Style): boolean {
  const value = fg & COLOR_VALUE_MASK;
  if (attrs & DIM) return true;
  if (fg & INDEXED_COLOR) return value === BRIGHT_BLACK || (value >= GREYS.first && value <= GREYS.last);
  return (fg & RGB_COLOR) !== 0 && value === (value & 0xff) * 0x010101 && (value & 0xff) < 0xb0;
}

/** Where typed text ends on a line, at or after `from`. One step further would accept a suggestion. */
function endOfText(cells: Cells, from: number): number {
  let end = from;
  for (
    let col = from;
    col < cells.length && !(col === end && col > 0 && cells.text(col, col + GAP.length) === GAP);
    col++
  ) {
    if (cells.textAt(col) !== ' ') end = col + 1;
  }
  while (end > from && (cells.textAt(end - 1) === ' ' || isFaint(cells.styleAt(end - 1)))) end--;
  return end;
}

/** How many presses of the right arrow, or if negative the left, take the shell's cursor to a place in its command. */
function stepsTo({ primary, cursor, isAlternate, stray }: Terminal, clicked: Position): number {
  const { commands, transcript } = primary;
  const { current } = commands;
  if (isAlternate || !current || current.output) return 0;
  // fish 3 does not mark the end of its prompt, and ignores the steps that would lead into it.
  const first = commands.typed.editableStart() ?? transcript.locate(current.prompt);
  if (!first || clicked.line < first.line || stray.hasMovedCursor) return 0;
  const now = transcript.positionAt({ row: cursor.row, col: cursor.col + Number(cursor.pendingWrap) });
  const cellsOf = (line: number): Cells | undefined => transcript.line(line)?.cells;
  const endOf = (line: number, cells: Cells): number =>
    line < now.line ? lastInk(cells) : endOfText(cells, line === now.line ? now.offset : 0);

  const cells = cellsOf(clicked.line);
  if (!cells || comparePositions(now, first) < 0 || (clicked.line > now.line && cells.isBlank())) return 0;
  const least = clicked.line === first.line ? first.offset : 0;
  const offset = cells.startOf(Math.max(least, Math.min(clicked.offset, endOf(clicked.line, cells))));
  const goal = { line: clicked.line, offset };
  const isForward = comparePositions(now, goal) < 0;
  const [from, to] = isForward ? [now, goal] : [goal, now];

  let steps = to.line - from.line;
  for (let line = from.line; line <= to.line; line++) {
    const part = cellsOf(line);
    if (!part) return 0;
    const end = line === to.line ? to.offset : endOf(line, part);
    for (let col = line === from.line ? from.offset : 0; col < end; col++)
      if (!(part.codeAt(col) & SPACER)) steps++;
  }
  return isForward ? steps : -steps;
}

function lastInk(cells: Cells): number {
  let end = cells.length;
  while (end > 0 && cells.textAt(end - 1) === ' ') end--;
  return end;
}

/** Turns a plain click in the command being typed into arrow keys. */
export class CursorClicks {
  private press: PointerPlace | undefined;

  constructor(
    private readonly pane: Pane,
    private readonly selection: PaneSelection,
  ) {}

  cancel(): void {
    this.press = undefined;
  }

  pointer(input: PointerInput, modes: InputModes): void {
    const { pane, press } = this;
    if (input.type === 'move') return;
    const isPlain = 'button' in input && input.button === 'left' && !input.mods && !input.onlyForProgram;
    this.press = isPlain && input.type === 'press' && input.clicks === 1 ? input : undefined;
    if (!isPlain || input.type !== 'release' || !press || !isOverCells(pane, press)) return;
    if (!pane.settings.input.clickMovesCursor || modes.mouseTracking !== 'off' || modes.keyboardLocked)
      return;
    if (this.selection.range() || Math.hypot(input.col - press.col, input.row - press.row) >= 1) return;
    const steps = stepsTo(pane.terminal, positionUnder(pane, press.row, press.col));
    const arrow = keyInputFor({ key: steps < 0 ? 'left' : 'right', mods: 0 });
    if (steps !== 0) pane.send(encodeLegacyKey(arrow, modes).repeat(Math.abs(steps)));
  }
}
