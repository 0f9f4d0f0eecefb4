import type { BrowserWindow } from 'electron';

/** Does `work` without letting it give the focus to a window that does not have it. */
export function withoutTakingFocus(
  browser: Pick<BrowserWindow, 'isFocused' | 'setFocusable' | 'setSkipTaskbar'>,
  { platform, isDropdown }: { platform: string; isDropdown: boolean },
  work: () => void,
): void {
  browser.setFocusable(browser.isFocused());
  work();
  browser.setFocusable(true);
  // There, Electron gives a task-bar button to each window that it makes focusable.
  if (platform === 'win32' && isDropdown) browser.setSkipTaskbar(true);
}
