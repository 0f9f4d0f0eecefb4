// What node-pty leaves undone on Windows when it uses its own ConPTY. On Unix there is no agent, and nothing to do.
import type { Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';

/** The private parts of node-pty's WindowsPtyAgent. */
export interface ConptyAgent {
  inSocket: Writable;
  exitCode: number | undefined;
  _conoutSocketWorker: { dispose(): void };
}

const POLL_MS = 5;
const POLLS = 200;

/** A write that races the program's exit fails, and node-pty does not listen for that. */
export function ignoreWriteErrors(agent: ConptyAgent): void {
  agent.inSocket.on('error', () => undefined);
}

/** Frees a console whose output has ended, and gives its program's status. */
export async function finishConsole(agent: ConptyAgent): Promise<number | undefined> {
  // Otherwise each pane leaves a pipe and a thread behind, and the thread keeps the process alive.
  agent.inSocket.destroy();
  agent._conoutSocketWorker.dispose();
  // The status comes from another thread, and can arrive after the output has ended.
  for (let left = POLLS; agent.exitCode === undefined && left > 0; left--) await delay(POLL_MS);
  return agent.exitCode;
}
