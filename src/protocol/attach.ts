import type { Frame } from './frame.js';
import type { KeyInput, PointerInput, WheelInput } from './input.js';
import type { ViewerId } from './pane.js';

/** A request has room for this much of a paste, however it is escaped. */
export const PASTE_PART_LENGTH = 128 * 1024;
export const MAX_PASTE_LENGTH = 16 * 1024 * 1024;
export const MAX_COPY_LENGTH = 1_000_000;
export const MAX_KEYS_AT_ONCE = 2048;

export interface GridSize {
  cols: number;
  rows: number;
}

/** What the user did in another terminal. The pane encodes it for its program. */
export type ViewerInput =
  | { type: 'keys'; keys: KeyInput[] }
  /** With `more`, the next part belongs to the same paste. */
  | { type: 'paste'; text: string; more?: boolean }
  | { type: 'pointer'; pointer: PointerInput }
  | { type: 'wheel'; wheel: WheelInput }
  | { type: 'scroll'; pages: number }
  | { type: 'resize'; size: GridSize };

export interface ViewerUpdate {
  frame?: Frame;
  bell?: boolean;
  /** What this viewer chose in copy mode or quick select, or what the program copied as its user typed. */
  copied?: string;
  notice?: string;
  /** Why there will be no more. */
  ended?: string;
}

/** What `candela attach` asks. It waits for updates on one connection, and sends input on another. */
export interface AttachCalls {
  /** Adds a viewer for as long as this connection lasts. `device` is its terminal's number. */
  attach(viewer: { size: GridSize; device?: number }): ViewerId;
  /** Acknowledges the last frame, and waits for news. */
  nextUpdate(viewer: ViewerId): ViewerUpdate;
  viewerInput(step: { viewer: ViewerId; input: ViewerInput }): void;
}
