import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** A bundle's text, with that of the chunks which it loads at once. */
function loadedWith(name: string): string {
  const text = readFileSync(`dist/renderer/${name}`, 'utf8');
  const chunks = Array.from(text.matchAll(/^(?:import|\} from) .*?"\.\/(.+)";$/gm), ([, chunk]) => chunk);
  return text + chunks.map(loadedWith).join('');
}

test("the page starts without the config's checker, which would be a quarter of its code", () => {
  const text = loadedWith('index.js');
  expect(text).toContain('// src/renderer/paint/canvas/compositor.ts');
  expect(text).not.toContain('// node_modules/zod/');
});
