/** One step of a path, as in SVG: M, L, Q, C or Z with its coordinates. */
export interface PathCommand {
  type: string;
  values: number[];
}

/** A closed polygon: x, y, x, y... in pixels, with y growing downwards. */
export type Contour = number[];

/** Coverage, one byte a pixel, or premultiplied RGBA. `left` and `top` place it against its origin. */
export interface Bitmap {
  left: number;
  top: number;
  width: number;
  height: number;
  channels: 1 | 4;
  pixels: Uint8Array;
}

export function mapPath(path: PathCommand[], map: (x: number, y: number) => number[]): PathCommand[] {
  return path.map(({ type, values }) => ({
    type,
    values: values.flatMap((x, at) => (at % 2 ? [] : map(x, values[at + 1]))),
  }));
}

function bezierAt(points: number[], t: number): number[] {
  if (points.length === 2) return points;
  const between = points.slice(2).map((next, at) => points[at] + (next - points[at]) * t);
  return bezierAt(between, t);
}

export function flatten(path: PathCommand[]): Contour[] {
  const contours: Contour[] = [];
  let contour: Contour = [];
  for (const { type, values } of path) {
    if (type === 'M') contours.push((contour = []));
    if (values.length <= 2) {
      contour.push(...values);
      continue;
    }
    const curve = [...contour.slice(-2), ...values];
    const chord = Math.hypot(curve[0] - values[values.length - 2], curve[1] - values[values.length - 1]);
    const steps = 2 + Math.ceil(1.5 * Math.sqrt(chord));
    for (let step = 1; step <= steps; step++) contour.push(...bezierAt(curve, step / steps));
  }
  return contours;
}

function forEachEdge(
  contours: Contour[],
  visit: (x0: number, y0: number, x1: number, y1: number) => void,
): void {
  for (const points of contours) {
    for (let at = 0, last = points.length - 2; at < points.length; last = at, at += 2) {
      visit(points[last], points[last + 1], points[at], points[at + 1]);
    }
  }
}

/** 1 when outer contours run anticlockwise with y upwards (clockwise on screen), else -1. */
export function winding(contours: Contour[]): number {
  let area = 0;
  forEachEdge(contours, (x0, y0, x1, y1) => (area += x0 * y1 - x1 * y0));
  return area < 0 ? -1 : 1;
}

/** Widens every stroke by `amount`, by moving each edge sideways out of the ink. */
export function embolden(contours: Contour[], amount: number): Contour[] {
  const outward = (winding(contours) * amount) / 2;
  return contours.map((contour) => {
    const widened: Contour = [];
    forEachEdge([contour], (x0, y0, x1, y1) => {
      const shift = Math.sign(y1 - y0) * outward;
      widened.push(x0 + shift, y0, x1 + shift, y1);
    });
    return widened;
  });
}

/**
 * Adds an edge to `deltas`, where a running sum along a row gives each pixel's signed coverage. The edge
 * is cut at pixel borders; each piece covers its pixel from its middle rightwards, and all later ones.
 */
function addEdge(deltas: Float32Array, stride: number, x0: number, y0: number, x1: number, y1: number): void {
  if (y0 === y1) return;
  const slope = (x1 - x0) / (y1 - y0);
  const [top, bottom] = y0 < y1 ? [y0, y1] : [y1, y0];
  for (let row = Math.floor(top); row < bottom; row++) {
    const from = Math.max(top, row);
    const to = Math.min(bottom, row + 1);
    const rise = (to - from) * Math.sign(y1 - y0);
    const ends = [x0 + (from - y0) * slope, x0 + (to - y0) * slope];
    const left = Math.max(0, Math.min(ends[0], ends[1]));
    const right = Math.max(left + 1e-6, ends[0], ends[1]);
    for (let col = Math.floor(left); col < right; col++) {
      const start = Math.max(left, col);
      const end = Math.min(right, col + 1);
      const share = (rise * (end - start)) / (right - left);
      const middle = (start + end) / 2 - col;
      deltas[row * stride + col] += share * (1 - middle);
      deltas[row * stride + col + 1] += share * middle;
    }
  }
}

/** No glyph of a usable font is larger, and a damaged one must not exhaust memory. */
const MAX_SIDE = 2048;

/** Fills contours with exact area coverage. Overlapping shapes must wind the same way. */
export function rasterize(contours: Contour[]): Bitmap | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  forEachEdge(contours, (x, y) => {
    left = Math.min(left, Math.floor(x));
    top = Math.min(top, Math.floor(y));
    right = Math.max(right, Math.ceil(x));
    bottom = Math.max(bottom, Math.ceil(y));
  });
  const width = right - left;
  const height = bottom - top;
  if (!(width > 0 && height > 0 && width <= MAX_SIDE && height <= MAX_SIDE)) return undefined;

  const stride = width + 2;
  const deltas = new Float32Array(stride * height);
  forEachEdge(contours, (x0, y0, x1, y1) =>
    addEdge(deltas, stride, x0 - left, y0 - top, x1 - left, y1 - top),
  );
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0, sum = 0; x < width; x++) {
      sum += deltas[y * stride + x];
      pixels[y * width + x] = Math.round(Math.min(1, Math.abs(sum)) * 255);
    }
  }
  return { left, top, width, height, channels: 1, pixels };
}
