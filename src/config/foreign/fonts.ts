// The parts of the rules for fonts.
import { defaultConfig } from '../schema.js';
import { foldName } from '../suggest.js';
import type { Migration, Rule } from './migration.js';
import { leaveOut } from './setting.js';
import { choiceOf, rounded, textOf } from './values.js';

/** The size of a cell of an ordinary font, in ems. An offset in pixels is taken as a share of it. */
const CELL_EMS = { line_height: 1.3, cell_width: 0.6 };
/** A patched font differs from its family by symbols that Candela has anyway. */
const PATCH_WORDS = /^(complete|mono|nfm?|nerdfont)*$/;
const WEIGHTS = {
  ...{
    thin: 100,
    extralight: 200,
    light: 300,
    semilight: 350,
    regular: 400,
    normal: 400,
    book: 400,
    roman: 400,
  },
  ...{
    retina: 450,
    medium: 500,
    semibold: 600,
    demibold: 600,
    bold: 700,
    extrabold: 800,
    black: 900,
    heavy: 900,
  },
};
const WEIGHT = new RegExp(
  `(?<=[ -])(${Object.keys(WEIGHTS)
    .join('|')
    .replace(/extra|semi|demi/g, '$&[ -]?')})(?=[ -]|italic|oblique|$)`,
  'i',
);
const SLANT = /(?<=.)(italic|oblique)\b/i;

export type Style = 'bold' | 'italic' | 'bold_italic';

interface Face {
  family: string;
  weight?: string;
  slant?: string;
}

/** The installed family that a name means, which may be a PostScript name or have a style in it. */
function faceOf(value: unknown, { surroundings: { fonts } }: Migration): Face {
  const name = textOf(value);
  const plain = name
    .replace(WEIGHT, '')
    .replace(SLANT, '')
    .replace(/[ -]+$/, '');
  const families = [
    ...(fonts ?? [name.replace(/[ -](regular|bold|(bold ?)?(italic|oblique))$/i, '')]),
    defaultConfig().font.family,
    'monospace',
  ];
  const find = (wanted: string): string | undefined =>
    families
      .toSorted((a, b) => b.length - a.length)
      .find(
        (each) => wanted.startsWith(foldName(each)) && PATCH_WORDS.test(wanted.slice(foldName(each).length)),
      );
  const whole = find(foldName(name));
  if (whole) return { family: whole };
  const family = find(foldName(plain)) ?? leaveOut(`no font named "${name}" is installed`);
  return { family, weight: WEIGHT.exec(name)?.[0], slant: SLANT.exec(name)?.[0] };
}

export function weightOf(value: unknown): number {
  return typeof value === 'number' ? value : choiceOf(foldName(textOf(value)), WEIGHTS);
}

export function setFamily(value: unknown, to: Migration): void {
  const { family, weight, slant } = faceOf(value, to);
  to.set('font.family', family);
  if (weight) to.set('font.weight', weightOf(weight));
  if (slant) to.differs('ordinary text is upright');
}

export function addFallback(value: unknown, to: Migration): void {
  const { family, weight = 'regular', slant } = faceOf(value, to);
  to.append('font.fallback', family);
  if (slant || weightOf(weight) !== WEIGHTS.regular) to.differs('a fallback has no style of its own');
}

/** Sets the family of bold or italic text, if it is not that of the rest, and its face, if that is not the usual one. */
export const styleFamily =
  (style: Style): Rule =>
  (value, to) => {
    if (/^(auto|)$/i.test(textOf(value))) return;
    const { family, weight, slant } = faceOf(value, to);
    if (family !== to.get('font.family')) to.set(`font.${style}_family`, family);
    if (!weight && !slant) return;
    const amount = weightOf(weight ?? 'regular');
    const isUsual =
      amount === (style === 'italic' ? WEIGHTS.regular : WEIGHTS.bold) && !slant === (style === 'bold');
    if (isUsual) return;
    if (style === 'bold' && !slant) to.set('font.bold_weight', amount);
    else to.set(`font.${style}_style`, [weight, slant].filter(Boolean).join(' '));
  };

/** Of two for one tag, the later counts. */
export function addFeatures(to: Migration, features: string[]): void {
  const all = [...((to.get('font.features') as string[] | undefined) ?? []), ...features];
  to.set('font.features', [...new Map(all.map((each) => [/\w+/.exec(each)?.[0], each])).values()]);
}

/** Makes cells larger by some pixels. */
export function growCell(side: keyof typeof CELL_EMS, pixels: number, to: Migration): void {
  const size = (to.get('font.size') as number | undefined) ?? defaultConfig().font.size;
  to.set(`font.${side}`, rounded(1 + pixels / (size * CELL_EMS[side])));
}
