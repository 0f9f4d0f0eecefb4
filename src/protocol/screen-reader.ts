export interface ScreenReaderViewCalls {
  /** Whether the system says that assistive technology is running. */
  assistiveTechnology(running: boolean): void;
}
