import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '../../app.js';
import { readClipboardImage } from '../../clipboard.js';
import { PrivateFiles } from '../../private-files.js';

/** Saves the clipboard's image, if it has one, where only the user can read it. Returns the path. */
export async function saveClipboardImage(app: App): Promise<string | undefined> {
  const png = await readClipboardImage();
  if (!png?.length) return undefined;
  const path = join(await app.part(PrivateFiles).newFolder(), 'image.png');
  await writeFile(path, png, { mode: 0o600, flag: 'wx' });
  return path;
}
