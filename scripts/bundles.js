// What is bundled, and how. Importing this file builds nothing.

export const COMMON = {
  bundle: true,
  format: 'esm',
  outdir: 'dist',
  logLevel: 'warning',
  // This inlines constants across modules, which the parser's loops depend on.
  minifySyntax: true,
};

export const NODE = { platform: 'node', target: 'node20', external: ['electron', 'node-pty'] };

export const BUNDLES = [
  // Each subcommand is a chunk of its own, so that it loads only what it uses.
  { ...NODE, entryPoints: { cli: 'src/cli/main.ts' }, splitting: true, chunkNames: 'cli/[name]-[hash]' },
];
