import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { settlesWithin } from '../../platform/deadline.js';
import { sendSignal } from '../../platform/send-signal.js';
import { exitStatus, GRACE_MS } from '../exit.js';
import { BATCH_BYTES, WINDOW_BYTES, type FromConsole, type ToConsole } from './messages.js';
import type { Child, ExitStatus, Launch, PtySize, RelayLink } from '../types.js';
import { type Console, finishConsole, ignoreWriteErrors, openConsole } from './conpty.js';

/**
 * A ConPTY has no descriptor to hand over, so the main thread relays its bytes to and from the worker.
 * This also runs on Unix, where it is tested.
 */
export class RelayChild implements Child {
  readonly link: RelayLink;
  readonly exited: Promise<ExitStatus>;
  private readonly console: Console;
  private readonly port: MessagePort;
  private gathered: Buffer[] = [];
  private unparsedBytes = 0;
  private hasExited = false;
  private isClosing = false;

  constructor(launch: Launch) {
    const { console, kind } = openConsole(launch);
    this.console = console;
    const agent = this.console._agent;
    if (agent) ignoreWriteErrors(agent);
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.link = { kind: 'relay', port: port2, conpty: kind };
    this.port.on('message', (message: ToConsole) => this.receive(message));
    this.console.onData((text) => this.gather(Buffer.from(text)));
    this.exited = new Promise((resolve) => {
      this.console.onExit(async ({ exitCode, signal }) => {
        this.hasExited = true;
        this.forward();
        this.post({ type: 'end' });
        const code = agent ? await finishConsole(agent) : exitCode;
        resolve(exitStatus(code ?? 1, signal));
      });
    });
  }

  /** Windows knows this only once the console has connected; until then it is 0. */
  get pid(): number {
    return this.console.pid;
  }

  /** On Windows every signal ends the program. */
  signal(name: NodeJS.Signals): void {
    if (!this.hasExited) sendSignal(this.pid, process.platform === 'win32' ? 'SIGKILL' : name);
  }

  async terminate(): Promise<boolean> {
    this.isClosing = true;
    this.port.close();
    if (this.hasExited) return true;
    // Closing a console waits until its output has been read.
    this.console.resume();
    this.console.kill();
    if (await settlesWithin(this.exited, GRACE_MS)) return true;
    // node-pty puts off `kill` until the first output, which may never come.
    this.signal('SIGKILL');
    return settlesWithin(this.exited, GRACE_MS);
  }

  private post(message: FromConsole, transfer?: ArrayBuffer[]): void {
    this.port.postMessage(message, transfer);
  }

  private gather(bytes: Buffer): void {
    if (this.isClosing) return;
    if (this.gathered.push(bytes) === 1) setImmediate(() => this.forward());
    this.unparsedBytes += bytes.length;
    if (this.unparsedBytes >= WINDOW_BYTES) this.console.pause();
  }

  private forward(): void {
    const all = Buffer.concat(this.gathered);
    this.gathered = [];
    for (let start = 0; start < all.length; start += BATCH_BYTES) {
      const bytes = new Uint8Array(all.subarray(start, start + BATCH_BYTES));
      this.post({ type: 'output', bytes }, [bytes.buffer]);
    }
  }

  private receive(message: ToConsole): void {
    if (this.hasExited) return;
    if (message.type === 'input') return this.write(message.bytes);
    if (message.type === 'resize') return this.resize(message.size);
    if (message.type === 'clear') return this.console.clear();
    this.unparsedBytes -= message.length;
    if (this.unparsedBytes < WINDOW_BYTES) this.console.resume();
  }

  private write(bytes: Uint8Array): void {
    this.console.write(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    const acknowledge = (): void => this.post({ type: 'written', length: bytes.length });
    // node-pty does not say when a write has left, but on Windows its input pipe does.
    const pipe = this.console._agent?.inSocket;
    // An empty write completes after those before it.
    if (pipe?.writableNeedDrain) pipe.write('', acknowledge);
    else acknowledge();
  }

  private resize({ cols, rows, cellWidth, cellHeight }: PtySize): void {
    try {
      this.console.resize(cols, rows, { width: cols * cellWidth, height: rows * cellHeight });
      this.post({ type: 'resized' });
    } catch (error) {
      this.post({ type: 'resized', failure: (error as Error).message });
    }
  }
}
