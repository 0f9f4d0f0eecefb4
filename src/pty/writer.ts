import type { InputQueue } from './input-queue.js';
import type { ReplySpool } from './reply-spool.js';

/** Node cannot wait for a PTY to become writable, so a blocked writer looks again, ever less often. */
const MAX_RETRY_MS = 256;
/** A program that reads as fast as we write must not keep us from reading it. */
const STRETCH_BYTES = 256 * 1024;

/** Sends input and replies in alternating turns. A turn is finished before the next begins, so neither splits the other. */
export class Writer {
  private rest: Uint8Array | undefined;
  private isInputTurn = false;
  private retryMs = 0;
  private cancelRetry: (() => void) | undefined;

  constructor(
    private readonly input: InputQueue,
    private readonly replies: ReplySpool,
    private readonly write: (bytes: Uint8Array) => number,
  ) {}

  flush(): void {
    let sent = 0;
    while ((this.rest ??= this.nextTurn())) {
      const length = sent < STRETCH_BYTES ? this.write(this.rest) : 0;
      if (length === 0) return this.retryLater(sent > 0);
      sent += length;
      if (this.isInputTurn) this.input.written(length);
      this.rest = length < this.rest.length ? this.rest.subarray(length) : undefined;
    }
    this.stopRetrying();
  }

  discard(): void {
    this.stopRetrying();
    this.rest = undefined;
    this.input.clear();
    this.replies.clear();
  }

  private nextTurn(): Uint8Array | undefined {
    for (let tries = 0; tries < 2; tries++) {
      this.isInputTurn = !this.isInputTurn;
      const turn = this.isInputTurn ? this.input.take() : this.replies.take();
      if (turn) return turn;
    }
    return undefined;
  }

  private stopRetrying(): void {
    this.cancelRetry?.();
    this.cancelRetry = undefined;
    this.retryMs = 0;
  }

  private retryLater(madeProgress: boolean): void {
    if (madeProgress) this.stopRetrying();
    if (this.cancelRetry) return;
    const retry = (): void => {
      this.cancelRetry = undefined;
      this.flush();
    };
    if (this.retryMs === 0) {
      const immediate = setImmediate(retry);
      this.cancelRetry = () => clearImmediate(immediate);
    } else {
      const timer = setTimeout(retry, this.retryMs);
      this.cancelRetry = () => clearTimeout(timer);
    }
    this.retryMs = Math.min(this.retryMs * 2 || 1, MAX_RETRY_MS);
  }
}
