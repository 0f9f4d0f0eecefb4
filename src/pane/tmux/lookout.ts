import { quoted } from '../../tmux/words.js';

const LOOK_MS = 1000;
/** What a command changes may come a while after its output. */
const LOOKS_AFTER_ACTIVITY = 3;

/**
 * What tmux does not announce: how many clients each session has, the order of windows, whether it names them, and the
 * panes of other sessions.
 */
export const LOOK_COMMAND = `display-message -p ${quoted(
  '#{S:#{session_attached},} #{W:#{window_id}#{automatic-rename}} #{S:#{W:#{P:#{pane_id}}}}',
)}`;

/**
 * Looks for those changes for a moment after anything has happened, and for as long as others are attached. tmux could
 * do that itself, but its server crashes on the subscription (`refresh-client -B`) of a client that has lost its session
 * and cannot exit yet, as on a slow link.
 */
export class Lookout {
  private seen = '';
  private looksLeft = 0;
  /** Kept while a look is on its way. */
  private timer: NodeJS.Timeout | undefined;

  constructor(
    /** Must pass the answer to `see`. */
    private readonly look: () => void,
  ) {}

  noteActivity(): void {
    this.looksLeft = LOOKS_AFTER_ACTIVITY;
    this.plan();
  }

  /** Takes the answer to a look, and returns whether it is news. */
  see(answer: string): boolean {
    const isNews = answer !== this.seen;
    this.timer = undefined;
    this.know(answer);
    return isNews;
  }

  /** Takes the answer to `LOOK_COMMAND` that came with the whole state. */
  know(answer: string): void {
    this.seen = answer;
    const clients = answer.split(' ', 1)[0].split(',');
    if (this.looksLeft > 0 || clients.reduce((sum, count) => sum + Number(count), 0) > 1) this.plan();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private plan(): void {
    this.timer ??= setTimeout(() => {
      this.looksLeft--;
      this.look();
    }, LOOK_MS);
  }
}
