import { pick, type Random } from '../../bench/workloads.js';

export const COLS = 10;
export const ROWS = 6;

const TEXT = ['a', 'bc', 'defg', 'hijklmnopqr', '0123456789', ' ', 'é'];
const WIDE_TEXT = ['漢', '字字字'];
const CONTROLS = ['\r', '\n', '\r\n', '\b', '\t', '\v', '\f', '\x0e', '\x0f'];
const ESCAPES = ['7', '8', 'D', 'E', 'M', 'H', '6', '9', 'V', 'W', 'Oq', 'o', '(0', '(B', ')0', '+0', '#8'];
/** Sequences with a count or two coordinates. */
const COUNTED = [...'ABCDEFGHILMPSTXZ@`abdefrrssu', ' @', ' A', "'}", "'~", '!p'];
const SELECTED = ['J', 'K', '?J', '?K', 'g', '"q', '*x'];
const MODES = ['4', '20', '?6', '?7', '?41', '?45', '?47', '?69', '?69', '?1047', '?1048', '?1049'];
const STYLES = ['', '1', '4', '5', '7', '22', '24', '27'];

function numbers(random: Random, count: number, highest: number): string {
  return Array.from({ length: count }, () => (random(0, 7) === 0 ? '' : random(0, highest))).join(';');
}

function csi(params: string, code: string): string {
  return code.startsWith('?') ? `\x1b[?${params}${code.slice(1)}` : `\x1b[${params}${code}`;
}

function rectangle(random: Random): string {
  const area = `${numbers(random, 1, 3)};${numbers(random, 1, 5)};${random(3, ROWS + 1)};${random(5, COLS + 1)}`;
  return pick(random, [
    csi(`${random(65, 70)};${area}`, '$x'),
    csi(area, '$z'),
    csi(area, '${'),
    csi(`${area};1;${numbers(random, 2, 7)};1`, '$v'),
    csi(`${area};${pick(random, STYLES) || 0}`, '$r'),
    csi(`${area};${pick(random, ['1', '4', '5', '7'])}`, '$t'),
  ]);
}

function piece(random: Random, text: readonly string[]): string {
  const kind = random(0, 19);
  if (kind < 6) return pick(random, text);
  if (kind < 8) return pick(random, CONTROLS);
  if (kind < 10) return `\x1b${pick(random, ESCAPES)}`;
  if (kind < 15)
    return csi(numbers(random, random(1, 2), random(0, 1) ? 4 : COLS + 1), pick(random, COUNTED));
  if (kind < 16) return csi(numbers(random, 1, 2), pick(random, SELECTED));
  if (kind < 18) return `\x1b[${pick(random, MODES)}${pick(random, ['h', 'h', 'l'])}`;
  return kind < 19 ? csi(pick(random, STYLES), 'm') : rectangle(random);
}

/** A list of pieces, any of which can be left out. */
export function randomCase(random: Random): string[] {
  const text = random(0, 3) === 0 ? [...TEXT, ...WIDE_TEXT] : TEXT;
  return Array.from({ length: random(5, 40) }, () => piece(random, text));
}
