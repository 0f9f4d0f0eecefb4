// Values as other terminals spell them. Each leaves the setting out when it cannot read one.
import { isUtf8 } from 'node:buffer';
import { split } from 'shlex';
import { parseColorSpec } from '../../grid/color-spec.js';
import { isTable, type Table } from '../loading/validate.js';
import { formatColor, mixColors, parseColor } from '../themes/color.js';
import { leaveOut } from './setting.js';

export function textOf(value: unknown): string {
  return typeof value === 'object' || value === undefined
    ? leaveOut('it has no plain value')
    : String(value).trim();
}

/** The groups of a pattern, which has to match all of the value. */
export function partsOf(value: unknown, pattern: string, form: string): string[] {
  const parts = new RegExp(`^(?:${pattern})$`, 'is').exec(textOf(value))?.slice(1);
  return parts ?? leaveOut(`${JSON.stringify(value)} is not ${form}`);
}

/** A table, in which there may be only these fields. */
export function fieldsOf(value: unknown, known: readonly string[]): Table {
  const table = isTable(value) ? value : leaveOut('it is not a table');
  const other = Object.keys(table).find((name) => !known.includes(name));
  return other === undefined ? table : leaveOut(`Candela has nothing like its "${other}"`);
}

export function numberOf(value: unknown): number {
  const number = textOf(value) === '' ? NaN : Number(textOf(value));
  return Number.isFinite(number) ? number : leaveOut(`${JSON.stringify(value)} is not a number`);
}

/** A number and one of these units, of which the empty one stands for none. */
export function measureOf(value: unknown, units: readonly string[]): [amount: number, unit: string] {
  const form = `a number ${units.includes('') ? 'with or without' : 'with'} ${units.filter(Boolean).join(' or ')}`;
  const [amount, unit] = partsOf(value, `([-+.\\d]+) *(${units.join('|')})`, form);
  return [numberOf(amount), unit.toLowerCase()];
}

/** Up to `most` numbers. */
export function numbersOf(value: unknown, separator: string | RegExp, most: number): number[] {
  const numbers = textOf(value).split(separator).map(numberOf);
  return numbers.length > most ? leaveOut(`it has more than ${most} numbers`) : numbers;
}

export function flagOf(value: unknown): boolean {
  if (/^(true|t|yes|y|on|1)$/i.test(textOf(value))) return true;
  return /^(false|f|no|n|off|0)$/i.test(textOf(value))
    ? false
    : leaveOut(`${JSON.stringify(value)} is not true or false`);
}

/** `choices` has its keys in lower case. */
export function choiceOf<T>(value: unknown, choices: Record<string, T>): T {
  const name = textOf(value).toLowerCase();
  return Object.hasOwn(choices, name)
    ? choices[name]
    : leaveOut(`Candela has nothing like ${JSON.stringify(value)}`);
}

export function wordsOf(value: unknown): string[] {
  try {
    return split(textOf(value));
  } catch {
    return leaveOut('its quotes do not match');
  }
}

export const rounded = (value: number): number => Math.round(100 * value) / 100;

/** Hexadecimal, X11's names and forms, or CSS's `rgb()`. An alpha after the digits mixes it into `background`. */
export function colorOf(value: unknown, background?: string): string {
  // YAML reads an unquoted 0xcc2233 as a number.
  const text = typeof value === 'number' ? formatColor(value) : textOf(value);
  const [, opaque, digits] = /^#([\da-f]{6})([\da-f]{2})$/i.exec(text) ?? [];
  const [, red, green, blue, share, percent] =
    /^rgba?\(\s*(\d+)[ ,]+(\d+)[ ,]+(\d+)(?:[ ,/]+([\d.]+)(%?))?\s*\)$/i.exec(text) ?? [];
  const color = red
    ? [red, green, blue].reduce((rgb, channel) => (rgb << 8) | Math.min(255, Number(channel)), 0)
    : parseColor(opaque ?? text);
  const alpha = digits ? parseInt(digits, 16) / 255 : Number(share ?? 1) / (percent ? 100 : 1);
  if (alpha < 1 && background) return formatColor(mixColors(parseColor(background), color, alpha));
  const known = Number.isNaN(color) || color > 0xffffff ? parseColorSpec(text) : color;
  return known === undefined
    ? leaveOut(`${JSON.stringify(value)} is not a colour such as "#1a2b3c"`)
    : formatColor(known);
}

const ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  E: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  ...{ '\\': '\\', '"': '"', "'": "'", '?': '?' },
};

export function textOfBytes(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : leaveOut('Candela sends only text that is UTF-8');
}

/** Text with the backslash escapes of C, Python or Zig. `hex` is what `\xNN` stands for. */
export function unescaped(text: string, hex: 'byte' | 'character' = 'character'): string {
  const escapes =
    /(?:\\x[\da-fA-F]{2})+|\\(u\{[\da-fA-F]{1,5}\}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[0-7]{1,3}|c[@-~]|.)/g;
  return text.replace(escapes, (written, escape?: string) => {
    if (escape === undefined) {
      const bytes = Buffer.from(written.replaceAll('\\x', ''), 'hex');
      return hex === 'byte' ? textOfBytes(bytes) : bytes.toString('latin1');
    }
    if (/^[0-7]/.test(escape)) return String.fromCharCode(parseInt(escape, 8));
    if (/^c./.test(escape)) return String.fromCharCode(escape.charCodeAt(1) & 0x1f);
    if (escape.length > 1) return String.fromCodePoint(parseInt(escape.replace(/[u{}]/gi, ''), 16));
    return ESCAPES[escape] ?? leaveOut(`its escape ${written} is not converted`);
  });
}
