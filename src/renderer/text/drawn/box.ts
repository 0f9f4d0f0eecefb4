import { trace, type Stencil } from './stencil.js';

const NONE = 0;
const HEAVY = 2;
const DOUBLE = 3;

/** From U+2500: the weights of the left, upper, right and lower arms. 1 is light. */
const ARMS = [
  '1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 0011 0021 0012 0022', // ─━│┃┄┅┆┇┈┉┊┋┌┍┎┏
  '1001 2001 1002 2002 0110 0120 0210 0220 1100 2100 1200 2200 0111 0121 0211 0112', // ┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟
  '0212 0221 0122 0222 1101 2101 1201 1102 1202 2201 2102 2202 1011 2011 1021 2021', // ┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯
  '1012 2012 1022 2022 1110 2110 1120 2120 1210 2210 1220 2220 1111 2111 1121 2121', // ┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿
  '1211 1112 1212 2211 1221 2112 1122 2221 2122 2212 1222 2222 1010 2020 0101 0202', // ╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏
  '3030 0303 0031 0013 0033 3001 1003 3003 0130 0310 0330 3100 1300 3300 0131 0313', // ═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟
  '0333 3101 1303 3303 3031 1013 3033 3130 1310 3330 3131 1313 3333 0011 1001 1100', // ╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯
  '0110 0000 0000 0000 1000 0100 0010 0001 2000 0200 0020 0002 1020 0102 2010 0201', // ╰╱╲╳╴╵╶╷╸╹╺╻╼╽╾╿
].flatMap((line) => line.split(' '));

const DASH_COUNTS = { '╌╍╎╏': 2, '┄┅┆┇': 3, '┈┉┊┋': 4 };

type Span = [from: number, to: number];

/** Where a line of some weight lies across a side of the cell. A double line is three strokes wide. */
function band(size: number, weight: number, stroke: number): Span {
  const thickness = weight === DOUBLE ? 3 * stroke : weight === HEAVY ? 2 * stroke + (stroke % 2) : stroke;
  const from = Math.floor((size - stroke) / 2) - Math.floor((thickness - stroke) / 2);
  return [from, from + thickness];
}

/** Fills a stretch of one arm's direction: even arms run across the cell, odd ones down it. */
function bar(stencil: Stencil, arm: number, along: Span, weight: number, coverage?: number): void {
  const { width, height, stroke } = stencil;
  const [from, to] = band(arm % 2 ? width : height, weight, stroke);
  if (arm % 2) stencil.rect(from, along[0], to, along[1], coverage);
  else stencil.rect(along[0], from, along[1], to, coverage);
}

function drawArms(stencil: Stencil, arms: number[]): void {
  /** From the cell's edge to the far side (or near side) of a crossing line of this weight. */
  const reach = (arm: number, crossing: number, stopShort = false): Span => {
    const size = arm % 2 ? stencil.height : stencil.width;
    const [from, to] = band(size, crossing, stencil.stroke);
    return arm < 2 ? [0, stopShort ? from : to] : [stopShort ? to : from, size];
  };
  const sidesOf = (arm: number): number[] => [arms[(arm + 1) % 4], arms[(arm + 3) % 4]];
  const doubles = [0, 1, 2, 3].filter((arm) => arms[arm] === DOUBLE);

  // A double line is a wide one with its middle taken out, which gets every junction right.
  for (const arm of doubles) bar(stencil, arm, reach(arm, Math.max(...sidesOf(arm))), DOUBLE);
  for (const arm of doubles) bar(stencil, arm, reach(arm, NONE), NONE, 0);
  arms.forEach((weight, arm) => {
    if (weight === NONE || weight === DOUBLE) return;
    const sides = sidesOf(arm);
    const endsAtDouble = sides.every((side) => side === DOUBLE) && arms[(arm + 2) % 4] === NONE;
    bar(stencil, arm, endsAtDouble ? reach(arm, NONE, true) : reach(arm, Math.max(...sides)), weight);
  });
}

function drawDashes(stencil: Stencil, arms: number[], count: number): void {
  const arm = arms[0] === NONE ? 1 : 0;
  const step = (arm ? stencil.height : stencil.width) / count;
  const gap = Math.max(1, Math.round(step / 3));
  for (let dash = 0; dash < count; dash++) {
    const from = Math.round(dash * step) + (gap >> 1);
    const to = Math.round((dash + 1) * step) - gap + (gap >> 1);
    bar(stencil, arm, [from, Math.max(to, from + 1)], arms[arm]);
  }
}

function drawRoundedCorner(stencil: Stencil, [left, up]: number[]): void {
  const { width, height, stroke } = stencil;
  const [x, y] = [width, height].map((size) => band(size, NONE, stroke)[0] + stroke / 2);
  const [dx, dy] = [left ? -1 : 1, up ? -1 : 1];
  const radius = Math.max(0, Math.min(x, y, width - x, height - y) - 0.5);
  const arc = trace((t) => [
    x + dx * radius * (1 - Math.sin((t * Math.PI) / 2)),
    y + dy * radius * (1 - Math.cos((t * Math.PI) / 2)),
  ]);
  stencil.line([x + dx * width, y, ...arc, x, y + dy * height]);
  // The outermost pixels are exactly those of the straight lines that they meet.
  const [column, row] = [left ? 0 : width - 1, up ? 0 : height - 1];
  stencil.rect(column, 0, column + 1, height, 0);
  bar(stencil, 0, [column, column + 1], NONE);
  bar(stencil, 1, [row, row + 1], NONE);
}

export function drawBox(stencil: Stencil, offset: number): void {
  const character = String.fromCodePoint(0x2500 + offset);
  const arms = Array.from(ARMS[offset], Number);
  const dashes = Object.entries(DASH_COUNTS).find(([characters]) => characters.includes(character));
  if (dashes) drawDashes(stencil, arms, dashes[1]);
  else if ('╭╮╯╰'.includes(character)) drawRoundedCorner(stencil, arms);
  else drawArms(stencil, arms);
  if ('╱╳'.includes(character)) stencil.diagonal(true);
  if ('╲╳'.includes(character)) stencil.diagonal(false);
}

/** The scan lines of the DEC line-drawing set: 1, 3, 7 and 9 of nine. */
export function drawScanLine(stencil: Stencil, offset: number): void {
  const top = Math.round(((stencil.height - stencil.stroke) * [0, 1, 3, 4][offset]) / 4);
  stencil.rect(0, top, stencil.width, top + stencil.stroke);
}
