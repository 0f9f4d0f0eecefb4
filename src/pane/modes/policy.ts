import type { InputSource, ModeName } from '../../protocol/modes.js';

/** `modifier` is such a key pressed by itself. `typed` is any other key, text or a paste. */
export type InputKind = 'typed' | 'escape' | 'modifier';

export type Verdict =
  | 'program'
  | 'mode'
  /** The pane goes back to its live screen, and then the program gets the input. */
  | 'return'
  | 'read-only'
  | 'nobody';

export interface PaneCondition {
  mode: ModeName | undefined;
  readOnly: boolean;
}

/** Who gets some input. The program never does while a mode hides its screen. */
export function verdictFor({ mode, readOnly }: PaneCondition, source: InputSource, kind: InputKind): Verdict {
  // Only someone who sees a mode drives it. The filter's keys are the find bar's, but for the way out.
  if (typeof source === 'number' && mode && (mode !== 'filter' || kind === 'escape')) return 'mode';
  if (readOnly && source !== 'action') return 'read-only';
  if (!mode) return 'program';
  // A modifier types nothing, and may be the start of a shortcut.
  return kind === 'modifier' && source !== 'script' ? 'nobody' : 'return';
}

/** Otherwise the pointer and the wheel only select and scroll. */
export function pointerReachesProgram({ mode, readOnly }: PaneCondition): boolean {
  return !mode && !readOnly;
}
