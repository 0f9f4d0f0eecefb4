import { trace, type Stencil } from './stencil.js';

function halfEllipse({ width, height }: Stencil, inset: number): number[] {
  return trace((t) => [
    (width - inset) * Math.sin(Math.PI * t),
    height / 2 - (height / 2 - inset) * Math.cos(Math.PI * t),
  ]);
}

/** From U+E0B0, in fours: a solid shape, its outline, and the two mirrored. */
export function drawPowerline(stencil: Stencil, offset: number): void {
  const { width, height, stroke } = stencil;
  const shapes: [solid: () => void, outline: () => void][] = [
    [
      () => stencil.polygon([0, 0, width, height / 2, 0, height]),
      () => [0, height].forEach((y) => stencil.line([0, y, width - stroke / 2, height / 2])),
    ],
    [() => stencil.polygon(halfEllipse(stencil, 0)), () => stencil.line(halfEllipse(stencil, stroke / 2))],
    [() => stencil.polygon([0, 0, width, height, 0, height]), () => stencil.diagonal(false)],
    [() => stencil.polygon([0, 0, width, 0, 0, height]), () => stencil.diagonal(true)],
  ];
  shapes[offset >> 2][offset & 1]();
  if (offset & 2) stencil.mirror();
}

/** ◢◣◤◥, which prompts use as separators too. */
export function drawCornerTriangle(stencil: Stencil, offset: number): void {
  drawPowerline(stencil, [10, 8, 12, 14][offset]);
}
