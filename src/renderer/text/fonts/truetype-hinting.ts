import { parse } from 'opentype.js/dist/opentype.mjs';
import type { PathCommand } from '../outline.js';

/** A glyph's hinted outline in pixels, with y growing upwards, or nothing when its hints cannot be run. */
export type Hinter = (glyph: number, em: number) => PathCommand[] | undefined;

const COORDINATES = ['x1', 'y1', 'x2', 'y2', 'x', 'y'] as const;

/** Throws when opentype.js cannot read the font. */
export function trueTypeHinter(bytes: ArrayBuffer): Hinter {
  const font = parse(bytes, { lowMemory: true });
  return (id, em) => {
    // Hints are written for whole sizes.
    const size = Math.round(em);
    try {
      const glyph = font.glyphs.get(id);
      // Reading the path is what loads the glyph's instructions.
      if (!glyph.path || !font.tables.fpgm || !font.hinting?.exec(glyph, size)) return undefined;
      const path = glyph.getPath(0, 0, size, { hinting: true }, font).commands.map((command) => ({
        type: command.type,
        values: COORDINATES.flatMap((key) => command[key] ?? []).map((value, at) =>
          at % 2 ? -value : value,
        ),
      }));
      return path.every(({ values }) => values.every(Number.isFinite)) ? path : undefined;
    } catch {
      // opentype.js lacks some instructions. Such a glyph is drawn unhinted.
      return undefined;
    }
  };
}
