import { foldName, type Family } from './family.js';
import { unknownFamily } from './unknown-family.js';

interface LocalFont {
  family: string;
  style: string;
  postscriptName: string;
  blob(): Promise<Blob>;
}

declare function queryLocalFonts(): Promise<LocalFont[]>;

const BUNDLED_NAME = 'JetBrains Mono';

async function readBundled(file: string): Promise<ArrayBuffer> {
  return (await fetch(`/assets/fonts/${file}`)).arrayBuffer();
}

export const BUNDLED_FAMILY: Family = ['Regular', 'Bold', 'Italic', 'BoldItalic'].map((style) => ({
  style,
  postscriptName: `JetBrainsMono-${style}`,
  load: () => readBundled(`JetBrainsMono-${style}.ttf`),
}));

export const readSymbolFont = (): Promise<ArrayBuffer> => readBundled('NerdSymbols.woff2');

export function isBundled(name: string): boolean {
  return [BUNDLED_NAME, 'monospace'].map(foldName).includes(foldName(name));
}

/** Chromium lists no fonts for a page whose window is hidden or covered. */
export const isRefusedWhileHidden = (error: unknown): boolean =>
  error instanceof DOMException && error.name === 'SecurityError';

/** The installed styles of a family. Throws, with near matches, when there are none. */
export async function installedFamily(name: string): Promise<Family> {
  const installed = await queryLocalFonts();
  const named = (nameOf: (font: LocalFont) => string): LocalFont[] =>
    installed.filter((font) => foldName(nameOf(font)) === foldName(name));
  let styles = named(({ family }) => family);
  // Systems also list a weight as a family, such as "Fira Code Retina". Chromium does not.
  if (styles.length === 0)
    styles = named(({ family, style }) => family + style.replace(/italic|oblique/i, ''));
  if (styles.length === 0) {
    throw new Error(unknownFamily(name, [BUNDLED_NAME, ...installed.map(({ family }) => family)]));
  }
  return styles.map((font) => ({
    style: font.style,
    postscriptName: font.postscriptName,
    load: async () => (await font.blob()).arrayBuffer(),
  }));
}
