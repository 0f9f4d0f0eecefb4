// tmux's control protocol: lines of commands one way; replies, output and notifications the other.

/** What each command of a request printed, as lines with one character for each byte. */
export type Replies = string[][];

/** A command that prints a pane's text, which can imitate the line that ends a reply. */
export interface Capturing {
  captures: string;
}

export interface ProtocolListener {
  write(text: string): void;
  /** The bytes are still escaped, and valid only during the call. */
  output(pane: number, escaped: Uint8Array): void;
  notification(name: string, rest: string): void;
  /** `reason` is tmux's, or undefined if it never gave one. `rest` came after control mode. */
  ended(reason: string | undefined, rest: Uint8Array): void;
}

/** tmux has refused a command, as for a pane that has just gone, or the connection has ended. */
export class TmuxError extends Error {
  /** For a request that may well fail in those ways, and in no other. */
  static pass(error: unknown): undefined {
    if (error instanceof TmuxError) return undefined;
    throw error;
  }
}

interface Request {
  /** For each reply that is still to come: the last line of a capture, or that of any other. */
  expected: ('token' | 'guard')[];
  replies: Replies;
  done(replies: Replies): void;
  fail(error: Error): void;
}

interface Block {
  guard: string;
  /** Absent for what a hook printed. */
  request: Request | undefined;
  lines: string[];
  bytes: number;
}

const MAX_LINE_BYTES = 64 * 1024 * 1024;
const MAX_REPLY_BYTES = 256 * 1024 * 1024;
const OUTPUT = /^%(?:output %(\d{1,9})|extended-output %(\d{1,9}) [^:]*:) /;
const LONGEST_OUTPUT_HEADER = 64;
const [LF, CR, ESC, PERCENT] = [0x0a, 0x0d, 0x1b, 0x25];
const NOTHING = Buffer.alloc(0);

export class ControlProtocol {
  hasEnded = false;
  private readonly requests: Request[] = [];
  private block: Block | undefined;
  private partial: Buffer[] = [];
  private partialBytes = 0;
  private isInStep = false;

  /**
   * It may join the stream anywhere, and reads from the echo of `token` on. With `hasShellBehind`, anything that is
   * not the protocol ends it, so that no command goes to the shell that a dropped `ssh` returns to.
   */
  constructor(
    private readonly listener: ProtocolListener,
    private readonly token: string,
    private readonly hasShellBehind: boolean,
  ) {
    // The space ends what was typed before, where an empty line would detach.
    listener.write(` \ndisplay-message -p ${token}\n`);
  }

  get isWaiting(): boolean {
    return this.requests.length > 0;
  }

  /** No output is parsed between the commands, and an error skips the rest. `read` runs at the reply's place in the stream. */
  request<T>(commands: readonly (string | Capturing)[], read: (replies: Replies) => T): Promise<T> {
    return new Promise((resolve, fail) => {
      if (this.hasEnded) throw new TmuxError('tmux is not connected.');
      const words = commands.map((each) =>
        typeof each === 'string' ? each : `${each.captures} ; display-message -p ${this.token}`,
      );
      this.listener.write(`${words.join(' ; ')}\n`);
      const expected = commands.map((each) => (typeof each === 'string' ? 'guard' : 'token'));
      this.requests.push({ expected, replies: [], done: (replies) => resolve(read(replies)), fail });
    });
  }

  receive(bytes: Uint8Array): void {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    // tmux escapes every ESC but that of its closing ST.
    const escape = chunk.indexOf(ESC);
    const limit = escape < 0 ? chunk.length : escape;
    let at = 0;
    for (let end; !this.hasEnded && (end = chunk.indexOf(LF, at)) >= 0 && end < limit; at = end + 1) {
      const tail = chunk.subarray(at, end);
      const line = this.partialBytes > 0 ? Buffer.concat([...this.partial.splice(0), tail]) : tail;
      this.partialBytes = 0;
      if (this.isForeign(line)) return this.end(undefined, Buffer.concat([line, chunk.subarray(end)]));
      const reason = this.readLine(line);
      if (reason !== undefined) return this.end(reason, chunk.subarray(end + 1));
    }
    if (this.hasEnded || at === chunk.length) return;
    this.partial.push(Buffer.from(chunk.subarray(at)));
    this.partialBytes += chunk.length - at;
    if (escape >= 0 || this.isForeign(this.partial[0])) this.end(undefined, Buffer.concat(this.partial));
    else if (this.partialBytes > MAX_LINE_BYTES) this.end();
  }

  end(reason?: string, rest: Uint8Array = NOTHING): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.listener.ended(reason, rest);
    for (const { fail } of this.requests.splice(0)) fail(new TmuxError('tmux is not connected.'));
  }

  private isForeign(line: Buffer): boolean {
    return this.hasShellBehind && this.isInStep && !this.block && line[0] !== PERCENT;
  }

  /** Returns the reason of an `%exit`. */
  private readLine(whole: Buffer): string | undefined {
    let length = whole.length;
    // Each terminal device on the way may add one.
    while (whole[length - 1] === CR) length--;
    if (this.block) return void this.addToBlock(this.block, whole.toString('latin1', 0, length));
    const output = OUTPUT.exec(whole.toString('latin1', 0, Math.min(length, LONGEST_OUTPUT_HEADER)));
    if (output) {
      const pane = Number(output[1] ?? output[2]);
      if (this.isInStep) this.listener.output(pane, whole.subarray(output[0].length, length));
      return undefined;
    }
    const line = whole.toString('latin1', 0, length);
    const [, name, rest = ''] = /^%([a-z-]+)(?: (.*))?$/s.exec(line) ?? [];
    if (name === 'exit') return rest;
    if (!this.isInStep) this.isInStep = line === this.token;
    else if (name === 'begin') {
      // The last number is 1 for a command of this client's.
      this.block = {
        guard: rest,
        request: / 1$/.test(rest) ? this.requests[0] : undefined,
        lines: [],
        bytes: 0,
      };
    } else if (name && name !== 'end') this.listener.notification(name, rest);
    return undefined;
  }

  private addToBlock(block: Block, line: string): void {
    const { guard, request, lines } = block;
    const isCapture = request?.expected[0] === 'token';
    if (line === `%error ${guard}` && (!isCapture || lines.length === 1)) {
      this.block = undefined;
      if (request)
        this.requests.shift()?.fail(new TmuxError(`tmux: ${textOf(lines.join(' ').slice(0, 300))}`));
    } else if (line === (isCapture ? this.token : `%end ${guard}`)) {
      if (isCapture) lines.length = Math.max(0, lines.lastIndexOf(`%end ${guard}`));
      this.block = undefined;
      if (request) this.answer(request, lines);
    } else {
      lines.push(line);
      if ((block.bytes += line.length + 16) > MAX_REPLY_BYTES) this.end();
    }
  }

  private answer(request: Request, lines: string[]): void {
    request.replies.push(lines);
    request.expected.shift();
    if (request.expected.length > 0) return;
    this.requests.shift();
    try {
      request.done(request.replies);
    } catch (error) {
      request.fail(error as Error);
    }
  }
}

/** A line of a reply as text, without control characters. */
export function textOf(line = ''): string {
  return Buffer.from(line, 'latin1')
    .toString()
    .replace(/\p{Cc}/gu, ' ');
}
