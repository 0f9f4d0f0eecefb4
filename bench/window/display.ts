import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { sendSignal } from '../../src/platform/send-signal.js';
import type { Desktop } from './desktop.js';

const WIDTH = 2000;
const HEIGHT = 1300;
/** Less than a text row, so that a search cannot miss one. */
const SEARCH_STEP = 12;

export interface Spot {
  x: number;
  y: number;
}

/** Blocks this thread. Timers are too coarse for timing pixels. */
export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Looks every `intervalMs` until `look` gives something. */
export function poll<T>(intervalMs: number, look: () => T | undefined | false, patienceMs = 30_000): T {
  for (const deadline = performance.now() + patienceMs; performance.now() < deadline; pause(intervalMs)) {
    const found = look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${look}`);
}

/** An X server whose frame buffer is a file, so that any terminal's pixels can be timed in the same way. */
export class Display implements Desktop {
  private readonly line = new Uint32Array(WIDTH);
  private readonly pixelsAt: number;
  private readonly xdotool: ChildProcessByStdio<Writable, null, null>;

  static async start(): Promise<Display> {
    // On a disk, writing the frame buffer back would delay the server.
    const folder = mkdtempSync('/dev/shm/candela-bench-');
    const args = ['-displayfd', '1', '-screen', '0', `${WIDTH}x${HEIGHT}x24`, '-fbdir', folder, '-noreset'];
    const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
    const [number] = await once(server.stdout, 'data');
    const file = openSync(join(folder, 'Xvfb_screen0'), 'r');
    return new Display(`:${String(number).trim()}`, folder, file, () => sendSignal(server));
  }

  private constructor(
    readonly name: string,
    /** For anything temporary. It goes with the display. */
    readonly folder: string,
    private readonly file: number,
    private readonly stopServer: () => void,
  ) {
    // The file is in XWD format: a header, a colour table, then the pixels.
    const header = Buffer.alloc(80);
    readSync(file, header, 0, header.length, 0);
    this.pixelsAt = header.readUInt32BE(0) + 12 * header.readUInt32BE(76);
    this.xdotool = spawn('xdotool', ['-'], {
      env: { ...process.env, DISPLAY: name },
      stdio: ['pipe', 'ignore', 'ignore'],
    });
  }

  get env(): Record<string, string> {
    return { DISPLAY: this.name };
  }

  /** Runs an xdotool command, without the cost of starting a process. */
  act(command: string): void {
    this.xdotool.stdin.write(`${command}\n`);
  }

  /** The colours of a row of pixels, valid until the next call. The top byte is not part of them. */
  row(y: number): Uint32Array {
    readSync(this.file, this.line, 0, 4 * WIDTH, this.pixelsAt + 4 * WIDTH * y);
    return this.line;
  }

  colorAt({ x, y }: Spot): number {
    return this.row(y)[x] & 0xffffff;
  }

  find(color: number, fromX = 0): Spot | undefined {
    for (let y = 0; y < HEIGHT; y += SEARCH_STEP) {
      const row = this.row(y);
      for (let x = fromX; x < WIDTH; x += 4 * SEARCH_STEP) if ((row[x] & 0xffffff) === color) return { x, y };
    }
    return undefined;
  }

  stop(): void {
    this.xdotool.stdin.end();
    closeSync(this.file);
    this.stopServer();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
