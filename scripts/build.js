// Bundles every entry point into dist/.
import { rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { BUNDLES, COMMON } from './bundles.js';
import { thirdPartyNotices } from './notices.js';

// Chunks are named by their content, so old ones would pile up.
for (const name of ['cli', 'main', 'renderer']) await rm(`dist/${name}`, { recursive: true, force: true });
const results = await Promise.all(BUNDLES.map((options) => build({ ...COMMON, ...options, metafile: true })));
await writeFile('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(results.map(({ metafile }) => metafile)));
