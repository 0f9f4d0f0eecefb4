import type { LaunchOutcome } from '../../protocol/control.js';

/** Far more than can arrive while one launch is still asking. */
const REMEMBERED = 1024;

/** A launch that is not sure that it was heard asks again, perhaps by the other route. */
export class ServedLaunches {
  private readonly outcomes = new Map<string, LaunchOutcome>();

  /** Serves a launch unless that has been done, and says how it went. */
  once(id: string, serve: () => LaunchOutcome | null): LaunchOutcome | null {
    const outcome = this.outcomes.get(id) ?? serve();
    if (outcome) this.outcomes.set(id, outcome);
    const [oldest] = this.outcomes.keys();
    if (this.outcomes.size > REMEMBERED) this.outcomes.delete(oldest);
    return outcome;
  }
}
