// Bundles every entry point into dist/.
import { rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { BUNDLES, COMMON } from './bundles.js';

// Chunks are named by their content, so old ones would pile up.
for (const name of ['cli', 'main', 'renderer']) await rm(`dist/${name}`, { recursive: true, force: true });
await Promise.all(BUNDLES.map((options) => build({ ...COMMON, ...options })));
