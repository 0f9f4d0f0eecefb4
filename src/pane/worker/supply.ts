import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { releaseShare, sharedCounter, shareOf } from '../images/in-flight.js';
import type { WorkerData } from './messages.js';

/** The next spare waits this long, so as not to compete with the pane that is starting. */
const REFILL_MS = 700;
/** Parsing makes little garbage, and V8 would otherwise let each busy pane keep several times this. */
const YOUNG_HEAP_MB = 12;

/** A worker takes tens of milliseconds to start, so one is kept ready. */
export class WorkerSupply {
  readonly typedAt = new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT));
  // package.json names the bundle, so it is found from both src and dist.
  private readonly file = createRequire(import.meta.url).resolve('#pane-worker');
  private readonly inFlight = sharedCounter();
  private spare: Worker | undefined;
  private refills = false;
  private refill: NodeJS.Timeout | undefined;

  constructor(private readonly onFault: (error: Error) => void) {
    this.startSpare();
  }

  /** Replaces the spare from now on. */
  keepSpare(): void {
    this.refills = true;
    if (!this.spare) this.refillSoon();
  }

  take(): Worker {
    const worker = this.spare ?? this.start();
    this.spare = undefined;
    worker.off('error', this.dropSpare).ref();
    if (this.refills) this.refillSoon();
    return worker;
  }

  async dispose(): Promise<void> {
    clearTimeout(this.refill);
    await this.spare?.terminate();
    this.spare = undefined;
  }

  private refillSoon(): void {
    clearTimeout(this.refill);
    this.refill = setTimeout(() => this.startSpare(), REFILL_MS).unref();
  }

  private start(): Worker {
    const share = shareOf(this.inFlight);
    // The host's loaders and debugger flags are not for the bundle.
    return new Worker(this.file, {
      execArgv: [],
      workerData: { inFlight: share, typedAt: this.typedAt } satisfies WorkerData,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    }).once('exit', () => releaseShare(share));
  }

  private startSpare(): void {
    this.spare = this.start().on('error', this.dropSpare);
    this.spare.unref();
  }

  private readonly dropSpare = (error: Error): void => {
    this.spare = undefined;
    this.onFault(error);
  };
}
