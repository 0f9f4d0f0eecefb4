import type { PaneId } from '../../workspace/layout.js';
import { movePaneToNewTab } from '../../workspace/workspace.js';
import { survey } from './claim.js';
import { asking } from './memory.js';
import { pull } from './pull.js';
import { nextRequest } from './push.js';
import type { Facts, Memory, Step } from './types.js';
import type { View } from './view.js';

/** A tab cannot hold both the session's panes and others. This finds the newcomer, which gets a tab of its own. */
function newcomer(view: View): PaneId | undefined {
  for (const { tab } of view.tabs) {
    const stranger = tab.focusOrder.find((id) => !view.tabOf(id));
    if (stranger === undefined) continue;
    const oldest = Math.min(...tab.focusOrder);
    const isOurs =
      tab.focusOrder.some((id) => view.isSettled(id)) ||
      (view.tabOf(oldest) && view.live(oldest) === undefined);
    return isOurs ? stranger : tab.focusOrder.find((id) => view.tabOf(id));
  }
  return undefined;
}

/**
 * The next step towards tabs and windows that are alike. What the user has changed since they last agreed is asked of
 * tmux, one request at a time. When nothing is left to ask, whatever tmux reports is shown.
 */
export function reconcile(before: Memory, facts: Facts): Step {
  const { view, remade } = survey(before, facts);
  const { memory } = view;
  const moved = newcomer(view);
  if (moved !== undefined) {
    const workspace = movePaneToNewTab(facts.workspace, moved);
    return { type: 'show', workspace, opened: [], gone: [], hasMore: true, memory, remade };
  }
  const request = nextRequest(view);
  if (!request) return { ...pull(view), remade };
  return { type: 'ask', request, memory: asking(memory, request), remade };
}
