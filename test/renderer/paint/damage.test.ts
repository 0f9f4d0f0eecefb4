import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damage } from '../../../src/renderer/paint/damage.js';
import { composite, rgb, row, studio } from './support.js';

test("a spinner's turn damages only its own cell", async () => {
  const { build, metrics } = await studio({ cols: 40 });
  const shown = build([row('working | on it')]);
  const areas = damage(build([row('working + on it')]), shown, true);
  expect(areas).toHaveLength(1);
  expect(areas[0].width).toBeLessThanOrEqual(metrics.width);
});

test('repainting only the changed columns gives the whole picture, also once the atlas has been cleared', async () => {
  const { build, builder, metrics } = await studio({ cols: 12, font: { line_height: 0.8 } });
  const piece = fc.tuple(
    fc.constantFrom('Å', 'gy', 'a', 'e', '->', '█', ' ', '漢'),
    fc.constantFrom({}, { attrs: 3 }, { bg: rgb(0x334455) }, { fg: rgb(0xff0000) }),
  );
  const step = fc.record({
    at: fc.nat(2),
    pieces: fc.array(piece, { maxLength: 5 }),
    cursor: fc.record({ row: fc.nat(2), col: fc.nat(11) }),
    bleeds: fc.boolean(),
    forgets: fc.boolean(),
  });
  const frame = { width: 12 * metrics.width + 9, height: 3 * metrics.height + 7, inset: { x: 5, y: 3 } };
  const check = (steps) => {
    let rows = [row('a'), row(), row()];
    let shown = build(rows, frame);
    const screen = composite(shown);
    for (const { at, pieces, cursor, bleeds, forgets } of steps) {
      if (forgets) builder.forget();
      const list = build((rows = rows.with(at, row(...pieces))), { ...frame, cursor, bleeds });
      for (const area of damage(list, shown, true)) {
        const pixels = composite(list, area);
        for (let y = 0; y < area.height; y++)
          screen.set(
            pixels.subarray(y * area.width, (y + 1) * area.width),
            (area.y + y) * list.width + area.x,
          );
      }
      expect(Buffer.from(screen.buffer).equals(Buffer.from(composite((shown = list)).buffer))).toBe(true);
    }
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 12 }), check), { seed: 1, numRuns: 80 });
});
