import type { PaneCalls } from '../protocol/pane.js';
import { coreCalls } from './core-calls.js';
import type { Pane } from './pane.js';

/** Attaches every feature to a pane and returns the calls that they answer. */
export function paneCalls(pane: Pane): PaneCalls {
  return {
    ...coreCalls(pane),
  };
}
