import { TYPING_MS } from '../../protocol/typing.js';
import { Alarm, type Clock } from '../../time/clock.js';

/** The kernel alone needs a whole core to pass on `yes` at four times this. */
const BYTES_PER_MS = 1000;
const PORTION_BYTES = 8 * 1024;

/** Slows a flood while the user types into another pane. Left alone, it keeps two cores busy and delays each echo. */
export class GivingWay {
  private lastInputAt = -Infinity;
  private portion = 0;
  private readonly rest: Alarm;

  constructor(
    private readonly clock: Clock,
    /** When the user last typed into any pane. */
    private readonly typedAt: () => number,
    private readonly setResting: (resting: boolean) => void,
  ) {
    this.rest = new Alarm(clock, () => setResting(false));
  }

  noteInput(): void {
    this.lastInputAt = this.clock.now();
  }

  noteOutput(byteCount: number): void {
    if ((this.portion += byteCount) < PORTION_BYTES) return;
    const restMs = this.portion / BYTES_PER_MS;
    this.portion = 0;
    const now = this.clock.now();
    if (Math.abs(now - this.typedAt()) > TYPING_MS || now - this.lastInputAt <= TYPING_MS) return;
    this.setResting(true);
    this.rest.set(now + restMs);
  }

  dispose(): void {
    this.rest.dispose();
  }
}
