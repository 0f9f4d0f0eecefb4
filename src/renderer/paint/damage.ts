import type { DrawList, PaneList } from './draw-list.js';
import type { Rect } from './scene.js';

export function intersect(a: Rect, b: Rect): Rect | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

function samePlace(a: PaneList, b: PaneList | undefined): boolean {
  const place = ({ clip, x, y, rowHeight }: PaneList): string =>
    [clip.x, clip.y, clip.width, clip.height, x, y, rowHeight].join();
  return b !== undefined && place(a) === place(b);
}

function paneDamage(pane: PaneList, shown: PaneList): Rect[] {
  if (
    pane.background !== shown.background ||
    pane.wash !== shown.wash ||
    pane.rows.length !== shown.rows.length
  ) {
    return [pane.clip];
  }
  const bands: { top: number; bottom: number }[] = [];
  pane.rows.forEach((row, index) => {
    const old = shown.rows[index];
    if (row === old) return;
    const y = pane.y + index * pane.rowHeight;
    const band = { top: y + Math.min(row.top, old.top), bottom: y + Math.max(row.bottom, old.bottom) };
    const last = bands.at(-1);
    if (!last || band.top > last.bottom) bands.push(band);
    else [last.top, last.bottom] = [Math.min(last.top, band.top), Math.max(last.bottom, band.bottom)];
  });
  return bands.flatMap(
    ({ top, bottom }) => intersect(pane.clip, { ...pane.clip, y: top, height: bottom - top }) ?? [],
  );
}

/** The parts of the window that differ between two draw lists. */
export function damage(list: DrawList, shown: DrawList | undefined): Rect[] {
  const whole = { x: 0, y: 0, width: list.width, height: list.height };
  const sameLayout =
    shown?.width === list.width &&
    shown.height === list.height &&
    shown.background === list.background &&
    shown.panes.length === list.panes.length &&
    list.panes.every((pane, index) => samePlace(pane, shown.panes[index]));
  const changed = sameLayout
    ? list.panes.flatMap((pane, index) => paneDamage(pane, shown.panes[index]))
    : [whole];
  return changed.flatMap((rect) => intersect(rect, whole) ?? []);
}
