import type { DisplayRow } from '../grid/layout.js';
import type { Direction } from '../grid/line-counts.js';
import type { Position } from '../grid/position.js';
import { isOneCharacter } from '../input/key.js';
import { type FindQuery, type FindStatus, MAX_QUERY_LENGTH } from '../protocol/find.js';
import type { FrameState } from '../protocol/frame.js';
import type { CopyCursor } from './copy-cursor.js';
import type { Finder } from './finder.js';
import { LiveSearch } from './live-search.js';
import { isPattern } from './search-pattern.js';

/** Keys wait for a search to arrive, so that they act at the match, but no longer than this. */
const LONGEST_WAIT_MS = 500;

/** A regular expression, as in vi. What is not one, such as `main(`, is meant as it stands. */
function queryOf(text: string): FindQuery {
  return { text, regex: /[\\^$.*+?([{|]/.test(text) && isPattern(text), matchCase: false, filter: false };
}

/** Copy mode's `/`, `?`, `n` and `N`. It shares its last query with the find bar. */
export class CopySearch {
  private live: LiveSearch | undefined;
  private direction: Direction = -1;
  private typing: { text: string; direction: Direction; origin: Position; top: Position } | undefined;

  /** `moved` is called when a match has moved the cursor. */
  constructor(
    private readonly cursor: CopyCursor,
    private readonly finder: Finder,
    private readonly moved: () => void,
  ) {}

  get prompt(): string | undefined {
    return this.typing && (this.typing.direction > 0 ? '/' : '?') + this.typing.text;
  }

  begin(direction: Direction): void {
    this.typing = { text: '', direction, origin: this.cursor.position, top: this.cursor.pane.viewport.top };
  }

  /** Edits the prompt. The cursor goes to the first match as the text grows, and back if it is given up. */
  async type(key: string): Promise<void> {
    const { typing } = this;
    if (!typing) return;
    const { text, direction, origin } = typing;
    if (key === 'enter') {
      this.typing = undefined;
      this.direction = direction;
      if (text) this.finder.lastQuery = queryOf(text);
      return this.jump(origin, direction, 1);
    }

    if (key === 'escape' || key === 'ctrl+c' || (key === 'backspace' && !text)) this.typing = undefined;
    else if (key === 'backspace') typing.text = text.replace(/.$/su, '');
    else if (key === 'ctrl+w') typing.text = text.replace(/\S*\s*$/, '');
    else if (key === 'ctrl+u') typing.text = '';
    else if (isOneCharacter(key) && text.length < MAX_QUERY_LENGTH) typing.text += key;
    else return;
    this.stop();
    this.cursor.moveTo(origin);
    this.cursor.pane.viewport.scrollTo(typing.top);
    this.moved();
    if (!this.typing?.text) return;
    this.live = new LiveSearch(this.cursor.pane, queryOf(typing.text), origin.line);
    void this.jump(origin, direction, 1);
  }

  /** `n`, and with `reversed` `N`. */
  repeat(count: number, reversed: boolean): Promise<void> {
    return this.jump(this.cursor.position, reversed === this.direction > 0 ? -1 : 1, count);
  }

  /** `*` and `#`. */
  async search(pattern: string, from: Position, direction: Direction, count: number): Promise<void> {
    this.stop();
    this.finder.lastQuery = { ...queryOf(pattern), matchCase: true };
    this.direction = direction;
    await this.jump(from, direction, count);
  }

  /** Gives up a jump that is still waiting for its match. */
  abandonJump(): void {
    this.live?.cancelSeeks();
  }

  decorate(state: FrameState, rows: readonly DisplayRow[]): FindStatus | undefined {
    return this.live?.decorate(state, rows);
  }

  stop(): void {
    this.live?.dispose();
    this.live = undefined;
  }

  private async jump(from: Position, direction: Direction, count: number): Promise<void> {
    const { cursor } = this;
    const { lastQuery } = this.finder;
    const live = (this.live ??= lastQuery && new LiveSearch(cursor.pane, lastQuery, from.line));
    if (!live) return;
    await new Promise<void>((resolve) => {
      const cancel = cursor.pane.clock.after(LONGEST_WAIT_MS, resolve);
      live.seek(from, direction, count, (match) => {
        cancel();
        resolve();
        if (!match) return;
        cursor.moveTo(match.start);
        cursor.pane.viewport.reveal(match.start);
        this.moved();
      });
    });
  }
}
