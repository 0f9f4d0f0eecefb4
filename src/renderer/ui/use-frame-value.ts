import { useLayoutEffect, useState } from 'preact/hooks';
import type { FrameState } from '../../protocol/frame.js';
import type { PaneId } from '../../workspace/layout.js';
import type { WindowUi } from './window-ui.js';

/** Plain data taken from a pane's latest frame. The component renders again only when that data differs. */
export function useFrameValue<T>(ui: WindowUi, pane: PaneId, take: (state: FrameState) => T): T | undefined {
  const [value, setValue] = useState<T>();
  useLayoutEffect(() => {
    let seen: string | undefined = '';
    const look = (): void => {
      const state = ui.screen.pictures.get(pane)?.state;
      const next = state && take(state);
      const key = next === undefined ? undefined : JSON.stringify(next);
      if (key !== seen) setValue(next);
      seen = key;
    };
    look();
    return ui.screen.frames.listen((id) => id === pane && look());
  }, [pane]);
  return value;
}
