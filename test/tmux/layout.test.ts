import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  formatLayout,
  leavesOf,
  parseLayout,
  readLayout,
  swapsBetween,
  toCells,
  toSplits,
  windowGrid,
} from '../../src/tmux/layout.js';
import { gridOf, tile } from '../../src/workspace/geometry.js';
import { type Layout, splitPane } from '../../src/workspace/layout.js';

const SEED = { seed: 19, numRuns: 300 };
const between = (min: number, max: number) => fc.integer({ min, max });
const layouts = fc
  .array(fc.tuple(fc.nat(), fc.constantFrom('left', 'right', 'up', 'down')), { maxLength: 7 })
  .map((splits) =>
    splits.reduce<Layout>((layout, [at, way], n) => splitPane(layout, at % (n + 1), way, n + 1), 0),
  );
const stages = fc.record({
  width: between(900, 3000),
  height: between(900, 2000),
  cell: fc.record({ width: between(6, 20), height: between(12, 40) }),
  padding: fc.record({ x: between(0, 16), y: between(0, 16) }),
  farPadding: fc.record({ x: between(0, 16), y: between(0, 16) }),
  gap: between(1, 2),
});

test("a layout of tmux's is written back as it came, checksum included", () => {
  const text = 'bb62,159x48,0,0{79x48,0,0,0,79x48,80,0,1}';
  expect(formatLayout(parseLayout(text)).slice(4)).toBe(text.slice(4));
  expect(formatLayout(parseLayout('0000,80x24,0,0,0'))).toBe('b25d,80x24,0,0,0');
});

test.each([
  '',
  'abcd,80x24,0,0',
  'abcd,0x24,0,0,1',
  'abcd,9x9,0,0{4x9,0,0,1,4x9,5,0,1}',
  'abcd,9x9,0,0{4x9,0,0,1]',
  'abcd,9x9,0,0,1;x',
])('%j is no layout', (text) => expect(() => parseLayout(text)).toThrow('not valid'));

test("every one of tmux's cells is in sight, and the way back changes nothing", () => {
  fc.assert(
    fc.property(layouts, stages, (layout, stage) => {
      const grid = windowGrid(layout, stage);
      const cells = parseLayout(formatLayout(toCells(layout, grid, stage)));
      const shown = toSplits(cells, stage);
      const rects = tile(shown, stage).panes;
      for (const { pane, cols, rows } of leavesOf(cells)) {
        const room = gridOf(rects.get(pane)!, stage);
        expect([room.cols >= cols, room.rows >= rows]).toEqual([true, true]);
      }
      expect(toCells(shown, grid, stage)).toEqual(cells);
      expect(gridOf(stage, stage).cols).toBeGreaterThanOrEqual(grid.cols);
    }),
    SEED,
  );
});

test('swaps lead to the wanted order', () => {
  const present = [0, 1, 2, 3, 4, 5];
  fc.assert(
    fc.property(fc.shuffledSubarray(present, { minLength: 6 }), (wanted) => {
      const swapped = swapsBetween(present, wanted).reduce(
        (order, [a, b]) => order.map((each) => (each === a ? b : each === b ? a : each)),
        present,
      );
      expect(swapped).toEqual(wanted);
    }),
    SEED,
  );
});

// As tmux 3.7c lists them. It leaves out the list in angle brackets while a pane is zoomed.
test.each([
  ['80x24,0,0[80x24,0,0,0,40x6,4,2,1]', '<40x6,4,2,1>', '80x24,0,0,0'],
  [
    '80x24,0,0[80x12,0,0,0,80x11,0,13{40x11,0,13,2,39x11,41,13,4},40x6,4,2,1,40x6,8,4,3]',
    '<40x6,8,4,3,40x6,4,2,1>',
    '80x24,0,0[80x12,0,0,0,80x11,0,13{40x11,0,13,2,39x11,41,13,4}]',
  ],
  ['80x24,0,0[40x6,4,2,1,40x6,8,4,3]', '<40x6,8,4,3,40x6,4,2,1>', undefined],
])('a floating pane is no split of %s', (tree, list, expected) => {
  for (const text of [tree + list, tree]) {
    const { tiled, hasFloating } = readLayout(`0000,${text}`);
    expect([tiled && formatLayout(tiled).slice(5), hasFloating]).toEqual([expected, true]);
  }
});
