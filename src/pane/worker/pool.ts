import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { compileCache } from '../../platform/compile-cache.js';
import type { WorkerData } from './messages.js';

/** A thread takes about 10 MB, and compiles the parser for itself. Further panes share these. */
const MAX_THREADS = 3;
/** The next spare waits this long, so as not to compete with the pane that is starting. */
const REFILL_MS = 700;
/** Parsing makes little garbage, and V8 would otherwise let each busy thread keep several times this. */
const YOUNG_HEAP_MB = 12;
/** A thread that has left a message unread for this long gets no further pane. */
const STUCK_MS = 250;

/** A thread, and the number of panes that it serves. */
export class PaneThread {
  readonly worker: Worker;
  readonly exited: Promise<unknown>;
  panes = 0;
  /** What ended it, if anything did. */
  error: Error | undefined;
  private readonly heard = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private posted = 0;
  /** A message that was not known to be read, when another was last posted. */
  private awaited = { number: 0, since: 0 };

  constructor(typedAt: Float64Array, onFault: (error: Error) => void) {
    // package.json names the bundle, so it is found from both src and dist.
    const file = createRequire(import.meta.url).resolve('#pane-worker');
    // The host's loaders and debugger flags are not for the bundle.
    this.worker = new Worker(file, {
      execArgv: [],
      env: { ...process.env, NODE_COMPILE_CACHE: compileCache.getCompileCacheDir?.() ?? '' },
      workerData: { heard: this.heard, typedAt } satisfies WorkerData,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    this.worker.on('message', onFault).on('error', (error) => onFault((this.error = error)));
    this.exited = new Promise((resolve) => this.worker.once('exit', resolve));
  }

  get isStuck(): boolean {
    const hasStarted = Atomics.load(this.heard, 0) !== 0;
    return hasStarted && this.isAwaiting && performance.now() - this.awaited.since > STUCK_MS;
  }

  /** Call for each message to any of its panes. */
  notePosted(): void {
    this.posted = (this.posted + 1) | 0;
    if (!this.isAwaiting) this.awaited = { number: this.posted, since: performance.now() };
  }

  /** A pane's port has closed, so what was still in it will never be read. */
  noteClosed(): void {
    this.awaited.number = this.posted = Atomics.load(this.heard, 0);
  }

  private get isAwaiting(): boolean {
    return ((this.awaited.number - Atomics.load(this.heard, 0)) | 0) > 0;
  }
}

/** Shares a few threads among any number of panes. One takes tens of milliseconds to start, so a spare is kept ready. */
export class WorkerPool {
  readonly typedAt = new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT));
  private readonly threads = new Set<PaneThread>();
  private refills = false;
  private refill: NodeJS.Timeout | undefined;

  constructor(private readonly onFault: (error: Error) => void) {
    this.start();
  }

  /** Replaces the spare from now on. */
  keepSpare(): void {
    this.refills = true;
    this.refillSoon();
  }

  /** The thread for one more pane. */
  take(): PaneThread {
    const sound = [...this.threads].filter((thread) => !thread.isStuck);
    const least = (sound.length > 0 ? sound : [...this.threads]).sort((a, b) => a.panes - b.panes).at(0);
    // A busy machine can make all of them seem stuck.
    const isFull = sound.length >= MAX_THREADS || this.threads.size >= 2 * MAX_THREADS;
    const thread = least && ((least.panes === 0 && sound.length > 0) || isFull) ? least : this.start();
    thread.panes++;
    thread.worker.ref();
    this.refillSoon();
    return thread;
  }

  /** A thread ends with its last pane. */
  async release(thread: PaneThread): Promise<void> {
    if (--thread.panes > 0) return;
    this.threads.delete(thread);
    this.refillSoon();
    await thread.worker.terminate();
  }

  /** Ends the spare. */
  async dispose(): Promise<void> {
    this.refills = false;
    clearTimeout(this.refill);
    await Promise.all([...this.threads].map(({ panes, worker }) => panes === 0 && worker.terminate()));
  }

  private refillSoon(): void {
    if (!this.refills) return;
    clearTimeout(this.refill);
    this.refill = setTimeout(() => {
      if (this.threads.size < MAX_THREADS && [...this.threads].every(({ panes }) => panes > 0)) this.start();
    }, REFILL_MS).unref();
  }

  private start(): PaneThread {
    const thread = new PaneThread(this.typedAt, this.onFault);
    this.threads.add(thread);
    void thread.exited.then(() => this.threads.delete(thread));
    thread.worker.unref();
    return thread;
  }
}
