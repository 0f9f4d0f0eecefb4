import { messageOf } from '../../protocol/channel.js';
import type { PaneEvent } from '../../protocol/pane.js';
import type { AppPane } from '../app-pane.js';
import type { App } from '../app.js';
import { HAS_PRIMARY_SELECTION, readClipboard, writeClipboard } from '../clipboard.js';

/** Copies selections, and gives programs the clipboard (OSC 52) where the pane has allowed it. */
export function copying(app: App): void {
  async function shareSelection({ terminal }: AppPane): Promise<void> {
    const { copy_on_select } = app.loaded.config.mouse;
    const text = (HAS_PRIMARY_SELECTION || copy_on_select) && (await terminal?.call('selectionText'));
    if (!text) return;
    if (HAS_PRIMARY_SELECTION) await writeClipboard('primary', text);
    if (copy_on_select) await writeClipboard('clipboard', text);
  }

  async function answer(pane: AppPane, event: PaneEvent): Promise<void> {
    if (event.type === 'selection-made') await shareSelection(pane);
    else if (event.type === 'clipboard-write') await writeClipboard(event.kind, event.text);
    else if (event.type === 'clipboard-read') {
      // The program is waiting, so a failed read still gets an answer.
      pane.terminal?.send('answerClipboardRead', await readClipboard(event.kind).catch(() => ''));
    }
  }

  app.on('pane-event', (pane, event) => {
    if (event.type === 'frame') return;
    answer(pane, event).catch((error) =>
      app.target(pane.id)?.window.toast(`Not copied: ${messageOf(error)}`),
    );
  });

  app.actions.handle({
    // Holding input lets a paste that follows at once find this text.
    copy: ({ pane: { terminal } }) =>
      app.input.hold(async () => {
        const text = await terminal?.call('selectionText');
        if (!text) return;
        await writeClipboard('clipboard', text);
        terminal?.send('copied');
      }),
    select_all: ({ pane }) => pane.terminal?.send('selectAll'),
  });
}
