import { clipboard } from 'electron';
import type { ClipboardKind } from '../vt/host.js';

interface TextClipboard {
  readText(type?: 'selection'): string | Promise<string>;
  writeText(text: string, type?: 'selection'): void | Promise<void>;
  selection?: TextClipboard;
}

const system: TextClipboard = clipboard;

export const HAS_PRIMARY_SELECTION = process.platform === 'linux';

/** Electron 45 has an object for the primary selection, where 41 takes an argument. Without one, the clipboard serves. */
function route(kind: ClipboardKind): [TextClipboard, ...type: ['selection'] | []] {
  if (kind === 'clipboard' || !HAS_PRIMARY_SELECTION) return [system];
  return system.selection ? [system.selection] : [system, 'selection'];
}

export async function readClipboard(kind: ClipboardKind): Promise<string> {
  const [target, ...type] = route(kind);
  return target.readText(...type);
}

export async function writeClipboard(kind: ClipboardKind, text: string): Promise<void> {
  const [target, ...type] = route(kind);
  await target.writeText(text, ...type);
}
