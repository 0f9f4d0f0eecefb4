import { stat } from 'node:fs/promises';
import { sep } from 'node:path';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { within } from './deadline.js';
import { reportFault } from './faults.js';
import { startHelperThread } from './helper-thread.js';
import { kindOfFound, type PathKind } from './path-kind.js';
import { sendSignal } from './send-signal.js';

export type { PathKind };

/** Somewhere to make a call that may never return. */
export interface Lane {
  /** The deadline counts from here. */
  ready?: Promise<unknown>;
  kindOf(path: string): Promise<PathKind>;
  close?(): void;
}

const DEADLINE_MS = 800;
const IDLE_MS = 10_000;

/** Shared with every thread that starts from now on. */
const hungInProcess = (getEnvironmentData('hungCalls') ??
  new Int32Array(new SharedArrayBuffer(4))) as Int32Array;
setEnvironmentData('hungCalls', hungInProcess);

/** Every way to exit waits for all threads, so one that is stuck in the kernel leaves only this. */
export function dieIfCallsHang(): void {
  if (Atomics.load(hungInProcess, 0) > 0) sendSignal(process.pid, 'SIGKILL');
}

export function threadLane(): Lane {
  const thread = startHelperThread('#path-probe-thread');
  if (!thread) return { kindOf: async () => 'unanswered' };
  let answer: (kind: PathKind) => void;
  const kindOf = (path: string): Promise<PathKind> =>
    new Promise((resolve) => {
      answer = resolve;
      if (thread.threadId < 0) return resolve('unanswered');
      thread.ref();
      thread.postMessage(path);
    });
  thread.on('message', (kind: PathKind) => (thread.unref(), answer(kind)));
  thread.on('error', () => answer('unanswered'));
  return { ready: kindOf(''), kindOf, close: () => void thread.terminate() };
}

/** It starts no thread, but libuv's pool has only four for the whole process. Never let two calls hang there. */
export const POOL_LANE: Lane = {
  kindOf: (path) => stat(path).then(kindOfFound, () => 'missing'),
};

/**
 * Looks at paths that a program chose, one at a time and with a deadline. A call that hangs keeps its lane,
 * and until it returns nothing at or below its path is tried.
 */
export class PathProbe {
  private readonly hung = new Set<string>();
  private lane: Lane | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private idle: NodeJS.Timeout | undefined;

  constructor(
    /** With this many calls hung, no more are made. */
    private readonly mostHung: number,
    private readonly openLane: (hung: number) => Lane = threadLane,
  ) {}

  /** Never rejects. */
  kindOf(path: string): Promise<PathKind> {
    const failed = (error: unknown): PathKind => (reportFault('looking at a path', error), 'unanswered');
    return (this.last = this.last.then(() => this.look(path)).catch(failed));
  }

  private async look(path: string): Promise<PathKind> {
    const { hung } = this;
    if (hung.size >= this.mostHung || [...hung].some((each) => (path + sep).startsWith(each + sep)))
      return 'unanswered';
    clearTimeout(this.idle);
    const lane = this.lane ?? this.openLane(hung.size);
    this.lane = undefined;
    await lane.ready;
    const call = lane.kindOf(path);
    const kind = (await within(DEADLINE_MS, call)) ?? 'unanswered';
    if (kind === 'unanswered') {
      hung.add(path);
      Atomics.add(hungInProcess, 0, 1);
      void call.then(() => {
        hung.delete(path);
        Atomics.sub(hungInProcess, 0, 1);
        lane.close?.();
      });
    } else {
      this.lane = lane;
      this.idle = setTimeout(() => (lane.close?.(), (this.lane = undefined)), IDLE_MS).unref();
    }
    return kind;
  }
}
