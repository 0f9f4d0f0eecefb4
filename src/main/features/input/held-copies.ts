import { Notification } from 'electron';
import { ClosedError, messageOf } from '../../../protocol/channel.js';
import { throttled } from '../../../time/throttle.js';
import type { ClipboardKind } from '../../../vt/host.js';
import type { PaneId } from '../../../workspace/layout.js';
import type { AppPane } from '../../app-pane.js';
import type { App } from '../../app.js';
import { writeClipboard } from '../../clipboard.js';
import { heldCopyMessage } from '../../policy/program-copy.js';
import type { AppWindow } from '../../windows/app-window.js';

const MAX_PANES = 16;
/** A program may write without end, and its notice must stand still for long enough to be read. */
const REFRESH_MS = 1000;
const COPY_BUTTON = 1;

interface Held {
  pane: PaneId;
  title: string;
  text: string;
  kinds: ClipboardKind[];
}

/** Keeps each pane's latest unasked copy behind a notice. One shows at a time, in whichever window is in front. */
export class HeldCopies {
  /** The oldest first. They outlast their panes, since a program may end as soon as it has copied. */
  private readonly held = new Map<PaneId, Held>();
  private shown: { copy: Held; window: AppWindow; closing: AbortController } | undefined;
  private notification: Notification | undefined;
  private readonly refresh = throttled(REFRESH_MS, () => this.present());

  constructor(private readonly app: App) {
    for (const name of ['focus', 'workspace', 'window-connected'] as const)
      app.on(name, () => this.held.size > 0 && this.refresh());
  }

  get isOffering(): boolean {
    return this.shown !== undefined;
  }

  hold({ id, state }: AppPane, kind: ClipboardKind, text: string): void {
    const earlier = this.held.get(id);
    // One sequence may name both the clipboard and the primary selection.
    const kinds = earlier?.text === text ? earlier.kinds : [];
    if (kinds.includes(kind)) return;
    if (kinds.push(kind) === 1) this.held.set(id, { pane: id, title: state.title, text, kinds });
    if (this.held.size > MAX_PANES) this.held.delete([...this.held.keys()][0]);
    this.refresh();
  }

  /** The pane has copied something newer. */
  forget({ id }: AppPane): void {
    if (this.held.delete(id)) this.present();
  }

  /** Copies what the notice shows, whatever has come since. */
  async accept(): Promise<void> {
    if (!this.shown) throw new Error('No program is waiting to copy.');
    const { copy } = this.shown;
    this.settle(copy);
    await Promise.all(copy.kinds.map((kind) => writeClipboard(kind, copy.text)));
  }

  private settle(copy: Held): void {
    if (this.held.get(copy.pane) === copy) this.held.delete(copy.pane);
    this.present();
  }

  private present(): void {
    const { app } = this;
    if (app.quitting) return;
    const copy = [...this.held.values()].at(0);
    const front = app.frontWindow;
    const window = front?.isHidden ? undefined : front;
    this.notifyOf(window && !window.browser.isMinimized() ? undefined : copy);
    if (this.shown?.copy === copy && this.shown?.window === window) return;
    this.shown?.closing.abort();
    this.shown = undefined;
    if (copy && window?.connected)
      this.offer(copy, window).catch((error: unknown) => window.toast(`Not copied: ${messageOf(error)}`));
  }

  private async offer(copy: Held, window: AppWindow): Promise<void> {
    const shown = (this.shown = { copy, window, closing: new AbortController() });
    const message = heldCopyMessage(copy.title, copy.text);
    const answer = await window
      .call('offer', message, ['Copy'], shown.closing.signal)
      .catch((error: unknown) => {
        if (error instanceof ClosedError || shown.closing.signal.aborted) return 'gone';
        throw error;
      });
    if (this.shown !== shown) return;
    if (answer === COPY_BUTTON) return this.accept();
    if (answer === undefined) return this.settle(copy);
    // Neither a page that has gone nor a click beside the buttons is an answer.
    this.shown = undefined;
    if (answer !== 'gone') this.reveal(copy);
    this.refresh();
  }

  /** With no window to hold the notice, the system says so once. It may show on a locked screen, so it has no text of the program's. */
  private notifyOf(copy: Held | undefined): void {
    if (!copy) {
      this.notification?.close();
      this.notification = undefined;
    } else if (!this.notification && Notification.isSupported()) {
      this.notification = new Notification({
        title: 'A program wants to copy text',
        body: 'Click to see it in Candela.',
      });
      this.notification.on('click', () => this.reveal(copy)).show();
    }
  }

  private reveal({ pane }: Held): void {
    if (this.app.panes.has(pane)) this.app.reveal(pane);
  }
}
