// Turns on V8's cache of compiled code, which only covers what is loaded afterwards.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileCache } from '../../platform/compile-cache.js';
import { stateDirectory } from '../../platform/state-directory.js';

/** Node would write the cache at exit, but Electron exits past it. */
const FLUSH_AFTER_MS = 3000;

compileCache.enableCompileCache?.(join(stateDirectory(process.platform, process.env), 'compiled'));
setTimeout(() => compileCache.flushCompileCache?.(), FLUSH_AFTER_MS);
createRequire(import.meta.url)('#app');
