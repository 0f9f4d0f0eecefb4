import { trace, type Stencil } from './stencil.js';

/** From U+2596, in reading order from the lowest bit. */
const QUADRANTS = [0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110];

/** The sextants leave out the patterns that are the left and right half blocks. */
const SEXTANTS = Array.from({ length: 62 }, (_, index) => index + 1).filter(
  (bits) => bits !== 0b010101 && bits !== 0b101010,
);

/** The column and row of Braille dots 1 to 8. */
const DOT_COLUMNS = [0, 0, 0, 1, 1, 1, 0, 1];
const DOT_ROWS = [0, 1, 2, 0, 1, 2, 3, 3];

function drawMosaic(stencil: Stencil, bits: number, rows: number): void {
  for (let tile = 0; tile < 2 * rows; tile++) {
    const [col, row] = [tile % 2, tile >> 1];
    if (bits & (1 << tile)) stencil.part(col / 2, row / rows, (col + 1) / 2, (row + 1) / rows);
  }
}

/** From U+2580. */
export function drawBlock(stencil: Stencil, offset: number): void {
  if (offset === 0) stencil.part(0, 0, 1, 1 / 2);
  else if (offset <= 0x08) stencil.part(0, 1 - offset / 8, 1, 1);
  else if (offset <= 0x0f) stencil.part(0, 0, 2 - offset / 8, 1);
  else if (offset === 0x10) stencil.part(1 / 2, 0, 1, 1);
  // A flat tint, because no dither pattern tiles at every cell size.
  else if (offset <= 0x13) stencil.part(0, 0, 1, 1, (offset - 0x10) * 64);
  else if (offset === 0x14) stencil.part(0, 0, 1, 1 / 8);
  else if (offset === 0x15) stencil.part(7 / 8, 0, 1, 1);
  else drawMosaic(stencil, QUADRANTS[offset - 0x16], 2);
}

export function drawSextant(stencil: Stencil, offset: number): void {
  drawMosaic(stencil, SEXTANTS[offset], 3);
}

/** From U+1FB70: thin bars at each inner eighth, upright and then level. */
export function drawEighthBar(stencil: Stencil, offset: number): void {
  const from = (1 + (offset % 6)) / 8;
  if (offset < 6) stencil.part(from, 0, from + 1 / 8, 1);
  else stencil.part(0, from, 1, from + 1 / 8);
}

/** From U+1FB82: the upper and then the right blocks that the older set lacks. */
export function drawLateBlock(stencil: Stencil, offset: number): void {
  const size = [2, 3, 5, 6, 7][offset % 5] / 8;
  if (offset < 5) stencil.part(0, 0, 1, size);
  else stencil.part(1 - size, 0, 1, 1);
}

export function drawBraille(stencil: Stencil, bits: number): void {
  const [stepX, stepY] = [stencil.width / 2, stencil.height / 4];
  const size = Math.max(1, Math.round(Math.min(stepX, stepY) * 0.55));
  for (let dot = 0; dot < 8; dot++) {
    if (!(bits & (1 << dot))) continue;
    const x = Math.floor((DOT_COLUMNS[dot] + 0.5) * stepX - size / 2 + 0.25);
    const y = Math.floor((DOT_ROWS[dot] + 0.5) * stepY - size / 2 + 0.25);
    const onCircle = (t: number): [number, number] => [
      x + (size * (1 + Math.cos(2 * Math.PI * t))) / 2,
      y + (size * (1 + Math.sin(2 * Math.PI * t))) / 2,
    ];
    // A circle of three pixels or fewer is only a blurred square.
    if (size <= 3) stencil.rect(x, y, x + size, y + size);
    else stencil.polygon(trace(onCircle));
  }
}
