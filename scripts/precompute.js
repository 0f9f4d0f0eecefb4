import { inspect } from 'node:util';
import { build } from 'esbuild';

/** An esbuild plugin that runs each `*.precomputed.ts` and bundles only its default export, which must be plain data. */
export const precompute = {
  name: 'precompute',
  setup(bundle) {
    bundle.onLoad({ filter: /\.precomputed\.ts$/ }, async ({ path }) => {
      const options = { entryPoints: [path], bundle: true, format: 'esm', platform: 'node', write: false };
      const [{ text }] = (await build(options)).outputFiles;
      const { default: value } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
      const literal = inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null });
      return { contents: `export default ${literal};` };
    });
  },
};
