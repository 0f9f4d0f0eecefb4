import type { PointerCalls, SelectionCalls } from '../../protocol/input.js';
import type { InputModes } from '../../vt/state/input-modes.js';
import type { Pane } from '../pane.js';
import { CursorClicks } from './cursor-click.js';
import { LinkHover } from './link-hover.js';
import { PathLinks } from './path-links.js';
import { PointerRouter } from './pointer.js';
import { type PaneSelection, selectionCalls } from './selection.js';
import { inputModesOf } from './typist.js';

/** What acts on a picture. */
export type PictureCalls = PointerCalls & SelectionCalls;

/** Unless the pointer `reachesProgram`, it only selects and scrolls. */
export function pictureCalls(
  pane: Pane,
  selection: PaneSelection,
  reachesProgram: () => boolean,
): PictureCalls {
  const modes = (): InputModes =>
    reachesProgram()
      ? inputModesOf(pane)
      : { ...inputModesOf(pane), mouseTracking: 'off', alternateScroll: false };
  const hover = new LinkHover(pane, new PathLinks(pane));
  const router = new PointerRouter(pane, selection, hover, modes, reachesProgram);
  const clicks = new CursorClicks(pane, selection);
  return {
    ...selectionCalls(pane, selection),
    pointer(input) {
      const hadSelection = input.type === 'press' && selection.range() !== undefined;
      router.pointer(input);
      // A click that ends a selection does nothing more.
      if (!reachesProgram() || hadSelection) clicks.cancel();
      else clicks.pointer(input, modes());
    },
    wheel: (input) => router.wheel(input),
    bindingState: () => ({
      alternateScreen: pane.terminal.isAlternate,
      mouseTracking: modes().mouseTracking !== 'off',
      applicationCursor: modes().applicationCursor,
      applicationKeypad: modes().applicationKeypad,
      kittyKeyboard: modes().kittyFlags !== 0,
      selection: selection.range() !== undefined,
      variables: pane.terminal.userVariables,
    }),
  };
}

/** Sends each call to the picture that stands in for the pane's own, while there is one. */
export function shownPictureCalls(own: PictureCalls, standIn: () => PictureCalls | undefined): PictureCalls {
  const shown = (): PictureCalls => standIn() ?? own;
  return {
    ...own,
    pointer(input) {
      // The button may have gone down before the picture changed.
      if (standIn() && (input.type === 'release' || input.type === 'cancel')) own.pointer(input);
      shown().pointer(input);
    },
    wheel: (input) => shown().wheel(input),
    bindingState: () => shown().bindingState(),
    selection: () => shown().selection(),
    selectionText: () => shown().selectionText(),
    selectAll: () => shown().selectAll(),
    copied: () => shown().copied(),
  };
}
