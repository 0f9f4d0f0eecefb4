import type { Config } from '../../../config/schema.js';
import { messageOf } from '../../../protocol/channel.js';
import { BUNDLED_FAMILY, installedFamily, isBundled, isRefusedWhileHidden } from './find-family.js';
import { type Family, foldName } from './family.js';
import { BOLD_STYLE, FontSet, ITALIC_STYLE, type Variant } from './font-set.js';

/** The settings' names for the styles 1 to 3. */
export const VARIANTS = ['bold', 'italic', 'bold_italic'] as const;

type Report = (key: string, error: unknown) => void;

export interface LoadedFonts {
  fonts: FontSet;
  /** False if installed fonts could not be asked for, since the window was out of sight. */
  isComplete: boolean;
}

/** What is chosen for each style. A choice that cannot be had is reported, and left out. */
async function findVariants(
  main: Family,
  font: Config['font'],
  report: Report,
): Promise<(Variant | undefined)[]> {
  const variants: (Variant | undefined)[] = [undefined];
  for (const key of VARIANTS) {
    const covers = variants.length;
    const [name, style] = [font[`${key}_family`], font[`${key}_style`]];
    let variant: Variant | undefined;
    if (key === 'bold_italic') {
      const part = [ITALIC_STYLE, BOLD_STYLE]
        .map((each) => variants[each])
        .find((each) => each && each.family !== main);
      variant = part && { family: part.family, covers: part.covers };
    }
    try {
      if (name) variant = { family: isBundled(name) ? BUNDLED_FAMILY : await installedFamily(name), covers };
    } catch (error) {
      report(`${key}_family`, error);
    }
    const family = variant?.family ?? main;
    const face = family.find((each) => style && foldName(each.style) === foldName(style));
    if (style && !face) {
      const styles = [...new Set(family.map((each) => each.style))].join(', ');
      report(`${key}_style`, new Error(`there is no style "${style}". The family has ${styles}.`));
    }
    variants.push(face ? { family, face, covers } : variant);
  }
  return variants;
}

/** Loads the configured family. One that cannot be used is reported, and the bundled one stands in. */
export async function loadFonts(
  font: Config['font'],
  onProblem: (message: string) => void,
): Promise<LoadedFonts> {
  let isComplete = true;
  const report: Report = (key, error) => {
    if (isRefusedWhileHidden(error)) isComplete = false;
    // What follows from a stand-in is no problem of the user's.
    else if (isComplete) onProblem(`font.${key}: ${messageOf(error)}`);
  };
  for (const name of font.fallback.filter((name) => !isBundled(name))) {
    installedFamily(name).catch((error) => report('fallback', error));
  }
  const load = async (family: Family): Promise<LoadedFonts> => {
    const fonts = await FontSet.load(family, font, await findVariants(family, font, report));
    return { fonts, isComplete };
  };
  try {
    if (!isBundled(font.family)) return await load(await installedFamily(font.family));
  } catch (error) {
    report('family', error);
  }
  return load(BUNDLED_FAMILY);
}
