import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { resolveVariables } from '../platform/env-value.js';
import { externalEditor, type FilePlace, isSystemOpener } from '../platform/external-editor.js';
import { directoryOf } from './app-pane.js';
import type { AppWindow } from './windows/app-window.js';
import type { App } from './app.js';
import { openPane } from './open-pane.js';
import { paths } from './paths.js';

/** The place that a `file:` URL names, if it ends in `#line` or `#line:column`. */
export function placeIn(url: string): FilePlace | undefined {
  const [, line, column = 1] = /^file:[^#]*#(\d{1,9})(?::(\d{1,9}))?$/.exec(url) ?? [];
  return line ? { line: Math.max(1, Number(line)), column: Math.max(1, Number(column)) } : undefined;
}

/** What a text editor is no use for. */
const NOT_TEXT =
  /(\/|\.(png|jpe?g|gif|webp|avif|heic|bmp|ico|tiff?|pdf|epub|docx?|xlsx?|pptx?|od[tsp]|mp[34]|m4a|mkv|mov|avi|webm|wav|flac|ogg|zip|tar|[tg]?gz|xz|bz2|zst|7z|rar|jar|deb|rpm|dmg|iso|exe|dll|msi|so|[oa]|wasm|[to]tf|woff2?))$/i;

/** Whether a local `file:` URL names a file for the editor, as against a folder or a picture. */
export async function isTextFile(url: string): Promise<boolean> {
  return !NOT_TEXT.test(new URL(url).pathname) && (await paths.kindOf(fileURLToPath(url))) === 'file';
}

export const environmentOf = ({ loaded }: App): NodeJS.ProcessEnv => ({
  ...process.env,
  ...resolveVariables(loaded.config.shell.env, process.env, process.platform),
});

/** Whether the editor is one such as `xdg-open`, which may run a file instead of showing it. */
export function editorMayRunFiles(app: App): boolean {
  return isSystemOpener(environmentOf(app), app.loaded.config.editor);
}

/** Opens a local `file:` URL in the user's editor, in a new tab. */
export function openInEditor(app: App, window: AppWindow, url: string, place?: FilePlace): Promise<void> {
  const file = fileURLToPath(url);
  const chosen = app.loaded.config.editor;
  return app.input.hold(window, async () => {
    const kind = await paths.kindOf(file);
    if (kind !== 'file')
      throw new Error(`${file} ${kind === 'unanswered' ? 'does not answer' : 'is not a file'}.`);
    const source = app.focused(window)?.pane;
    const cwd = (source && (await directoryOf(source))) ?? dirname(file);
    const editor = externalEditor(file, process.platform, environmentOf(app), { place, chosen });
    openPane(app, { ...editor, cwd }, { window: window.id });
  });
}
