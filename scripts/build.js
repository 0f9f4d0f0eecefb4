// Bundles every entry point into dist/.
import { build } from 'esbuild';

export const COMMON = {
  bundle: true,
  format: 'esm',
  outdir: 'dist',
  logLevel: 'warning',
  // This inlines constants across modules, which the parser's loops depend on.
  minifySyntax: true,
};

const BUNDLES = [];

await Promise.all(BUNDLES.map((options) => build({ ...COMMON, ...options })));
