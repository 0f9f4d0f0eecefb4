import { setImmediate } from 'node:timers/promises';
import { Search } from '../../../grid/search/search.js';
import type { SearchCalls } from '../../../protocol/search.js';
import type { PaneSelection } from '../../input/selection.js';
import type { Modes } from '../../modes/modes.js';
import type { Pane } from '../../pane.js';
import { ScanPace } from '../scan-pace.js';
import { Pattern, PatternError } from '../search-pattern.js';
import { searchSlice } from './slice.js';

// A search asks all of a thread's panes at once, so these two are the thread's.
/** One slice runs in each turn of the event loop, and keys get through between them. */
let lastTurn: Promise<void> | undefined;
/** The pattern is compiled once, and one that was too slow for a pane is not tried on the next. */
let latest: { search: number; pace: ScanPace; pattern?: Pattern; problem?: string } | undefined;

/** A pane's part in a search of all panes. */
export function searchCalls(pane: Pane, selection: PaneSelection, modes: Modes): SearchCalls {
  const { terminal } = pane;
  return {
    async searchLines(request, signal) {
      await (lastTurn = Promise.resolve(lastTurn).then(() => setImmediate()));
      signal?.throwIfAborted();
      if (latest?.search !== request.search) latest = { search: request.search, pace: new ScanPace() };
      try {
        latest.pattern ??= new Pattern({ ...request.query, filter: false });
        if (!latest.problem) return searchSlice(terminal, latest.pattern, latest.pace, request);
      } catch (error) {
        if (!(error instanceof PatternError)) throw error;
        latest.problem = error.message;
      }
      return { lines: [], count: 0, problem: latest.problem };
    },

    showMatch(query, { line, isAlternate }) {
      if (isAlternate && !terminal.isAlternate)
        return 'The program that showed that line has left its screen.';
      if (terminal.isAlternate && !isAlternate) return 'A full-screen program is covering that line.';
      if (!isAlternate && line < terminal.transcript.firstLine) return 'That line has left the history.';
      const search = new Search(terminal.transcript, new Pattern({ ...query, filter: false }), line);
      search.readScreen();
      const span = search.spans(line).at(0);
      if (!span) return 'That line has changed since it was found.';
      const range = search.rangeOf(line, span);
      modes.returnToLive();
      pane.viewport.reveal(range.start);
      selection.set(range);
      return undefined;
    },
  };
}
