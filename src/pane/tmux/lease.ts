import { TmuxError } from '../../tmux/protocol.js';
import { quoted } from '../../tmux/words.js';

/** Input that has not reached tmux this long after the link was last known to work never reaches a program. */
const LEASE_MS = 8000;
/** Past this age a lease takes no more input, which then waits for the replies to what it has. */
const OPEN_MS = 4000;
const CLOCK_KEPT_MS = 60_000;
/** tmux's error names it, since it is no command. */
const LAPSED = 'candela-lapsed';

export const LATE = 'Not sent: tmux did not answer in time.';

export interface LeaseLink {
  /** Answers with the first line that the last command printed. */
  run(commands: string[]): Promise<string>;
}

/**
 * Keeps stale input from programs. Nothing can call back what has gone into ssh and the network, so each command has tmux
 * compare its own clock with a deadline. All the input on its way has the same one, so what is lost is always its end.
 */
export class Lease {
  /** Counts failures. Input that was accepted before the latest is refused too. */
  era = 0;
  /** The least by which tmux's clock can be ahead of ours. Ours is the wall's, which goes on while the machine sleeps. */
  private aheadMs = -Infinity;
  private clockReadAt = -Infinity;
  private beganAt = 0;
  private deadline = 0;
  private unanswered = 0;
  private onAnswered: (() => void)[] = [];

  constructor(private readonly link: LeaseLink) {}

  /** For how long input that has got no answer may yet arrive. */
  get remainingMs(): number {
    return this.unanswered > 0 ? Math.min(LEASE_MS, Math.max(0, this.beganAt + LEASE_MS - Date.now())) : 0;
  }

  /** Must have answered once before any input is sent. */
  async readClock(): Promise<void> {
    const askedAt = (this.clockReadAt = Date.now());
    const theirs = 1000 * Number(await this.link.run([`display-message -p '%s'`]));
    // A slow reply tells less than an earlier one did, unless a clock has been set meanwhile.
    const isStillTrue = this.aheadMs <= theirs + 1000 - askedAt;
    this.aheadMs = Math.max(isStillTrue ? this.aheadMs : -Infinity, theirs - Date.now());
  }

  /** Runs the commands of input that was accepted in `era`, or throws. Calls keep their order. */
  async send(era: number, commands: string[]): Promise<void> {
    if (this.onAnswered.length > 0 || (this.unanswered > 0 && Date.now() - this.beganAt > OPEN_MS))
      return new Promise((resolve, reject) =>
        this.onAnswered.push(() => void this.send(era, commands).then(resolve, reject)),
      );
    if (era !== this.era) throw new TmuxError(LATE);
    if (this.unanswered++ === 0) {
      this.beganAt = Date.now();
      this.deadline = Math.floor((this.beganAt + LEASE_MS + this.aheadMs) / 1000);
    }
    const guard = `if-shell -F ${quoted(`#{e|>=:#{T;l:%s},${this.deadline}}`)} ${LAPSED}`;
    const sent = this.link.run([guard, ...commands]);
    if (Date.now() - this.clockReadAt > CLOCK_KEPT_MS) void this.readClock().catch(TmuxError.pass);
    try {
      await sent;
    } catch (error) {
      if (!(error instanceof TmuxError && error.message.includes(LAPSED))) throw error;
      if (era === this.era) this.era++;
      // It may be that a clock was set.
      if (this.unanswered === 1) await this.readClock();
      throw new TmuxError(LATE);
    } finally {
      if (--this.unanswered === 0) for (const waiting of this.onAnswered.splice(0)) waiting();
    }
  }
}
