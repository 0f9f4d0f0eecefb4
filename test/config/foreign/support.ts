import { parse } from 'smol-toml';
import { expect } from 'vitest';
import { migrateConfig } from '../../../src/config/foreign/configs.js';
import { CHECK, folder, read } from '../support.js';

/** Migrates the first file, and checks that the result has no problems. */
export async function migrated(files, platform = 'linux') {
  const at = folder(files);
  const { text, leftOut } = migrateConfig(at(Object.keys(files)[0]), {
    platform,
    env: { HOME: at() },
    fonts: await CHECK.listFonts(),
  });
  expect((await read(text, { platform })).problems).toEqual([]);
  return { ...parse(text), leftOut: leftOut.map((line) => line.replaceAll(`${at()}/`, '')) };
}

export const plist = (body) => `<?xml version="1.0"?>\n<plist version="1.0">\n${body}\n</plist>`;
