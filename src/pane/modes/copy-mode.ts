import type { DisplayRow } from '../../grid/layout/layout.js';
import { comparePositions, type Position } from '../../grid/position.js';
import { rangeBetween, type TextRange, textOfRange } from '../../grid/selection/text-range.js';
import { isOneCharacter, type KeyInput } from '../../input/key.js';
import { latinCharacter } from '../../input/physical-keys.js';
import type { ModeStatus, SelectionShape } from '../../protocol/find.js';
import type { FrameState } from '../../protocol/frame.js';
import { CopyCursor } from './copy-cursor.js';
import { type CharacterSearch, type Motion, MOTIONS, toCharacter } from './copy-motions.js';
import { CopySearch } from './copy-search.js';
import type { Finder } from '../find/finder.js';
import type { KeyResult, Mode } from './modes.js';
import type { Pane } from '../pane.js';
import { Place } from '../view/place.js';
import { escapePattern } from '../find/search-pattern.js';
import { type PaneSelection, readText } from '../input/selection.js';

const SHAPES: Partial<Record<string, SelectionShape>> = {
  v: 'characters',
  ' ': 'characters',
  V: 'lines',
  'ctrl+v': 'block',
};

/** A command as far as it has been typed: a count, `y`, a count, and a key that needs another. */
const COMMAND = /^([1-9]\d{0,8})?(y)?([1-9]\d{0,8})?([gifFtT])?$/;

/** Starts at the selection or the terminal's cursor if one is in view, and else at the bottom of the view. */
function startOf({ viewport, terminal }: Pane, selection: PaneSelection): Position {
  const wanted = [selection.range()?.start, terminal.transcript.positionAt(terminal.cursor)];
  const inView = wanted.find((position) => position && viewport.pointAt(position));
  return inView ?? viewport.positionAt({ row: terminal.screen.rows - 1, col: 0 });
}

/** Moves, selects and copies with vi's keys. */
export class CopyMode implements Mode {
  private readonly cursor: CopyCursor;
  private readonly search: CopySearch;
  private selecting: { shape: SelectionShape; anchor: Place } | undefined;
  private pending = '';
  private characterSearch: CharacterSearch | undefined;
  private readonly stopResize: () => void;

  constructor(
    private readonly pane: Pane,
    private readonly selection: PaneSelection,
    finder: Finder,
  ) {
    // It goes on from the current match. A filter stays.
    if (finder.filterText === undefined) finder.close();
    else selection.set(selection.range() ?? finder.currentMatch());
    this.cursor = new CopyCursor(pane, startOf(pane, selection));
    this.search = new CopySearch(this.cursor, finder, () => this.showSelection());
    this.stopResize = pane.on('resize', () => this.cursor.scrollIntoView());
    selection.set(undefined);
  }

  async press(typed: string, input?: KeyInput): Promise<KeyResult> {
    if (this.search.prompt !== undefined) {
      await this.search.type(typed);
      return undefined;
    }
    this.search.abandonJump();
    this.cursor.followView();
    const { pending } = this;
    const [, before, operator, after, prefix = ''] = COMMAND.exec(pending) ?? [];
    // What `f` and `t` look for is text. Commands go by their place in a layout without Latin letters.
    const key = (input && !/[ft]/i.test(prefix) && latinCharacter(input)) || typed;
    const count = before || after ? Number(before ?? 1) * Number(after ?? 1) : undefined;
    const yanks = operator !== undefined;
    const yanksNow = key === 'y' && (this.selecting ?? this.selection.range());
    this.pending = !prefix && !yanksNow && COMMAND.test(pending + key) ? pending + key : '';
    if (this.pending || (pending && key === 'escape')) return undefined;

    const motion = this.motionFor(prefix, key);
    if (motion) return this.move(motion, count, yanks);
    if (prefix === 'i' && /^w$/i.test(key)) return this.innerWord(key === 'W', yanks);
    if (prefix || (yanks && key !== 'y')) return undefined;
    return this.command(key, count ?? 1);
  }

  insert(text: string): void {
    this.search.insert(text);
  }

  decorate(state: FrameState, rows: readonly DisplayRow[]): ModeStatus {
    const point = this.pane.viewport.pointAt(this.cursor.position, rows);
    const { row, col } = point ?? state.cursor;
    const visible = point !== undefined;
    state.cursor = { row, col: Math.min(col, state.cols - 1), visible, shape: 'block', blinking: false };
    const { pending, selecting, search } = this;
    const found = search.decorate(state, rows);
    return { name: 'copy', selecting: selecting?.shape, pending, prompt: search.prompt, search: found };
  }

  dispose(): void {
    this.stopResize();
    this.search.stop();
    this.cursor.release();
    this.select(undefined);
  }

  private motionFor(prefix: string, key: string): Motion | undefined {
    if (/[ft]/i.test(prefix)) {
      if (!isOneCharacter(key)) return undefined;
      const direction = /[ft]/.test(prefix) ? 1 : -1;
      this.characterSearch = { character: key, direction, stopShort: /t/i.test(prefix) };
      return toCharacter(this.characterSearch, false);
    }
    const last = this.characterSearch;
    if (prefix || !last || (key !== ';' && key !== ',')) return MOTIONS.get(prefix + key);
    return toCharacter(key === ';' ? last : { ...last, direction: last.direction > 0 ? -1 : 1 }, true);
  }

  private async command(key: string, count: number): Promise<KeyResult> {
    const { cursor, search, selecting } = this;
    const shape = SHAPES[key];
    if (shape) this.select(shape === selecting?.shape ? undefined : shape);
    switch (key) {
      case 'y':
      case 'Y':
      case 'enter': {
        const from = selecting?.anchor.position;
        if (from) return this.yank(from, key === 'Y' ? 'lines' : selecting.shape);
        const byPointer = this.selection.range();
        if (byPointer) return this.copy(byPointer);
        if (key === 'enter') return 'end';
        return this.yank({ line: cursor.lineBelow(count - 1), offset: 0 }, 'lines');
      }
      case 'escape':
      case 'ctrl+[':
        if (!selecting) return 'end';
        this.select(undefined);
        break;
      case 'q':
      case 'ctrl+c':
        return 'end';
      case 'o':
        if (!selecting) break;
        this.swapEnds(selecting.anchor);
        break;
      case '/':
      case '?':
        search.begin(key === '/' ? 1 : -1);
        break;
      case 'n':
      case 'N':
        await search.repeat(count, key === 'N');
        break;
      case '*':
      case '#':
        await this.searchWord(key === '*' ? 1 : -1, count);
    }
    return undefined;
  }

  private async move({ reach, move }: Motion, count: number | undefined, yanks: boolean): Promise<KeyResult> {
    const { cursor } = this;
    const from = cursor.position;
    move(cursor, count);
    if (!yanks) {
      cursor.scrollIntoView();
      this.showSelection();
      return undefined;
    }
    if (reach === 'lines') return this.yank(from, 'lines');
    if (comparePositions(from, cursor.position) === 0 && reach === 'exclusive') return undefined;
    if (reach === 'inclusive') return this.yank(from, 'characters');
    // As in vi, `yw` on a line's last word stops at the line's end.
    return this.copy(rangeBetween(from, cursor.position), (text) => text.replace(/\n *$/, ''));
  }

  private async innerWord(bigWords: boolean, yanks: boolean): Promise<KeyResult> {
    const { cursor, selecting } = this;
    if (!yanks && !selecting) return undefined;
    const { start, end } = cursor.walker(cursor.position, bigWords).innerWord();
    cursor.moveTo(end);
    if (!selecting) return this.yank(start, 'characters');
    selecting.anchor.position = start;
    this.showSelection();
    return undefined;
  }

  private async searchWord(direction: -1 | 1, count: number): Promise<void> {
    const walker = this.cursor.walker();
    const { start } = walker.innerWord();
    const word = textOfRange(this.pane.terminal.transcript, { start, end: walker.after }).trim();
    const pattern = escapePattern(word).replace(/^(?=\w)|(?<=\w)$/g, '\\b');
    if (word) await this.search.search(pattern, start, direction, count);
  }

  private swapEnds(anchor: Place): void {
    const other = anchor.position;
    anchor.position = this.cursor.position;
    this.cursor.moveTo(other);
    this.cursor.scrollIntoView();
  }

  private select(shape: SelectionShape | undefined): void {
    const anchor = this.selecting?.anchor ?? new Place(this.pane.terminal.transcript, this.cursor.position);
    if (!shape) anchor.release();
    this.selecting = shape && { shape, anchor };
    this.showSelection();
  }

  private showSelection(): void {
    const { selecting } = this;
    this.selection.set(selecting && this.cursor.rangeFrom(selecting.anchor.position, selecting.shape));
  }

  private yank(from: Position, shape: SelectionShape): Promise<KeyResult> {
    return this.copy(this.cursor.rangeFrom(from, shape));
  }

  private async copy(range: TextRange, tidy = (text: string) => text): Promise<KeyResult> {
    const { terminal, viewport } = this.pane;
    const text = tidy(await readText(terminal.transcript, range, viewport.filteredOut));
    return text ? { action: 'copy', text, kind: 'text' } : 'end';
  }
}
