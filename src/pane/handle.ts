import type { PaneCalls, PaneEvent, PaneSettings } from '../protocol/pane.js';
import type { TerminalSize } from '../vt/host.js';

export class SpawnError extends Error {}

export interface SpawnOptions {
  /** The user's shell when absent. */
  program?: string;
  args?: string[];
  cwd?: string;
  /** Added to the inherited environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  termProgram?: string;
  size: TerminalSize;
  settings: PaneSettings;
}

export interface PaneHandle {
  readonly pid: number;
  readonly program: string;
  /** `code` is 128 plus the signal's number when a signal ended the program. */
  readonly exited: Promise<{ code: number; signal: NodeJS.Signals | null }>;
  send<Name extends keyof PaneCalls>(name: Name, ...args: Parameters<PaneCalls[Name]>): void;
  call<Name extends keyof PaneCalls>(
    name: Name,
    ...args: Parameters<PaneCalls[Name]>
  ): Promise<Awaited<ReturnType<PaneCalls[Name]>>>;
  onEvent(listener: (event: PaneEvent) => void): () => void;
  foreground(): Promise<{ name: string; cwd?: string; isShell: boolean }>;
  signal(name: NodeJS.Signals): void;
  close(): Promise<void>;
}

export declare class PaneFactory {
  spawn(options: SpawnOptions): PaneHandle;
  dispose(): Promise<void>;
}
