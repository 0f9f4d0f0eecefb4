import type { Config } from '../../../config/schema.js';
import { Face, FontFile } from './face.js';
import { closestFace, traitsOf, type FaceSource, type Family } from './family.js';
import type { Hinter } from './truetype-hinting.js';

export type FontSettings = Pick<Config['font'], 'weight' | 'bold_weight' | 'features' | 'hinting'>;

/** A font style is a sum of these. */
export const BOLD_STYLE = 1;
export const ITALIC_STYLE = 2;

/** A face, and what must be added to it because the family lacks the style. */
export interface StyledFace {
  face: Face;
  embolden: boolean;
  slant: boolean;
  hinter?: Hinter;
}

/** What the user chose for a style, in place of the main family's nearest face. */
export interface Variant {
  family: Family;
  face?: FaceSource;
  /** The bits of the style that the choice stands for, and that are therefore never imitated. */
  covers: number;
}

interface LoadedFile {
  file: FontFile;
  hinter?: Hinter;
}

async function loadHinter(bytes: ArrayBuffer): Promise<Hinter | undefined> {
  const { trueTypeHinter } = await import('./truetype-hinting.js');
  try {
    return trueTypeHinter(bytes);
  } catch {
    // opentype.js reads fewer kinds of file than HarfBuzz. Such a font is drawn unhinted.
    return undefined;
  }
}

/** The four styles of a family. Only the regular one is read before some text needs it. */
export class FontSet {
  /** Called when a style has arrived, which until then was imitated. */
  onChange = (): void => {};
  private readonly files = new Map<FaceSource, Promise<LoadedFile>>();
  private readonly styles: StyledFace[] = [];

  private constructor(
    private readonly family: Family,
    private readonly settings: FontSettings,
    private readonly variants: readonly (Variant | undefined)[],
  ) {}

  static async load(
    family: Family,
    settings: FontSettings,
    variants: (Variant | undefined)[] = [],
  ): Promise<FontSet> {
    const fonts = new FontSet(family, settings, variants);
    fonts.styles[0] = await fonts.loadStyle(0);
    return fonts;
  }

  style(style: number): StyledFace {
    if (!this.styles[style]) {
      const [embolden, slant] = [(style & BOLD_STYLE) !== 0, (style & ITALIC_STYLE) !== 0];
      this.styles[style] = { ...this.styles[0], embolden, slant };
      this.loadStyle(style).then(
        (loaded) => {
          this.styles[style] = loaded;
          this.onChange();
        },
        // The imitation stays.
        () => {},
      );
    }
    return this.styles[style];
  }

  private async loadStyle(style: number): Promise<StyledFace> {
    const { settings } = this;
    const { family = this.family, face: named, covers = 0 } = this.variants[style] ?? {};
    const { weight, italic } = named
      ? traitsOf(named)
      : {
          weight: style & BOLD_STYLE ? settings.bold_weight : settings.weight,
          italic: (style & ITALIC_STYLE) !== 0,
        };
    const source = named ?? closestFace(family, weight, italic);
    const { file, hinter } = await this.read(source);

    const options = { index: file.indexOf(source.postscriptName), features: settings.features };
    const { wght, ital, slnt } = new Face(file, options).axes;
    const lean = { ital: italic ? 1 : 0, slnt: italic && !ital && slnt ? slnt.min : 0 };
    const face = new Face(file, { ...options, axes: { wght: weight, ...lean } });
    if (!(face.metrics.advance > 0) || face.outline(face.glyphOf('0')).length === 0) {
      throw new Error(`${source.postscriptName} has no outlines for plain text.`);
    }
    const traits = traitsOf(source);
    return {
      face,
      embolden: !(covers & BOLD_STYLE) && weight >= 600 && (wght?.max ?? traits.weight) < 550,
      slant: !(covers & ITALIC_STYLE) && italic && !traits.italic && !ital && !slnt,
      // opentype.js would hint a variable font's default outlines, whatever the axes say.
      hinter: Object.keys(face.axes).length === 0 ? hinter : undefined,
    };
  }

  private read(source: FaceSource): Promise<LoadedFile> {
    const loading =
      this.files.get(source) ??
      source.load().then(async (bytes) => ({
        file: new FontFile(bytes),
        hinter: this.settings.hinting ? await loadHinter(bytes) : undefined,
      }));
    this.files.set(source, loading);
    return loading;
  }
}
