import type { ClipboardKind } from '../../../vt/host.js';
import type { AppPane } from '../../app-pane.js';
import type { App } from '../../app.js';
import { writeClipboard } from '../../clipboard.js';
import { decideCopy, JUST_USED_MS } from '../../policy/program-copy.js';
import { HeldCopies } from './held-copies.js';

const SIGN_MS = 1500;
const SIGNS: Record<ClipboardKind, string> = {
  clipboard: 'A program set the clipboard.',
  primary: 'A program set the primary selection.',
};

/** Follows which panes the user is at, and gives the function that takes a program's write to the clipboard. */
export function programCopies(app: App): (pane: AppPane, kind: ClipboardKind, text: string) => Promise<void> {
  const held = new HeldCopies(app);
  const leftAt = new WeakMap<AppPane, number>();
  let focused: AppPane | undefined;
  app.on('focus', (pane) => {
    if (focused) leftAt.set(focused, performance.now());
    focused = pane;
  });
  app.actions.applyWhen({ copy_held_text: () => held.isOffering });
  app.actions.handle({ copy_held_text: () => held.accept() });

  return async (pane, kind, text) => {
    const now = performance.now();
    const viewers = [...(pane.attachments ?? [])];
    const verdict = decideCopy({
      confirms: app.loaded.config.security.confirm_clipboard_write,
      isFocused: pane === focused,
      msSinceUsed: now - Math.max(leftAt.get(pane) ?? -Infinity, ...viewers.map(({ usedAt }) => usedAt)),
    });
    if (verdict === 'hold') {
      for (const viewer of viewers)
        viewer.notify("A program wants to copy text. Answer in Candela's window.");
      return held.hold(pane, kind, text);
    }
    held.forget(pane);
    await writeClipboard(kind, text);
    if (verdict === 'copy') return;
    app.frontWindow?.toast(SIGNS[kind], SIGN_MS);
    // Whoever is at a viewer may be on another machine.
    for (const viewer of viewers.filter(({ usedAt }) => now - usedAt <= JUST_USED_MS)) {
      viewer.notify(SIGNS[kind]);
      if (kind === 'clipboard') viewer.copy(text);
    }
  };
}
