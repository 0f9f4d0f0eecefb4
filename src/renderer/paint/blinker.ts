import type { BlinkPhase } from './list-builder.js';

const HALF_PERIOD_MS = 530;
/** After this long without moving, the cursor stays lit and the window stops drawing. */
const CURSOR_IDLE_MS = 10_000;

/** Alternates between on and off while it is wanted. */
class Pulse {
  off = false;
  private timer?: ReturnType<typeof setInterval>;

  constructor(private readonly onChange: () => void) {}

  /** Starts from the lit half, and ends lit once `duration` is over. */
  start(duration: number): void {
    this.stop();
    let left = duration;
    this.timer = setInterval(() => {
      this.off = !this.off;
      if ((left -= HALF_PERIOD_MS) <= 0 && !this.off) this.stop();
      this.onChange();
    }, HALF_PERIOD_MS);
  }

  stop(): void {
    clearInterval(this.timer);
    this.off = false;
  }
}

/** Times the cursor's blink and that of text. No timer runs while nothing blinks. */
export class Blinker {
  private readonly cursor: Pulse;
  private readonly text: Pulse;
  private cursorPlace?: string;
  private textBlinks = false;

  constructor(onChange: () => void) {
    this.cursor = new Pulse(onChange);
    this.text = new Pulse(onChange);
  }

  get phase(): BlinkPhase {
    return { cursorOff: this.cursor.off, textOff: this.text.off };
  }

  /** `place` names where the blinking cursor is, if there is one. A cursor that moves is lit. */
  followCursor(place: string | undefined): void {
    if (place === this.cursorPlace) return;
    this.cursorPlace = place;
    if (place === undefined) this.cursor.stop();
    else this.cursor.start(CURSOR_IDLE_MS);
  }

  followText(blinks: boolean): void {
    if (blinks === this.textBlinks) return;
    this.textBlinks = blinks;
    if (blinks) this.text.start(Infinity);
    else this.text.stop();
  }
}
