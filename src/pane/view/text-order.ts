import type { RowOrder } from '../../grid/bidi/order.js';
import { type BidiView, Paragraphs } from '../../grid/bidi/paragraphs.js';
import { DETECTS, RIGHT_TO_LEFT } from '../../grid/bidi/mode.js';
import { underTallText } from '../../grid/bidi/under-tall-text.js';
import { type DisplayRow, Layout } from '../../grid/layout/layout.js';
import { withLowerParts } from '../../grid/layout/lower-parts.js';
import type { KeyInput } from '../../input/key.js';
import type { Terminal } from '../../vt/terminal.js';

const LEFT = { key: 'left', code: 'ArrowLeft', keyCode: 37 };
const RIGHT = { key: 'right', code: 'ArrowRight', keyCode: 39 };

/** Which way a terminal's text is shown. Nothing else in a pane knows of any order but the logical one. */
export class TextOrder {
  private readonly paragraphs = new Paragraphs();
  /** The arrows that were swapped as they went down, so that their releases are too. */
  private readonly swapped = new Set<string>();

  constructor(private readonly terminal: Terminal) {}

  /** `above` are the rows whose tall text may reach into `rows`. */
  of(rows: readonly DisplayRow[], above: readonly DisplayRow[]): (RowOrder | undefined)[] {
    const { settings, hasTallText, screen } = this.terminal;
    if (!settings.bidi) return [];
    const all = [...above, ...rows];
    const orders = this.paragraphs.order(all, this.view);
    if (hasTallText && orders.length > 0) {
      withLowerParts(all, screen).forEach((drawn, at) => {
        if (drawn !== all[at]) orders[at] = underTallText(drawn, screen.cols, orders[at], orders[at - 1]);
      });
    }
    return orders.slice(above.length);
  }

  /** In a right-to-left paragraph, the left arrow means forwards. */
  swapArrows(input: KeyInput): KeyInput {
    const { key, type } = input;
    if (key !== LEFT.key && key !== RIGHT.key) return input;
    const wasSwapped = this.swapped.delete(key);
    if (!(type === 'release' ? wasSwapped : this.swapsArrows())) return input;
    if (type !== 'release') this.swapped.add(key);
    return { ...input, ...(key === LEFT.key ? RIGHT : LEFT) };
  }

  private swapsArrows(): boolean {
    const { settings, modes, transcript, cursor, screen } = this.terminal;
    const used = screen.allRows().reduce((all, { bidi }) => all | bidi, modes.bidi | screen.history.openBidi);
    if (!settings.bidi || !modes.swapsArrows || !(used & (RIGHT_TO_LEFT | DETECTS))) return false;
    const { view } = this;
    const [row] = view.layout.rowsFrom(transcript.positionAt({ row: cursor.row, col: 0 }));
    return this.paragraphs.isRightToLeft(row, view);
  }

  private get view(): BidiView {
    const { transcript, screen, modes, isAlternate } = this.terminal;
    return {
      layout: new Layout(transcript),
      cols: screen.cols,
      blankMode: modes.bidi,
      barIsBorder: isAlternate,
    };
  }
}
