import { closeSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

interface Size {
  cols: number;
  rows: number;
}

function create(path: string, overwrite: boolean): number {
  try {
    return openSync(path, overwrite ? 'w' : 'wx', 0o600);
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    if (failure.code === 'EEXIST') failure.message = `${path} already exists. Choose another name.`;
    else if (failure.code === 'ENOENT') failure.message = `There is no folder ${dirname(path)}.`;
    throw failure;
  }
}

/** Writes asciicast v2: output and resizes, never input. Each event reaches the file at once, so a crash loses none. */
export class AsciicastWriter {
  private readonly fd: number;
  private readonly now: () => number;
  private readonly startedAt: number;
  private readonly decoder = new TextDecoder('utf-8', { ignoreBOM: true });

  /** Refuses a file that exists unless told to overwrite it. Only its owner can read a new one. */
  constructor(
    path: string,
    private size: Size,
    {
      overwrite = false,
      term = 'xterm-256color',
      now = (): number => performance.timeOrigin + performance.now(),
    } = {},
  ) {
    this.now = now;
    this.startedAt = now();
    this.fd = create(path, overwrite);
    const timestamp = Math.floor(this.startedAt / 1000);
    this.writeLine({ version: 2, width: size.cols, height: size.rows, timestamp, env: { TERM: term } });
  }

  /** A character that is split between calls is written whole, with the later one. */
  output(bytes: Uint8Array): void {
    this.event('o', this.decoder.decode(bytes, { stream: true }));
  }

  resize(size: Size): void {
    if (size.cols !== this.size.cols || size.rows !== this.size.rows)
      this.event('r', `${size.cols}x${size.rows}`);
    this.size = size;
  }

  close(): void {
    closeSync(this.fd);
  }

  private event(kind: 'o' | 'r', data: string): void {
    if (data) this.writeLine([Math.round((this.now() - this.startedAt) * 1000) / 1e6, kind, data]);
  }

  private writeLine(value: unknown): void {
    writeFileSync(this.fd, `${JSON.stringify(value)}\n`);
  }
}
