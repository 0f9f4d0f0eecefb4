import type { PaneCalls } from '../protocol/pane.js';
import { coreCalls } from './core-calls.js';
import { findCalls } from './find-calls.js';
import { imageCalls } from './image-calls.js';
import { inputCalls } from './input-calls.js';
import type { Pane } from './pane.js';
import { PaneSelection, selectionCalls } from './selection.js';

/** Attaches every feature to a pane and returns the calls that they answer. */
export function paneCalls(pane: Pane): PaneCalls {
  const selection = new PaneSelection(pane);
  return {
    ...coreCalls(pane),
    ...imageCalls(pane),
    ...inputCalls(pane, selection),
    ...selectionCalls(pane, selection),
    ...findCalls(pane, selection),
  };
}
