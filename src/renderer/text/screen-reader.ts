import type { FrameRow, Picture } from '../../protocol/frame.js';
import { newText, rowText } from './announcements.js';

/** Output is gathered for this long, so that one command's lines are read as one message. */
const GATHER_MS = 150;
/** Of more than this, only the end is read: speech cannot keep up with a build log. */
const MAX_SPOKEN_LINES = 20;

function element(attributes: Record<string, string>): HTMLElement {
  const created = document.createElement('div');
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  return created;
}

/** A pane's rows as invisible text, and a live region for its new output. It exists only while it is needed. */
export class ScreenReaderView {
  private readonly root = element({});
  private readonly list = element({ role: 'list', 'aria-label': 'Terminal rows' });
  private readonly log = element({ role: 'log', 'aria-live': 'polite', 'aria-label': 'Terminal output' });
  private items = new Map<FrameRow, HTMLElement>();
  private shown?: Picture;
  private unspoken: string[] = [];
  private skipped = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(parent: HTMLElement) {
    this.root.style.cssText =
      'position:absolute;inset:0;overflow:hidden;opacity:0;pointer-events:none;white-space:pre';
    // Each row is about where it is drawn, which magnifiers follow.
    this.list.style.cssText = 'display:grid;grid-auto-rows:minmax(0,1fr);height:100%';
    this.root.append(this.list, this.log);
    parent.append(this.root);
  }

  /** Only the pane with the focus should be `spoken`. */
  show(picture: Picture, spoken: boolean): void {
    if (picture === this.shown) return;
    if (spoken && this.shown) this.queue(newText(this.shown, picture));
    this.shown = picture;
    this.showRows(picture.rows);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.root.remove();
  }

  /** Unchanged rows keep their elements, so a reader keeps its place. */
  private showRows(rows: readonly FrameRow[]): void {
    const previous = this.items;
    this.items = new Map();
    const items = rows.map((row) => {
      const item = previous.get(row) ?? element({ role: 'listitem' });
      if (!previous.delete(row)) item.textContent = rowText(row);
      this.items.set(row, item);
      return item;
    });
    const kept = new Set<Element>(items);
    for (const child of [...this.list.children]) if (!kept.has(child)) child.remove();
    items.forEach((item, index) => {
      const there = this.list.children[index] ?? null;
      if (there !== item) this.list.insertBefore(item, there);
    });
  }

  private queue(lines: string[]): void {
    if (lines.length === 0) return;
    this.skipped ||= this.unspoken.length + lines.length > MAX_SPOKEN_LINES;
    this.unspoken = [...this.unspoken, ...lines].slice(-MAX_SPOKEN_LINES);
    this.timer ??= setTimeout(() => {
      const message = element({});
      message.textContent = [...(this.skipped ? ['Long output. It ends:'] : []), ...this.unspoken].join('\n');
      this.log.replaceChildren(message);
      [this.unspoken, this.skipped, this.timer] = [[], false, undefined];
    }, GATHER_MS);
  }
}
