// The parts of opentype.js that we use. It ships no types.
declare module 'opentype.js/dist/opentype.mjs' {
  export type Translations = Record<string, string>;

  export interface Glyph {
    getPath(
      x: number,
      y: number,
      size: number,
      options: { hinting: boolean },
      font: Font,
    ): { commands: ({ type: string } & Partial<Record<'x1' | 'y1' | 'x2' | 'y2' | 'x' | 'y', number>>)[] };
  }

  export interface Font {
    numGlyphs: number;
    outlinesFormat: 'truetype' | 'cff';
    glyphs: { get(id: number): Glyph & { instructions?: number[]; path: unknown } };
    hinting?: { exec(glyph: Glyph, pixelsPerEm: number): unknown } | null;
    /** By platform, then by name. */
    names: Record<string, Partial<Record<string, Translations>>>;
    tables: {
      post?: { isFixedPitch: number };
      fpgm?: number[];
      fvar?: {
        axes: {
          tag: string;
          minValue: number;
          defaultValue: number;
          maxValue: number;
          name?: Translations;
        }[];
        instances: { name?: Translations }[];
      };
    } & Partial<Record<'gsub' | 'gpos', { features: { tag: string }[] }>>;
  }

  export function parse(bytes: ArrayBuffer, options?: { lowMemory: boolean }): Font;
}
