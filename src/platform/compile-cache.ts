import module from 'node:module';

/** Electron's Node has these. The oldest Node that runs the library, which the types describe, does not. */
interface CompileCache {
  enableCompileCache?(directory: string): void;
  flushCompileCache?(): void;
  getCompileCacheDir?(): string | undefined;
}

/** V8's cache of compiled code. A thread does not inherit it, but takes its folder from NODE_COMPILE_CACHE. */
export const compileCache = module as CompileCache;
