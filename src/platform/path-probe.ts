import { stat } from 'node:fs/promises';
import { sep } from 'node:path';
import { getEnvironmentData, setEnvironmentData, Worker } from 'node:worker_threads';
import { sendSignal } from './send-signal.js';

/** `unanswered` is a file system that took too long, such as a network mount that has hung. */
export type PathKind = 'file' | 'directory' | 'other' | 'missing' | 'unanswered';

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

const THREAD_CODE = `
const { parentPort } = process.getBuiltinModule('node:worker_threads');
const { statSync } = process.getBuiltinModule('node:fs');
parentPort.on('message', (path) => {
  try {
    const found = statSync(path);
    parentPort.postMessage(found.isFile() ? 'file' : found.isDirectory() ? 'directory' : 'other');
  } catch {
    parentPort.postMessage('missing');
  }
});`;

export function threadLane(): Lane {
  const thread = new Worker(THREAD_CODE, { eval: true, execArgv: [] });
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
  kindOf: (path) =>
    stat(path).then(
      (found) => (found.isFile() ? 'file' : found.isDirectory() ? 'directory' : 'other'),
      () => 'missing',
    ),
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
    return (this.last = this.last.then(() => this.look(path)).catch(() => 'unanswered' as const));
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
    const kind = await new Promise<PathKind>((resolve) => {
      // If it was this thread that was busy, the answer is waiting and comes first.
      const timer = setTimeout(() => setImmediate(resolve, 'unanswered'), DEADLINE_MS);
      void call.then(resolve).then(() => clearTimeout(timer));
    });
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
