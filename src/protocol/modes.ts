import type { Choice } from './find.js';
import type { ViewerId } from './pane.js';

/** A mode that has a pane's keys. One of them may be on top of the filter. */
export type KeyModeName = 'copy' | 'quick-select' | 'rewind';

/** Why a pane's picture is not its live screen. */
export type ModeName = KeyModeName | 'filter';

/** Who gives a pane input: a person at one of its viewers, or at another pane, a script, or one of Candela's actions. */
export type InputSource = ViewerId | 'broadcast' | 'script' | 'action';

export interface ModeCalls {
  /** Starts a mode, or ends it if it is on. Throws the reason when it cannot start. */
  toggleMode(name: KeyModeName): void;
}

export type ModeEvent =
  | { type: 'mode-changed'; mode: ModeName }
  /** The picture is the live screen again. */
  | { type: 'mode-ended' }
  /** It comes before the answer to the key that chose. */
  | { type: 'chosen'; choice: Choice; viewer: ViewerId };
