import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellText, SPACER, WIDE } from '../../src/grid/storage/cell.js';
import { RENDITION_MASK } from '../../src/grid/storage/style.js';
import { cellsOfFrame, paintCells, type RowCells } from '../../src/protocol/ansi-rows.js';
import { decodeRow, encodeRow } from '../../src/protocol/frame-codec.js';
import { randomOutput } from '../support/random-output.js';
import { testTerminal } from '../support/terminal.js';

const COLS = 10;

const rowsAfter = (output: string | Uint8Array) =>
  testTerminal({ cols: COLS })
    .write(output)
    .terminal.screen.allRows()
    .map(({ cells }) => cells);

function described(cells: RowCells) {
  return Array.from({ length: COLS }, (_, col) => {
    const code = cells.codeAt(col);
    if (code & SPACER) return 'spacer';
    const { fg, bg, underlineColor, attrs } = cells.styleAt(col);
    return [
      cellText(code, cells.clusters),
      code & WIDE,
      fg,
      bg,
      underlineColor,
      attrs & RENDITION_MASK,
    ].join();
  });
}

test('any row, from the grid or from a frame, reads back as the same cells', () => {
  fc.assert(
    fc.property(randomOutput, (output) => {
      for (const cells of rowsAfter(output)) {
        // Tall text takes several rows, and sized-text.test.ts repaints it.
        if (cells.height > 1) continue;
        const painted = paintCells(cells, 0, COLS);
        expect(paintCells(cellsOfFrame(decodeRow(encodeRow(cells, 0, COLS))), 0, COLS)).toBe(painted);
        const [read] = rowsAfter(`\x1b[1;3;45m\x1b[?2027l${painted}`);
        expect(described(read)).toEqual(described(cells));
      }
    }),
    { seed: 28, numRuns: 500 },
  );
});

test('a style is written once for a run, and half of a wide character is a blank', () => {
  const [cells] = rowsAfter('漢\x1b[31mab');
  expect(paintCells(cells, 1, 4)).toBe('\x1b[0m \x1b[0;31mab');
});
