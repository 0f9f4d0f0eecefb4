import { resolve } from 'node:path';
import type { Foreground } from '../../pty/types.js';
import type { Command } from '../../vt/state/commands.js';
import type { Pane } from '../pane.js';

/** Past this many changes, the oldest half is forgotten. */
const MAX_CHANGES = 10_000;
/** How many lines above a path make's announcements are looked for. */
const MAKE_REACH = 10_000;
/** A parallel build is in several at once. */
const MOST_ENTERED = 3;
const ANNOUNCEMENT = /^\S*(?:make|ninja)\S*: (Entering|Leaving) directory [`'‘"](.+)['’"]\s*$/;
/** Every announcement has this, and a page of history without it is passed unread. */
const TELLTALE = 'ing directory ';
const MAX_ANNOUNCEMENT_LENGTH = 1024;
const MOVES_FIRST = /^\s*(?:cd|pushd)\s[^;&|]*(?:&&|;)/;

/** Knows in which directory of this machine each line was printed, and when the shell's report is out of date. */
export class Directories {
  /** From each `line` of the primary screen on, in order. */
  private changes: { line: number; path: string | undefined }[] = [];
  private hasReport = false;
  /** A command has started since the last report. */
  private isReportOld = false;
  /** The system's name for the reported directory, which has no symbolic links. */
  private reportedAs: string | undefined;

  constructor(private readonly pane: Pane) {
    const { terminal } = pane;
    const { commands, transcript } = terminal.primary;
    pane.on('terminal', ({ type }) => {
      if (type === 'directory' || type === 'directory-report') {
        if (type === 'directory') this.reportedAs = undefined;
        this.enter(terminal.directory, this.isReportOld ? commands.lastFinished : undefined);
        this.hasReport = true;
        this.isReportOld = false;
      } else if (type === 'command-started') this.isReportOld = true;
      else if ((type === 'screen-erased' || type === 'reset') && !terminal.isAlternate) {
        // The screen's line numbers are used again.
        if (this.changes.length > 1) this.begin(transcript.screenTop.line, this.current);
      }
    });
  }

  /** Takes what the system says, unless the shell's own word is fresh. */
  assume(path: string): void {
    const { commands } = this.pane.terminal.primary;
    if (!this.hasReport || this.isReportOld || !commands.current) this.enter(path, commands.running);
  }

  /** Says so when the shell that has the terminal may be somewhere other than where it was reported to be. */
  see(found: Foreground): Foreground {
    const { commands } = this.pane.terminal.primary;
    const directory = found.shell?.cwd ?? (found.isShell ? found.cwd : undefined);
    const isOld = commands.current ? this.isReportOld && commands.running : found.shell?.isNested;
    if (!isOld) this.reportedAs = directory;
    const hasMoved = directory === undefined ? found.isShell : directory !== this.reportedAs;
    return isOld && hasMoved && this.hasReport ? { ...found, moved: { to: directory } } : found;
  }

  /** Where a relative path on a line of the screen that is shown may start from, the likeliest first. */
  at(line?: number): string[] {
    const isPast = line !== undefined && !this.pane.terminal.isAlternate;
    const change = isPast
      ? (this.changes.findLast((each) => each.line <= line) ?? this.changes[0])
      : undefined;
    const base = change ? change.path : this.current;
    if (base === undefined) return [];
    // On Windows, even looking at a network path sends the user's credentials to its server.
    const entered = isPast ? this.enteredAbove(line).filter((path) => !/^[/\\]{2}/.test(path)) : [];
    return [...new Set([...entered.map((path) => resolve(base, path)), base])];
  }

  private get current(): string | undefined {
    return this.changes.at(-1)?.path;
  }

  /** The directories that make has entered and not left, the latest first. */
  private enteredAbove(line: number): string[] {
    const { commands, transcript } = this.pane.terminal.primary;
    const locate = commands.locator();
    const prompts = commands.between(line, line).map(({ prompt }) => locate(prompt)?.line ?? 0);
    const first = Math.max(
      transcript.firstLine,
      line - MAKE_REACH,
      ...prompts.filter((each) => each <= line),
    );
    const entered: string[] = [];
    const left: string[] = [];
    for (const text of this.possibleAnnouncements(line - 1, first)) {
      const [, verb, path] = ANNOUNCEMENT.exec(text) ?? [];
      if (!verb) continue;
      if (verb === 'Leaving') left.push(path);
      else if (left.includes(path)) left.splice(left.indexOf(path), 1);
      else if (entered.push(path) === MOST_ENTERED) break;
    }
    return entered;
  }

  /** The text of lines from `last` up to `first`. */
  private *possibleAnnouncements(last: number, first: number): Generator<string> {
    const { transcript } = this.pane.terminal.primary;
    const { history } = transcript;
    const onScreen = last < history.endLine ? [] : transcript.screenLines();
    let line = last;
    for (; line >= Math.max(first, history.endLine); line--) {
      const cells = onScreen[line - history.endLine]?.cells;
      if (cells && cells.length <= MAX_ANNOUNCEMENT_LENGTH) yield cells.text();
    }
    while (line >= first) {
      const page = history.pageOf(line);
      const text = Buffer.from(page.text.buffer, page.text.byteOffset, page.text.length);
      for (const top = Math.max(first, page.firstLine); line >= top; line--) {
        const found = text.subarray(0, page.textStart(line + 1)).lastIndexOf(TELLTALE);
        while (line >= top && page.textStart(line) > found) line--;
        if (line < top) break;
        if (page.columns(line) <= MAX_ANNOUNCEMENT_LENGTH) yield page.read(line).cells.text();
      }
    }
  }

  /** In `cd build && make`, the command's own output is already from the new directory. */
  private enter(path: string | undefined, command: Command | undefined): void {
    if (path === this.current) return;
    const { primary, cursor, isAlternate } = this.pane.terminal;
    const { transcript } = primary;
    const output = MOVES_FIRST.test(command?.text?.slice(0, 1024) ?? '') ? command?.output : undefined;
    const now = isAlternate ? (primary.savedCursor ?? { row: 0, col: 0 }) : cursor;
    this.begin(((output && transcript.locate(output)) ?? transcript.positionAt(now)).line, path);
  }

  private begin(line: number, path: string | undefined): void {
    const { changes } = this;
    while ((changes.at(-1)?.line ?? NaN) >= line) changes.pop();
    changes.push({ line, path });
    if (changes.length > MAX_CHANGES) this.changes = changes.slice(MAX_CHANGES / 2);
  }
}
