import { hostname } from 'node:os';
import { shell } from 'electron';
import { messageOf } from '../../../protocol/channel.js';
import { onHostOf } from '../../../protocol/place.js';
import type { AppPane } from '../../app-pane.js';
import type { AppWindow } from '../../windows/app-window.js';
import type { App } from '../../app.js';
import { openPane } from '../../open-pane.js';
import { decideLink } from './link-policy.js';
import { editorMayRunFiles, isTextFile, openInEditor, placeIn } from '../../open-file.js';

/** Where a link stood. */
interface Source {
  pane?: AppPane;
  line?: number;
  /** It is a file's name that stood in the text, where a link could have hidden its target. */
  isPath?: boolean;
  /** What one of the user's patterns runs, in place of opening the target. */
  command?: string[];
}

/** Runs it in a new tab, on the machine and in the directory that the line came from. */
async function runCommand(
  app: App,
  window: AppWindow,
  pane: AppPane,
  command: string[],
  line?: number,
): Promise<void> {
  const { origin } = (await pane.terminal?.call('whereabouts', line)) ?? {};
  const place = { window: window.id };
  const onHost = origin === 'host' && onHostOf(pane.spec, command);
  if (onHost) return void openPane(app, onHost, place);
  const cwd = origin === 'local' ? (await pane.terminal?.call('directoriesAt', line))?.at(-1) : undefined;
  openPane(app, { command, cwd }, place);
}

/**
 * Opens a link in the editor or hands it to the system, asking first if its scheme is not allowed. The window is told
 * of any failure.
 */
export async function openLink(
  app: App,
  window: AppWindow,
  target: string,
  { pane, line, isPath = false, command }: Source,
): Promise<void> {
  try {
    if (command && pane) return await runCommand(app, window, pane, command, line);
    if (pane?.terminal && URL.canParse(target) && new URL(target).protocol === 'file:') {
      const { origin } = await pane.terminal.call('whereabouts', line);
      if (origin === 'unknown') throw new Error(`${new URL(target).href} is a file on another machine.`);
      if (origin === 'host')
        return await (
          await import('../remote/editing.js')
        ).openInRemoteEditor(app, window, pane, target, isPath);
    }
    const { url, scheme, mustAsk } = decideLink(target, app.loaded.config.security.link_schemes, hostname());
    const place = placeIn(url);
    const edits = place !== undefined || (isPath && scheme === 'file' && (await isTextFile(url)));
    const onlyShows = edits && !editorMayRunFiles(app);
    const message = onlyShows
      ? 'Your editor will open this file.'
      : `Another application will handle this ${scheme}: link, and may run what it points to.`;
    const asks = mustAsk && !(isPath && onlyShows);
    if (asks && !(await window.confirm({ title: 'Open Link?', message, detail: url, accept: 'Open' })))
      return;
    await (edits ? openInEditor(app, window, url, place) : shell.openExternal(url));
  } catch (error) {
    window.toast(`The link was not opened: ${messageOf(error)}`);
  }
}

export function links(app: App): void {
  app.actions.handle({ open_link: ({ window, pane }, { url }) => openLink(app, window, url, { pane }) });
  app.on('pane-event', (pane, event) => {
    if (event.type !== 'link-open') return;
    const window = app.target(pane.id)?.window;
    if (window) void openLink(app, window, event.target, { ...event, pane });
  });
}
