import type { TerminalSize } from '../vt/host.js';

/** There is no font without a window, but programs that draw images ask for a size in pixels. */
export function headlessSize(cols: number, rows: number): TerminalSize {
  return { cols, rows, cellWidth: 10, cellHeight: 20 };
}
