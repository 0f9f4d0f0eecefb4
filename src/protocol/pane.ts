import type { ClipboardKind, TerminalSettings, TerminalSize } from '../vt/host.js';
import type { CommandCalls, CommandEvent, ReadingCalls } from './commands.js';
import type { FindCalls, ModeCalls, ModeEvent } from './find.js';
import type { Frame } from './frame.js';
import type { ImageCalls } from './images.js';
import type { InputCalls, InputEvent, InputSettings, SelectionCalls } from './input.js';
import type { RecordingCalls, RecordingEvent, ScriptCalls } from './script.js';

/** The part of the configuration that a pane's worker needs. */
export interface PaneSettings {
  terminal: TerminalSettings;
  input: InputSettings;
  /** How long an open DEC 2026 update may hold the picture. */
  syncTimeoutMs: number;
  /** Keeps the last DEC 2026 frames for scripts from the first byte on. Read only at the start. */
  keepFrames?: boolean;
}

export type ScrollRequest =
  | { by: 'rows' | 'pages'; amount: number }
  /** 0 is the oldest row and 1 the live screen. */
  | { to: number };

export interface CoreCalls {
  resize(size: TerminalSize): void;
  configure(settings: PaneSettings): void;
  /** Starts the flow of frames with a full one, or stops it. Showing again restarts it. */
  setVisible(visible: boolean): void;
  /** The view has presented the last frame. */
  acknowledgeFrame(): void;
  /** Negative amounts move towards older output. */
  scroll(request: ScrollRequest): void;
  /** Feeds the parser as if the program had written the bytes, and resolves once they are parsed. */
  feed(bytes: Uint8Array): Promise<void>;
  /** Queues bytes for the program as they are. */
  sendBytes(bytes: Uint8Array): void;
  clearHistory(): void;
  /** RIS. */
  reset(): void;
  /** Answers a `clipboard-read` event. */
  answerClipboardRead(text: string): void;
  /** The text snapshot, as `candela render` prints it. */
  screenText(options: { history: boolean }): string;
}

/** Everything that can be asked of a pane. Each feature adds its own interface of calls. */
export type PaneCalls = CoreCalls &
  ImageCalls &
  InputCalls &
  SelectionCalls &
  FindCalls &
  ModeCalls &
  ScriptCalls &
  RecordingCalls &
  CommandCalls &
  ReadingCalls;

export type CoreEvent =
  | { type: 'frame'; frame: Frame }
  | { type: 'title'; title: string }
  | { type: 'directory'; path: string | undefined }
  | { type: 'bell' }
  | { type: 'visual-bell' }
  /** The first output since the pane was hidden. */
  | { type: 'activity' }
  | { type: 'clipboard-write'; kind: ClipboardKind; text: string }
  | { type: 'clipboard-read'; kind: ClipboardKind }
  /** Something that the user should be told, such as refused input or dropped replies. */
  | { type: 'notice'; message: string };

/** Everything that a pane tells its owner. Each feature adds its own events. */
export type PaneEvent = CoreEvent | InputEvent | ModeEvent | RecordingEvent | CommandEvent;
