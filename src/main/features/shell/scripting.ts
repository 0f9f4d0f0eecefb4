import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expandHome } from '../../../platform/paths.js';
import type { PaneHandle } from '../../../pane/handle.js';
import { waitSourceOf } from '../../../pane/script/wait-source.js';
import { type AppPane, directoryOf } from '../../app-pane.js';
import type { App } from '../../app.js';

export function terminalOf({ terminal }: AppPane): PaneHandle {
  if (!terminal) throw new Error('This pane is not a terminal.');
  return terminal;
}

/** Names that have been given to workers, and may have no file yet. */
const promised = new Set<string>();

function unusedPath({ id }: AppPane): string {
  const stem = join(homedir(), `candela-${new Date().toLocaleString('sv').replace(/\D/g, '-')}-${id}`);
  let path = `${stem}.cast`;
  for (let copy = 2; promised.has(path) || existsSync(path); copy++) path = `${stem}-${copy}.cast`;
  return path;
}

/** Has a recording written to the file that the user named, or else to a new one. Gives its path. */
export async function writeRecording(
  pane: AppPane,
  file: string | undefined,
  write: (path: string) => Promise<void>,
): Promise<string> {
  const path = file
    ? resolve((await directoryOf(pane)) ?? homedir(), expandHome(file, process.platform, process.env))
    : unusedPath(pane);
  promised.add(path);
  try {
    await write(path);
    return path;
  } finally {
    promised.delete(path);
  }
}

/** The actions that inspect and record a pane. */
export function scripting(app: App): void {
  app.actions.handle({
    async inspect_pane({ pane, window }) {
      window.send('showInspection', pane.state.title, await waitSourceOf(terminalOf(pane)).inspect());
    },
    async toggle_recording({ pane }, { file }) {
      const terminal = terminalOf(pane);
      const { recording } = pane.state;
      if (!recording) return writeRecording(pane, file, (path) => terminal.call('startRecording', path));
      await terminal.call('stopRecording');
      return recording;
    },
  });

  app.on('pane-event', (pane, event) => {
    if (event.type === 'recording') app.changePane(pane, { recording: event.path });
  });
}
