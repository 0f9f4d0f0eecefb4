import type { PaneCalls } from '../protocol/pane.js';
import { coreCalls } from './core-calls.js';
import { findCalls } from './find-calls.js';
import { imageCalls } from './image-calls.js';
import { inputCalls } from './input-calls.js';
import type { Pane } from './pane.js';
import { recordingCalls } from './recording.js';
import { scriptCalls } from './script-calls.js';
import { PaneSelection, selectionCalls } from './selection.js';

/** Attaches every feature to a pane and returns the calls that they answer. */
export function paneCalls(pane: Pane): PaneCalls {
  const selection = new PaneSelection(pane);
  const input = inputCalls(pane, selection);
  return {
    ...coreCalls(pane),
    ...imageCalls(pane),
    ...input,
    ...scriptCalls(pane, input),
    ...recordingCalls(pane),
    ...selectionCalls(pane, selection),
    ...findCalls(pane, selection),
  };
}
