import { expect, test } from 'vitest';
import { Allowance, GLYPH_MS } from '../../../src/renderer/paint/allowance.js';

test.each([
  [17, true, GLYPH_MS.usual],
  [60, true, 20],
  [500, true, GLYPH_MS.refilling],
  [500, false, GLYPH_MS.usual],
])('%d ms after a frame began, with glyphs left over: %s, the next may take %d ms', (gap, isLeft, ms) => {
  let now = 0;
  const allowance = new Allowance(() => now);
  allowance.takeGlyph();
  now = GLYPH_MS.usual;
  if (isLeft) expect(allowance.takeGlyph()).toBe(false);
  now = gap;
  expect(allowance.usualMs).toBe(ms);
});
