import { editorScript } from '../../../platform/external-editor.js';
import { hostNameOf, onHostOf } from '../../../protocol/place.js';
import type { AppPane } from '../../app-pane.js';
import type { App } from '../../app.js';
import { placeIn } from '../../open-file.js';
import { openPane } from '../../open-pane.js';
import type { AppWindow } from '../../windows/app-window.js';

/** Only an interactive shell has read the file in which most people set EDITOR. */
const OPEN = [
  'case $CANDELA_EDIT_FILE in /~/*) CANDELA_EDIT_FILE=$HOME${CANDELA_EDIT_FILE#/?};; esac',
  '[ -f "$CANDELA_EDIT_FILE" ] || { printf "There is no file %s\\n" "$CANDELA_EDIT_FILE"; read line; exit 1; }',
  'case ${SHELL##*/} in bash|zsh|fish) exec "$SHELL" -l -i -c \'exec sh -c "$CANDELA_EDIT_SCRIPT"\';; esac',
  'eval "$CANDELA_EDIT_SCRIPT"',
].join('; ');

/** Opens a `file:` URL in the editor of a pane's host, in a new tab. */
export async function openInRemoteEditor(
  app: App,
  window: AppWindow,
  { spec }: AppPane,
  target: string,
  isPath: boolean,
): Promise<void> {
  const editor = onHostOf(spec, ['sh', '-c', OPEN]);
  if (!editor) throw new Error('The pane has left that host.');
  const { href, pathname } = new URL(target);
  const file = decodeURIComponent(pathname);
  if (/\p{Cc}/u.test(file)) throw new Error(`${href} has a control character in its name.`);
  const question = {
    title: 'Open Link?',
    message: `Your editor on ${hostNameOf(spec)} will open this file.`,
    accept: 'Open',
  };
  // A program's own link may hide its target.
  if (!isPath && !(await window.confirm({ ...question, detail: href }))) return;
  const env = { CANDELA_EDIT_FILE: file, CANDELA_EDIT_SCRIPT: editorScript(placeIn(href)) };
  openPane(app, { ...editor, env }, { window: window.id });
}
