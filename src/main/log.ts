import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ClosedError } from '../protocol/channel.js';

const FILE_BYTES = 512 * 1024;
const FILES = ['candela.log', 'candela.1.log', 'candela.2.log'];
const FRAME = /^ {4}at .*:\d+:\d+\)?$/;

/** An error's kind and where it was thrown. Its message is left out, as it may quote a terminal's text. */
function describeError(error: unknown): string {
  if (!(error instanceof Error)) return `a thrown ${typeof error}`;
  const { name, message, stack = '', code, syscall } = error as NodeJS.ErrnoException;
  const words = [name, code, syscall].filter((word) => typeof word === 'string' && /^\w+$/.test(word));
  // A message can have lines that look like frames.
  const lines = stack.split('\n').slice(message.split('\n').length);
  return [words.join(' '), ...lines.filter((line) => FRAME.test(line))].join('\n');
}

/** Records faults, in a few files of bounded size. Pass it nothing that was typed or displayed. */
export class Log {
  readonly file: string;

  constructor(
    private readonly directory: string,
    private readonly fileBytes = FILE_BYTES,
  ) {
    this.file = join(directory, FILES[0]);
  }

  error(where: string, error: unknown): void {
    this.note(`${where}: ${describeError(error)}`);
  }

  /** For `catch` on a call to a pane or a window, whose going is no fault. */
  unlessClosed(where: string): (error: unknown) => undefined {
    return (error) => void (error instanceof ClosedError || this.error(where, error));
  }

  /** Writes at once, since a crash may follow. */
  note(text: string): void {
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 });
      if ((statSync(this.file, { throwIfNoEntry: false })?.size ?? 0) >= this.fileBytes) this.rotate();
      appendFileSync(this.file, `${new Date().toISOString()} [${process.pid}] ${text}\n`, { mode: 0o600 });
    } catch {
      // There is nowhere left to report this.
    }
  }

  private rotate(): void {
    const paths = FILES.map((name) => join(this.directory, name));
    for (let age = paths.length - 1; age > 0; age--) {
      if (statSync(paths[age - 1], { throwIfNoEntry: false })) renameSync(paths[age - 1], paths[age]);
    }
  }
}
