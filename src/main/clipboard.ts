import { clipboard } from 'electron';
import type { ClipboardKind } from '../vt/host.js';

interface TextClipboard {
  readText(type?: 'selection'): string | Promise<string>;
  writeText(text: string, type?: 'selection'): void | Promise<void>;
  selection?: TextClipboard;
}

const system: TextClipboard = clipboard;

export const HAS_PRIMARY_SELECTION = process.platform === 'linux';

/** Where there is no primary selection, the clipboard serves. */
const existing = (kind: ClipboardKind): ClipboardKind => (HAS_PRIMARY_SELECTION ? kind : 'clipboard');

/** Electron 45 has an object for the primary selection, where 41 takes an argument. */
function route(kind: ClipboardKind): [TextClipboard, ...type: ['selection'] | []] {
  if (existing(kind) === 'clipboard') return [system];
  return system.selection ? [system.selection] : [system, 'selection'];
}

/** The last write to each clipboard. Reads and later writes wait for it. */
const writes: Record<ClipboardKind, Promise<unknown>> = {
  clipboard: Promise.resolve(),
  primary: Promise.resolve(),
};

export async function readClipboard(kind: ClipboardKind): Promise<string> {
  const [target, ...type] = route(kind);
  await writes[existing(kind)];
  return target.readText(...type);
}

/** As PNG. Electron 45 has `read`'s items, where 41 has `readImage`. */
export async function readClipboardImage(): Promise<Uint8Array | undefined> {
  await writes.clipboard;
  const older = clipboard as { readImage?(): Electron.NativeImage };
  if (older.readImage) return older.readImage().toPNG();
  const item = (await clipboard.read()).find(({ types }) => types.includes('image/png'));
  return item && new Uint8Array(await (await item.getType('image/png')).arrayBuffer());
}

/**
 * Takes its turn at once, even if the text is still being gathered, so a paste just after a long copy
 * gets that copy. Text that turns out undefined leaves the clipboard alone. Says whether it wrote.
 */
export function writeClipboard(
  kind: ClipboardKind,
  text: string | Promise<string | undefined>,
): Promise<boolean> {
  const [target, ...type] = route(kind);
  const slot = existing(kind);
  const written = Promise.all([text, writes[slot]]).then(async ([ready]) => {
    if (ready !== undefined) await target.writeText(ready, ...type);
    return ready !== undefined;
  });
  // A failure is the caller's, and holds up no later turn.
  writes[slot] = Promise.allSettled([written]);
  return written;
}
