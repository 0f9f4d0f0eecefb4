import { Pane } from '../../src/pane/pane.js';
import type { KeyInput } from '../../src/input/key.js';
import { paneCalls } from '../../src/pane/calls.js';
import type { Clock } from '../../src/time/clock.js';
import { imageHost } from '../../src/pane/images/host.js';
import { screenText } from '../../src/pane/script/screen-text.js';
import { defaultConfig } from '../../src/config/schema.js';
import { paneSettings } from '../../src/config/pane-settings.js';
import { resolveTheme } from '../../src/config/themes/theme.js';
import { applyFrame } from '../../src/protocol/frame-codec.js';
import type { Picture } from '../../src/protocol/frame.js';
import { type PaneEvent, WINDOW_VIEWER } from '../../src/protocol/pane.js';
import { cellText } from '../../src/grid/storage/cell.js';
import type { TerminalEvent, TerminalSettings } from '../../src/vt/host.js';
import { Terminal } from '../../src/vt/terminal.js';

export type TestOptions = Partial<TerminalSettings> & { cols?: number; rows?: number; fastPaths?: boolean };

const config = defaultConfig();
const DEFAULTS = paneSettings(config, resolveTheme(config, true));

export const bytesOf = (data: string | Uint8Array) => (typeof data === 'string' ? Buffer.from(data) : data);
export const sizeOf = (cols: number, rows: number) => ({ cols, rows, cellWidth: 10, cellHeight: 20 });

/** A bare terminal that keeps its replies and events. */
export function testTerminal({ cols = 10, rows = 4, fastPaths = true, ...settings }: TestOptions = {}) {
  const replies: string[] = [];
  const events: TerminalEvent[] = [];
  const host = {
    reply: (text: string) => void replies.push(text),
    notify: (event: TerminalEvent) => void events.push(event),
    now: () => Date.UTC(2026, 0, 1),
    keyCapability: () => undefined,
    isOnHost: () => false,
    hostname: 'here',
    version: '1.2.3',
    images: imageHost(manualClock()),
  };
  const terminal = new Terminal(sizeOf(cols, rows), { ...DEFAULTS.terminal, ...settings }, host, fastPaths);
  const rowsOf = (history: boolean) => screenText(terminal, history).split('\n').slice(1, -1);
  const handle = {
    terminal,
    replies,
    events,
    write(data: string | Uint8Array) {
      terminal.write(bytesOf(data));
      return handle;
    },
    resize(newCols: number, newRows: number) {
      terminal.resize(sizeOf(newCols, newRows));
      return handle;
    },
    screen: () => rowsOf(false),
    /** History, then the screen. */
    all: () => rowsOf(true),
    cursor: () => [terminal.cursor.row, terminal.cursor.col],
  };
  return handle;
}

export const screenAfter = (data: string | Uint8Array, options?: TestOptions) =>
  testTerminal(options).write(data).screen();
export const repliesTo = (data: string, options?: TestOptions) => testTerminal(options).write(data).replies;

/** A clock that moves only when told to. */
export function manualClock(): Clock & { advance(ms: number): void } {
  let now = Date.UTC(2026, 0, 1);
  const timers = new Set<{ at: number; callback: () => void }>();
  return {
    now: () => now,
    after(delayMs, callback) {
      const timer = { at: now + delayMs, callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    advance(ms) {
      const end = now + ms;
      for (;;) {
        const [next] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        if (!next) break;
        timers.delete(next);
        now = next.at;
        next.callback();
      }
      now = end;
    },
  };
}

export const pictureText = (picture: Picture) =>
  picture.rows.map(({ codes, clusters }) =>
    Array.from(codes, (code) => cellText(code, clusters))
      .join('')
      .trimEnd(),
  );

/** A pane with all its features, a manual clock, and a view that keeps every picture it is sent. */
export function testPane({ cols = 10, rows = 4, ...settings }: TestOptions = {}) {
  const clock = manualClock();
  const events: PaneEvent[] = [];
  const pictures: Picture[] = [];
  const sent: string[] = [];
  const keep = (bytes: Uint8Array) => void sent.push(Buffer.from(bytes).toString());
  const pane = new Pane({
    size: sizeOf(cols, rows),
    settings: { ...DEFAULTS, terminal: { ...DEFAULTS.terminal, ...settings } },
    program: { send: keep, reply: keep, resize() {} },
    emit(event) {
      events.push(event);
      if (event.type === 'frame' && event.viewer === WINDOW_VIEWER)
        pictures.push(applyFrame(pictures.at(-1), event.frame));
    },
    hostname: 'here',
    clock,
  });
  const calls = paneCalls(pane);
  return {
    pane,
    calls,
    clock,
    events,
    pictures,
    sent,
    write: (data: string | Uint8Array) => pane.write(bytesOf(data)),
    /** Types in the window. Says whether a mode still has the keys, and what the input chose. */
    async drive(input: KeyInput | string) {
      const before = events.length;
      await (typeof input === 'string' ? calls.text(input) : calls.key(input));
      const mode = events.findLast(({ type }) => type === 'mode-changed' || type === 'mode-ended');
      return {
        active: mode?.type === 'mode-changed' && mode.mode !== 'filter',
        choice: events.slice(before).find((event) => event.type === 'chosen')?.choice,
      };
    },
    /** What a view that is shown now would draw. */
    picture() {
      calls.setVisible(true);
      return pictures.at(-1)!;
    },
  };
}
