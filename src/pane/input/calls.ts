import { countLineEnds } from '../../input/paste.js';
import type { PasteOutcome, TypingCalls } from '../../protocol/input.js';
import { WINDOW_VIEWER } from '../../protocol/pane.js';
import type { Gate } from '../modes/gate.js';
import type { Pane } from '../pane.js';
import { inputModesOf, type Typist } from './typist.js';

export function typingCalls(pane: Pane, gate: Gate, typist: Typist): TypingCalls {
  return {
    key: (input, source = WINDOW_VIEWER) => gate.key(input, source),
    strokes: (keys, source) => gate.strokes(keys, source),
    text: (text, source = WINDOW_VIEWER) => gate.pass(source, text, () => typist.text(text)),
    paste(text, confirmed, source = WINDOW_VIEWER) {
      let outcome: PasteOutcome = { status: 'withheld' };
      const passage = gate.pass(source, text, () => {
        const lineEnds = inputModesOf(pane).bracketedPaste || confirmed ? 0 : countLineEnds(text);
        if (lineEnds === 0) typist.paste(text);
        outcome = lineEnds === 0 ? { status: 'sent' } : { status: 'unconfirmed', lineEnds };
      });
      return passage instanceof Promise ? passage.then(() => outcome) : outcome;
    },
    sendBytes: (bytes) => gate.pass('action', '', () => typist.verbatim(bytes)),
    focus: (focused) => typist.focus(focused),
    setReadOnly: (readOnly) => void (gate.readOnly = readOnly),
  };
}
