import { intersect } from '../../grid/box.js';
import type { DrawList, PaneList, RowList } from './draw-list.js';
import { type ImageQuad, sameQuad } from './images/quads.js';
import { QUAD_WORDS } from './quads.js';
import type { Rect } from './scene.js';

interface Span {
  left: number;
  right: number;
}

interface Band extends Span {
  top: number;
  bottom: number;
}

function samePlace(a: PaneList, b: PaneList | undefined): boolean {
  return (
    a.x === b?.x &&
    a.y === b.y &&
    a.rowHeight === b.rowHeight &&
    (['x', 'y', 'width', 'height'] as const).every((side) => a.clip[side] === b.clip[side])
  );
}

function cover(span: Span, quads: Int32Array, from: number, to: number): void {
  for (let at = from; at < to; at += QUAD_WORDS) {
    span.left = Math.min(span.left, quads[at]);
    span.right = Math.max(span.right, quads[at] + quads[at + 2]);
  }
}

/** Widens a span to all quads but those that both lists start or end with. */
function coverChanges(span: Span, a: Int32Array, b: Int32Array): void {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  head -= head % QUAD_WORDS;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  tail -= tail % QUAD_WORDS;
  cover(span, a, head, a.length - tail);
  cover(span, b, head, b.length - tail);
}

function changedSpan(row: RowList, old: RowList): Span {
  const span = { left: Infinity, right: -Infinity };
  coverChanges(span, row.backgrounds, old.backgrounds);
  coverChanges(span, row.text, old.text);
  return span;
}

function imageDamage(quads: readonly ImageQuad[], shown: readonly ImageQuad[]): Band[] {
  const changed = (list: readonly ImageQuad[], other: readonly ImageQuad[]): ImageQuad[] =>
    list.filter((quad, index) => !sameQuad(quad, other.at(index)));
  return [...changed(quads, shown), ...changed(shown, quads)].map(({ clip }) => ({
    left: clip.x,
    right: clip.x + clip.width,
    top: clip.y,
    bottom: clip.y + clip.height,
  }));
}

function paneDamage(pane: PaneList, shown: PaneList, isFine: boolean): Rect[] {
  const { clip } = pane;
  if (
    pane.background !== shown.background ||
    pane.wash !== shown.wash ||
    pane.rows.length !== shown.rows.length
  ) {
    return [clip];
  }
  const changed = pane.images.length + shown.images.length > 0 ? imageDamage(pane.images, shown.images) : [];
  for (let index = 0; index < pane.rows.length; index++) {
    const row = pane.rows[index];
    const old = shown.rows[index];
    if (row === old) continue;
    const { left, right } = isFine ? changedSpan(row, old) : { left: -Infinity, right: Infinity };
    if (left >= right) continue;
    const y = pane.y + index * pane.rowHeight;
    changed.push({
      left: Math.max(clip.x, pane.x + left),
      right: Math.min(clip.x + clip.width, pane.x + right),
      top: y + Math.min(row.top, old.top),
      bottom: y + Math.max(row.bottom, old.bottom),
    });
  }
  const bands: Band[] = [];
  for (const band of changed.sort((a, b) => a.top - b.top)) {
    const last = bands.at(-1);
    if (!last || band.top > last.bottom) bands.push(band);
    else {
      last.left = Math.min(last.left, band.left);
      last.right = Math.max(last.right, band.right);
      last.bottom = Math.max(last.bottom, band.bottom);
    }
  }
  return bands.flatMap(
    ({ left, right, top, bottom }) =>
      intersect(clip, { x: left, y: top, width: right - left, height: bottom - top }) ?? [],
  );
}

/** The parts of the window that differ between two draw lists: whole rows, or if `isFine`, only their changed columns. */
export function damage(list: DrawList, shown: DrawList | undefined, isFine = false): Rect[] {
  const whole = { x: 0, y: 0, width: list.width, height: list.height };
  const sameLayout =
    shown?.width === list.width &&
    shown.height === list.height &&
    shown.background === list.background &&
    shown.panes.length === list.panes.length &&
    list.panes.every((pane, index) => samePlace(pane, shown.panes[index]));
  const changed = sameLayout
    ? list.panes.flatMap((pane, index) =>
        paneDamage(pane, shown.panes[index], isFine && shown.edition === list.edition),
      )
    : [whole];
  return changed.flatMap((rect) => intersect(rect, whole) ?? []);
}
