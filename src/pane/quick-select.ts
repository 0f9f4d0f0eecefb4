import type { DisplayRow } from '../grid/layout.js';
import { quickLabels, type QuickTarget, quickTargets } from '../grid/quick-targets.js';
import { Selection } from '../grid/selection.js';
import { spanInRow } from '../grid/text-range.js';
import { type KeyInput, SHIFT } from '../input/key.js';
import type { ModeStatus, QuickAction, QuickLabel } from '../protocol/find.js';
import type { FrameState } from '../protocol/frame.js';
import type { KeyResult, Mode } from './modes.js';
import type { Pane } from './pane.js';

const NEXT_ACTION: Record<QuickAction, QuickAction> = { copy: 'open', open: 'paste', paste: 'copy' };
/** Each is followed through every frame. Those nearest the prompt are kept. */
const MOST_TARGETS = 600;

/** Labels what is in view. A label stays with its text, and goes when that text changes. */
export class QuickSelect implements Mode {
  private readonly items: { label: string; target: QuickTarget; followed: Selection }[];
  private action: QuickAction = 'copy';
  private typed = '';

  constructor({ terminal, viewport }: Pane) {
    const targets = quickTargets(terminal, viewport.rows()).reverse().slice(0, MOST_TARGETS);
    if (targets.length === 0) throw new Error('No link, path, hash or address is in view.');
    const texts = [...new Set(targets.map(({ text }) => text))];
    const labels = quickLabels(texts.length);
    this.items = targets.map((target) => ({
      label: labels[texts.indexOf(target.text)],
      target,
      followed: new Selection(terminal.transcript, target.range),
    }));
  }

  press(key: string, input?: KeyInput): KeyResult {
    if (key === 'escape' || key === 'ctrl+c') return 'end';
    if (key === 'tab') this.action = NEXT_ACTION[this.action];
    if (key === 'backspace') this.typed = this.typed.slice(0, -1);
    if (!/^\p{L}$/u.test(key)) return undefined;

    // On a layout without Latin letters, a label is typed by where its keys are.
    const letter = /^[a-z]$/i.test(key) ? key : (input?.code?.replace(/^Key/, '') ?? key);
    const typed = this.typed + letter.toLowerCase();
    const item = this.items.find(({ label, followed }) => label.startsWith(typed) && followed.locate());
    if (item) this.typed = typed;
    if (item?.label !== typed) return undefined;
    const shifted = input ? input.mods & SHIFT : key !== key.toLowerCase();
    return { action: shifted ? 'open' : this.action, text: item.target.text, kind: item.target.kind };
  }

  decorate(state: FrameState, rows: readonly DisplayRow[]): ModeStatus {
    const labels: QuickLabel[] = [];
    for (const { label, followed } of this.items) {
      const range = label.startsWith(this.typed) && followed.locate();
      if (!range) continue;
      const spans = rows.flatMap((shown, row) => {
        const span = spanInRow(range, shown, state.cols);
        return span ? [{ row, ...span, kind: 'match' as const }] : [];
      });
      state.highlights.push(...spans);
      if (spans.length > 0) labels.push({ row: spans[0].row, col: spans[0].start, label });
    }
    state.cursor.visible = false;
    return { name: 'quick-select', action: this.action, typed: this.typed, labels };
  }

  dispose(): void {
    for (const { followed } of this.items) followed.release();
  }
}
