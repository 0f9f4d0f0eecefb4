import type { PaneCalls } from '../protocol/pane.js';
import { commandCalls } from './commands.js';
import { coreCalls } from './core-calls.js';
import { findCalls } from './find-calls.js';
import { imageCalls } from './image-calls.js';
import { inputCalls } from './input-calls.js';
import type { Pane } from './pane.js';
import { PathLinks } from './path-links.js';
import { readingCalls } from './reading.js';
import { recordingCalls } from './recording.js';
import { followReprints } from './reprints.js';
import { scriptCalls } from './script-calls.js';
import { PaneSelection, selectionCalls } from './selection.js';

/** Attaches every feature to a pane and returns the calls that they answer. */
export function paneCalls(pane: Pane): PaneCalls {
  const selection = new PaneSelection(pane);
  const paths = new PathLinks(pane);
  followReprints(pane, selection);
  const input = inputCalls(pane, selection, paths.detect);
  return {
    ...coreCalls(pane),
    ...imageCalls(pane),
    ...input,
    ...scriptCalls(pane, input),
    ...recordingCalls(pane),
    ...selectionCalls(pane, selection),
    ...findCalls(pane, selection),
    ...commandCalls(pane, selection),
    ...readingCalls(pane, selection, paths),
  };
}
