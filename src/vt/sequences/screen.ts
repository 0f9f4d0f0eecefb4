import { DEFAULT_COLOR, plainStyle, RENDITION_MASK } from '../../grid/storage/style.js';
import { moveHome, saveCursor } from '../operations/motion.js';
import type { Params } from '../parser/params.js';
import { csi, esc, light, type Outcome, type Sequence } from '../parser/sequence.js';
import type { Terminal } from '../terminal.js';

function setTopAndBottom(terminal: Terminal, params: Params): void {
  const top = params.positive(0) - 1;
  const bottom = Math.min(params.positive(1, Infinity), terminal.screen.rows) - 1;
  if (top >= bottom) return;
  terminal.margins.top = top;
  terminal.margins.bottom = bottom;
  moveHome(terminal);
}

function setLeftAndRight(terminal: Terminal, params: Params): void {
  const left = params.positive(0) - 1;
  const right = Math.min(params.positive(1, Infinity), terminal.screen.cols) - 1;
  if (left >= right) return;
  terminal.margins.left = left;
  terminal.margins.right = right;
  moveHome(terminal);
}

function fillForAlignment(terminal: Terminal): void {
  const { screen, modes, pen } = terminal;
  modes.origin = false;
  pen.attrs &= ~RENDITION_MASK;
  terminal.resetMargins();
  moveHome(terminal);
  screen.clear(DEFAULT_COLOR);
  const style = plainStyle();
  for (const row of screen.allRows())
    for (let col = 0; col < screen.cols; col++) row.write(col, 0x45, 1, style);
}

function setLevel(terminal: Terminal, params: Params): Outcome {
  const level = params.at(0) - 60;
  if (level < 1 || level > 5) return 'unsupported';
  terminal.softReset();
  terminal.level = Math.min(level, 4);
  terminal.modes.eightBitControls = level > 1 && params.at(1) !== 1;
}

export const SCREEN_SEQUENCES: readonly Sequence[] = [
  light(csi('r', 'DECSTBM', 'Set the top and bottom margins', setTopAndBottom)),
  csi(
    's',
    'DECSLRM',
    'With mode 69, set the left and right margins. Otherwise as DECSC',
    (terminal, params) => {
      if (terminal.modes.leftRightMargins) setLeftAndRight(terminal, params);
      else saveCursor(terminal);
    },
  ),
  esc(' F', 'S7C1T', 'Start replies and keys with ESC', ({ modes }) => void (modes.eightBitControls = false)),
  esc(
    ' G',
    'S8C1T',
    'Start them with 8-bit controls',
    ({ modes }) => void (modes.eightBitControls = true),
    2,
  ),
  esc('#8', 'DECALN', 'Fill the screen with E', fillForAlignment),
  csi('!p', 'DECSTR', 'Reset the rendition, margins, character sets and basic modes', (terminal) =>
    terminal.softReset(),
  ),
  esc('g', 'Visual bell', 'Flash the pane without a sound, as in GNU screen', ({ host }) =>
    host.notify({ type: 'visual-bell' }),
  ),
  esc('c', 'RIS', 'Reset everything but the title, and erase the screen and history', (terminal) =>
    terminal.reset(),
  ),
  csi(
    '"p',
    'DECSCL',
    'Behave as a VT100 (61) up to a VT420 (64), after DECSTR. Above a VT100, as S8C1T unless 1 follows',
    setLevel,
  ),
];
