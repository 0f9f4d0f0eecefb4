// Feeds a file to one emulator, in a process of its own so that it starts cold.
//
// usage: feed.js candela|xterm|ghostty COLS ROWS FILE
import { readFileSync } from 'node:fs';
import { openGhostty } from './ghostty.js';

const HISTORY_LINES = 10_000;
const CHUNK_BYTES = 64 * 1024;
const FRAME_MS = 1000 / 60;

const [emulator, width, height, file] = process.argv.slice(2);
const [cols, rows] = [Number(width), Number(height)];
const data = readFileSync(file);
const chunks = Array.from({ length: Math.ceil(data.length / CHUNK_BYTES) }, (_, index) =>
  new Uint8Array(data.buffer, data.byteOffset, data.length).subarray(
    index * CHUNK_BYTES,
    (index + 1) * CHUNK_BYTES,
  ),
);

const FEEDERS: Record<string, () => Promise<void>> = {
  /** With a viewer that takes 60 frames a second. */
  async candela() {
    const { headlessPane } = await import('../headless-pane.js');
    const { pane, calls } = headlessPane(cols, rows, HISTORY_LINES);
    calls.setVisible(true);
    let due = 0;
    for (const chunk of chunks) {
      pane.write(chunk);
      if (performance.now() < due) continue;
      due = performance.now() + FRAME_MS;
      calls.acknowledgeFrame();
    }
    calls.acknowledgeFrame();
    pane.dispose();
  },
  async xterm() {
    const { Terminal } = (await import('@xterm/headless')).default;
    const terminal = new Terminal({ cols, rows, scrollback: HISTORY_LINES, logLevel: 'off' });
    for (const chunk of chunks) terminal.write(chunk);
    await new Promise<void>((resolve) => terminal.write('', resolve));
  },
  async ghostty() {
    const write = await openGhostty(cols, rows, CHUNK_BYTES);
    for (const chunk of chunks) write(chunk);
  },
};

await FEEDERS[emulator]();
