import { useLayoutEffect, useState } from 'preact/hooks';
import type { FrameState } from '../../protocol/frame.js';
import type { PaneId } from '../../workspace/layout.js';
import type { WindowUi } from './window-ui.js';

/** Reads something from a pane's frames, and renders again only when it differs. */
export function useFrameValue<T>(
  ui: WindowUi,
  pane: PaneId,
  read: (state: FrameState) => T | undefined,
): T | undefined {
  const [value, setValue] = useState<T | undefined>(undefined);
  useLayoutEffect(() => {
    let seen: string | undefined;
    const look = (): void => {
      const picture = ui.screen.pictures.get(pane);
      const next = picture && read(picture.state);
      const text = JSON.stringify(next);
      if (text !== seen) setValue(next);
      seen = text;
    };
    look();
    return ui.screen.frames.listen((id) => id === pane && look());
  }, [pane]);
  return value;
}
