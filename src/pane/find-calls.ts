import type { FindCalls } from '../protocol/find.js';
import type { Finder } from './find/finder.js';
import type { Modes } from './modes/modes.js';

export function findCalls(finder: Finder, modes: Modes): FindCalls {
  /** A mode that began among the filtered lines ends with the filter. */
  function leaveFilter(): void {
    if (finder.filterText !== undefined) modes.end();
  }

  return {
    find(query) {
      modes.end();
      finder.find(query);
    },
    findNext: (direction) => finder.next(direction),
    findInContext() {
      leaveFilter();
      finder.showInContext();
    },
    closeFind() {
      leaveFilter();
      finder.close();
    },
    findQuery: () => finder.query,
  };
}
