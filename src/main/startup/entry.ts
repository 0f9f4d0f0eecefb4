// Turns on V8's cache of compiled code, which only covers what is loaded afterwards.
import module from 'node:module';
import { join } from 'node:path';
import { stateDirectory } from '../../platform/state-directory.js';

/** Electron's Node has these. The Node that the types describe does not. */
interface CompileCache {
  enableCompileCache(directory: string): void;
  flushCompileCache(): void;
}

/** Node would write the cache at exit, but Electron exits past it. */
const FLUSH_AFTER_MS = 3000;

const cache = module as unknown as CompileCache;
cache.enableCompileCache(join(stateDirectory(process.platform, process.env), 'compiled'));
setTimeout(() => cache.flushCompileCache(), FLUSH_AFTER_MS);
module.createRequire(import.meta.url)('#app');
