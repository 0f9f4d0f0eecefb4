// Bundles every entry point into dist/.
import { rm, writeFile } from 'node:fs/promises';
import { BUNDLES, writeBundle } from './bundles.js';
import { compileKernels } from './kernels.js';
import { thirdPartyNotices } from './notices.js';

// Chunks are named by their content, so old ones would pile up.
for (const name of ['cli', 'renderer']) await rm(`dist/${name}`, { recursive: true, force: true });
await compileKernels();
const metafiles = await Promise.all(BUNDLES.map(writeBundle));
await writeFile('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(metafiles));
