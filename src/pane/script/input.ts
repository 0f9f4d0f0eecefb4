import { keyInputFor } from '../../input/key-names.js';
import type { Passage, PointerPlace } from '../../protocol/input.js';
import type { CellPlace, InputRefusal, MouseGesture, ScriptInput } from '../../protocol/script.js';
import { isOverCells } from '../input/geometry.js';
import { MouseReporter } from '../input/reports.js';
import type { Typist } from '../input/typist.js';
import type { Gate } from '../modes/gate.js';
import type { Pane } from '../pane.js';

/** How many columns or rows an encoding can name, where that is fewer than a screen may have. */
const ENCODING_REACH: Record<string, number | undefined> = { legacy: 223, utf8: 2015 };

function refuse(reason: InputRefusal, message: string): never {
  throw Object.assign(new Error(message), { reason });
}

/** Goes past selection and links, so that every modifier reaches the program. */
function sendGesture(pane: Pane, gesture: MouseGesture): void {
  const { modes, screen } = pane.terminal;
  const middleOf = ({ row, col }: CellPlace): PointerPlace => {
    const place = { row: row + 0.5, col: col + 0.5, mods: gesture.mods };
    if (!Number.isInteger(row) || !Number.isInteger(col) || !isOverCells(pane, place))
      refuse('off-screen', `Row ${row}, column ${col} is not on the ${screen.cols}x${screen.rows} screen.`);
    if (Math.max(row, col) >= (ENCODING_REACH[modes.mouseEncoding] ?? Infinity))
      refuse('mouse-unsupported', `The program's mouse encoding cannot name row ${row}, column ${col}.`);
    return place;
  };
  if (modes.mouseTracking === 'off')
    refuse('mouse-off', `Cannot send a ${gesture.type}: the program has not turned mouse tracking on.`);
  if (modes.mouseTracking === 'x10' && gesture.type !== 'click')
    refuse('mouse-unsupported', `Cannot send a ${gesture.type}: X10 mouse tracking reports only presses.`);

  const reporter = new MouseReporter(pane);
  const start = middleOf(gesture.at);
  if (gesture.type === 'wheel') return reporter.button('press', `wheel-${gesture.direction}`, start, modes);
  const end = gesture.type === 'drag' ? middleOf(gesture.to) : start;
  reporter.button('press', gesture.button, start, modes);
  reporter.move(gesture.button, end, modes);
  reporter.button('release', gesture.button, end, modes);
}

/** Sends a script's input in the forms that the program has asked for. */
export function sendScriptInput(
  pane: Pane,
  gate: Gate,
  typist: Typist,
  input: ScriptInput,
): Passage | Promise<void> | undefined {
  const pass = (send: () => void): Passage =>
    gate.pass('script', '', () => {
      pane.viewport.follow();
      send();
    });
  switch (input.type) {
    case 'keys':
      return gate.strokes(input.keys.map(keyInputFor), 'script');
    case 'text':
      return pass(() => pane.send(input.text));
    case 'paste':
      return pass(() => typist.paste(input.text));
    case 'focus':
      if (!pane.terminal.modes.focusEvents)
        refuse('focus-off', 'Cannot send a focus event: the program has not set mode 1004.');
      return void typist.focus(input.focused);
    default:
      return pass(() => sendGesture(pane, input));
  }
}
