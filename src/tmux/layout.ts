// tmux lays out cells, with a border of one between panes. Candela lays out pixels, with padding around each.
import type { Stage } from '../workspace/geometry.js';
import { type Layout, mapPanes, panesAcross, type Split } from '../workspace/layout.js';

export interface Grid {
  cols: number;
  rows: number;
}

/** A tmux window's layout, or a part of it. */
export type Cell = Grid & ({ pane: number } | { axis: Split['axis']; parts: Cell[] });

type Axis = Split['axis'];

const ALONG = {
  row: { cells: 'cols', length: 'width', at: 'x', brackets: '{}' },
  column: { cells: 'rows', length: 'height', at: 'y', brackets: '[]' },
} as const;
const MAX_LAYOUT_LENGTH = 8192;

/** A cell as tmux lists it. From 3.7 on, its parts may include floating panes, which take no room. */
type Listed = Grid & { x: number; y: number } & ({ pane: number } | { axis: Axis; parts: Listed[] });

function refuse(): never {
  throw new Error('tmux sent a layout that is not valid.');
}

/** The parts that tile their parent. tmux names the floating ones after the tree, but not while a pane is zoomed. */
function tilingParts(cell: Listed & { axis: Axis; parts: Listed[] }): Listed[] {
  const { cells, at } = ALONG[cell.axis];
  if (cell.parts.reduce((sum, part) => sum + part[cells] + 1, -1) === cell[cells]) return cell.parts;
  const across = ALONG[cell.axis === 'row' ? 'column' : 'row'];
  let next = cell[at];
  return cell.parts.filter((part) => {
    const spans = part[across.cells] === cell[across.cells] && part[across.at] === cell[across.at];
    if ('pane' in part && !(spans && part[at] === next)) return false;
    next += part[cells] + 1;
    return true;
  });
}

function tiledPart(cell: Listed, floating: ReadonlySet<number>): Cell | undefined {
  const grid = { cols: cell.cols, rows: cell.rows };
  if ('pane' in cell) return floating.has(cell.pane) ? undefined : { ...grid, pane: cell.pane };
  const parts = (floating.size > 0 ? cell.parts : tilingParts(cell)).flatMap(
    (part) => tiledPart(part, floating) ?? [],
  );
  return parts.length > 1 ? { ...grid, axis: cell.axis, parts } : parts.at(0);
}

/** Nothing is `tiled` where all panes float. Throws unless the text is a whole layout in which no pane comes twice. */
export function readLayout(text: string): { tiled: Cell | undefined; hasFloating: boolean } {
  const head = /([1-9]\d{0,4})x([1-9]\d{0,4}),(-?\d+),(-?\d+)(?:,(\d{1,9})|([{[]))/y;
  const seen = new Set<number>();
  function read(): Listed {
    const [, cols, rows, x, y, id, opening] = head.exec(text) ?? refuse();
    const box = { cols: Number(cols), rows: Number(rows), x: Number(x), y: Number(y) };
    if (!opening) {
      const pane = Number(id);
      return seen.has(pane) ? refuse() : (seen.add(pane), { ...box, pane });
    }
    const axis = opening === '{' ? 'row' : 'column';
    const parts = [read()];
    while (text[head.lastIndex++] === ',') parts.push(read());
    return text[head.lastIndex - 1] === ALONG[axis].brackets[1] ? { ...box, axis, parts } : refuse();
  }
  if (text.length > MAX_LAYOUT_LENGTH || !/^[\da-f]{4},/.test(text)) refuse();
  head.lastIndex = 5;
  const root = read();
  const [list] = /^(?:<.*>)?$/.exec(text.slice(head.lastIndex)) ?? refuse();
  const floating = [...list.matchAll(/x\d+,-?\d+,-?\d+,(\d+)/g)].map(([, pane]) => Number(pane));
  const tiled = tiledPart(root, new Set(floating));
  return { tiled, hasFloating: !tiled || floating.length > 0 || leavesOf(tiled).length < seen.size };
}

/** The tiled panes of a layout that has some. */
export function parseLayout(text: string): Cell {
  return readLayout(text).tiled ?? refuse();
}

export function formatLayout(root: Cell): string {
  function write(cell: Cell, origin: { x: number; y: number }): string {
    const head = `${cell.cols}x${cell.rows},${origin.x},${origin.y}`;
    if ('pane' in cell) return `${head},${cell.pane}`;
    const { cells, at, brackets } = ALONG[cell.axis];
    const next = { ...origin };
    const parts = cell.parts.map((part) => {
      const text = write(part, next);
      next[at] += part[cells] + 1;
      return text;
    });
    return head + brackets[0] + parts.join() + brackets[1];
  }
  const body = write(root, { x: 0, y: 0 });
  let sum = 0;
  for (const character of body) sum = ((sum >> 1) + ((sum & 1) << 15) + character.charCodeAt(0)) & 0xffff;
  return `${sum.toString(16).padStart(4, '0')},${body}`;
}

/** In reading order. */
export function leavesOf(cell: Cell): (Grid & { pane: number })[] {
  return 'pane' in cell ? [cell] : cell.parts.flatMap(leavesOf);
}

/** The pixels that a layout needs along an axis, beyond those of its cells and borders. */
function overhead(layout: Layout, axis: Axis, stage: Stage): number {
  const { length, at } = ALONG[axis];
  if (typeof layout === 'number') return stage.padding[at] + stage.farPadding[at];
  const parts = layout.parts.map((part) => overhead(part.layout, axis, stage));
  if (layout.axis !== axis) return Math.max(...parts);
  return parts.reduce((sum, part) => sum + part + stage.gap - stage.cell[length]);
}

/** The split tree whose shares give each pane room for its cells. Its leaves are tmux's ids. */
export function toSplits(cell: Cell, stage: Stage): Layout {
  if ('pane' in cell) return cell.pane;
  const { cells, length } = ALONG[cell.axis];
  const layouts = cell.parts.map((part) => toSplits(part, stage));
  const needs = cell.parts.map(
    (part, index) => part[cells] * stage.cell[length] + overhead(layouts[index], cell.axis, stage),
  );
  const total = needs.reduce((sum, need) => sum + need);
  const parts = layouts.map((layout, index) => ({ layout, share: needs[index] / total }));
  return mapPanes({ axis: cell.axis, parts }, (pane) => pane);
}

const leastCells = (layout: Layout, axis: Axis): number => 2 * panesAcross(layout, axis) - 1;

/** The largest tmux window that fits the stage when it is split like this, and also when it is zoomed. */
export function windowGrid(layout: Layout, stage: Stage): Grid {
  const fit = (axis: Axis): number => {
    const { length } = ALONG[axis];
    const room = stage[length] - Math.max(overhead(layout, axis, stage), overhead(0, axis, stage));
    return Math.max(2, leastCells(layout, axis), Math.floor(room / stage.cell[length]));
  };
  return { cols: fit('row'), rows: fit('column') };
}

/** The reverse of `toSplits`, for a window of this size. */
export function toCells(layout: Layout, { cols, rows }: Grid, stage: Stage): Cell {
  const grid = { cols, rows };
  if (typeof layout === 'number') return { ...grid, pane: layout };
  const { axis } = layout;
  const { cells, length } = ALONG[axis];
  const step = stage.cell[length];
  const overheads = layout.parts.map((part) => overhead(part.layout, axis, stage));
  const least = layout.parts.map((part) => leastCells(part.layout, axis));
  const room = grid[cells] - (layout.parts.length - 1);
  const pixels = room * step + overheads.reduce((sum, each) => sum + each);
  let [exact, used] = [0, 0];
  const parts = layout.parts.map((part, index) => {
    exact += (part.share * pixels - overheads[index]) / step;
    const most = room - used - least.slice(index + 1).reduce((sum, each) => sum + each, 0);
    const count = Math.max(least[index], Math.min(Math.round(exact) - used, most));
    used += count;
    return toCells(part.layout, { ...grid, [cells]: count }, stage);
  });
  return { ...grid, axis, parts };
}

/** The swaps, each of two members, that turn one order into another. */
export function swapsBetween<T>(present: readonly T[], wanted: readonly T[]): [T, T][] {
  const order = [...present];
  return wanted.flatMap((member, index): [T, T][] => {
    const other = order[index];
    if (other === member) return [];
    order[order.indexOf(member)] = other;
    order[index] = member;
    return [[member, other]];
  });
}
