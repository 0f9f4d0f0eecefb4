import type { PaneEvent } from '../../protocol/pane.js';
import { Alarm, type Clock } from '../../time/clock.js';

const BEAT_MS = 1000;
/** So many changes in a beat are a shell's prompt and its command. More are a spinner. */
const USUAL_CHANGES = 6;

type Titled = Extract<PaneEvent, { type: 'title' | 'doing' }>;

/**
 * Sends a title that keeps changing out of sight once a second. All panes do so at the same moment, so their tabs are
 * drawn once for all of them.
 */
export class TitlePace {
  private readonly held = new Map<Titled['type'], Titled>();
  private readonly beat: Alarm;
  private beatAt = -Infinity;
  private changes = 0;
  private wasRunning = false;

  constructor(
    private readonly clock: Clock,
    private readonly isSeen: () => boolean,
    private readonly post: (event: PaneEvent) => void,
  ) {
    this.beat = new Alarm(clock, () => {
      this.flush();
      this.beatAt += BEAT_MS;
    });
  }

  emit(event: PaneEvent): void {
    if (event.type !== 'title' && event.type !== 'doing') return this.post(event);
    const now = this.clock.now();
    // A clock that has been set back starts afresh too.
    if (now >= this.beatAt || now < this.beatAt - 2 * BEAT_MS) {
      this.beatAt = now - (now % BEAT_MS) + BEAT_MS;
      if (this.held.size === 0) this.changes = 0;
      // This change has come ahead of the beat's timer.
      else this.flush();
    }
    const isNews = event.type === 'doing' && event.isRunning !== this.wasRunning;
    if (event.type === 'doing') this.wasRunning = event.isRunning;
    this.held.set(event.type, event);
    if (++this.changes <= USUAL_CHANGES || isNews || this.isSeen()) this.flush();
    else this.beat.set(this.beatAt);
  }

  flush(): void {
    for (const event of this.held.values()) this.post(event);
    this.held.clear();
  }
}
