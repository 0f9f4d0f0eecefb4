// What the window draws over a pane that is in a mode, as text.
import { BLANK, characterEnd, characterStart } from '../../grid/storage/cell.js';
import type { FrameState, Highlight, Picture } from '../../protocol/frame.js';

/** The line covers part of a row, so it shows only the end of a long search. */
const SEARCH_SHOWN = 20;

function wordsFor({ mode, rewind, filter }: FrameState): (string | undefined)[] {
  if (rewind) {
    const clock = new Date(rewind.time).toTimeString().slice(0, 8);
    return ['Rewind', clock, rewind.query.slice(-SEARCH_SHOWN), rewind.search && `(${rewind.search})`];
  }
  if (mode?.name === 'copy') return ['Copy mode', (mode.prompt ?? mode.pending).slice(-SEARCH_SHOWN)];
  if (mode) return [mode.action === 'paste' ? 'Quick paste' : 'Quick copy'];
  return filter === undefined ? [] : ['Filter:', filter.slice(-SEARCH_SHOWN)];
}

/** Names the mode and the way out of it. Empty for the live screen. */
export function modeLine(state: FrameState): string {
  const words = wordsFor(state).filter(Boolean).join(' ');
  return words && `${words}  Esc returns`;
}

/** Writes quick select's labels over the start of their texts. A terminal has one highlight, so only they get it. */
export function withLabels(picture: Picture): Picture {
  const { mode } = picture.state;
  if (mode?.name !== 'quick-select') return picture;
  const rows = [...picture.rows];
  for (const { row, col, label } of mode.labels) {
    const codes = rows[row].codes.slice();
    codes.fill(BLANK, characterStart(codes, col), characterEnd(codes, col + label.length - 1));
    [...label].forEach((letter, at) => (codes[col + at] = letter.charCodeAt(0)));
    rows[row] = { ...rows[row], codes };
  }
  const highlights = mode.labels.map(({ row, col, label }): Highlight => ({
    row,
    start: col,
    end: col + label.length,
    kind: 'match',
  }));
  return { ...picture, rows, state: { ...picture.state, highlights } };
}
