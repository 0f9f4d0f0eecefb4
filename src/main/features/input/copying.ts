import { messageOf } from '../../../protocol/channel.js';
import type { PaneEvent } from '../../../protocol/pane.js';
import type { ClipboardKind } from '../../../vt/host.js';
import type { AppPane } from '../../app-pane.js';
import type { App, Target } from '../../app.js';
import { HAS_PRIMARY_SELECTION, readClipboard, writeClipboard } from '../../clipboard.js';
import { programCopies } from './program-copies.js';

async function selectedText({ terminal }: AppPane): Promise<string | undefined> {
  return (await terminal?.call('selectionText')) || undefined;
}

async function hasSelection({ pane }: Target): Promise<boolean> {
  return (await pane.terminal?.call('selection')) !== undefined;
}

/** Copies selections, and gives programs the clipboard (OSC 52) where the pane has allowed it. */
export function copying(app: App): void {
  const copyForProgram = programCopies(app);

  async function shareSelection(pane: AppPane): Promise<void> {
    const kinds: ClipboardKind[] = HAS_PRIMARY_SELECTION ? ['primary'] : [];
    if (app.loaded.config.mouse.copy_on_select) kinds.push('clipboard');
    if (kinds.length === 0) return;
    const text = selectedText(pane);
    await Promise.all(kinds.map((kind) => writeClipboard(kind, text)));
  }

  async function answer(pane: AppPane, event: PaneEvent): Promise<void> {
    if (event.type === 'selection-made') await shareSelection(pane);
    else if (event.type === 'clipboard-write') await copyForProgram(pane, event.kind, event.text);
    else if (event.type === 'clipboard-read') {
      // The program is waiting, so a failed read still gets an answer.
      const text = await readClipboard(event.kind).catch((error: unknown) =>
        app.log.error('reading the clipboard', error),
      );
      pane.terminal?.send('answerClipboardRead', text ?? '');
    }
  }

  app.on('pane-event', (pane, event) => {
    if (event.type === 'frame') return;
    answer(pane, event).catch((error) =>
      app.target(pane.id)?.window.toast(`Not copied: ${messageOf(error)}`),
    );
  });

  app.actions.applyWhen({ copy: hasSelection, copy_clean: hasSelection });
  app.actions.handle({
    async copy({ pane }) {
      if (await writeClipboard('clipboard', selectedText(pane))) pane.terminal?.send('copied');
    },
    copy_text: (_, { text }) => writeClipboard('clipboard', text).then(() => undefined),
    select_all: ({ pane }) => pane.terminal?.send('selectAll'),
  });
}
