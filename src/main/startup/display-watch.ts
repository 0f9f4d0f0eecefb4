import { spawn } from 'node:child_process';
import type { Log } from '../log.js';

/**
 * When the display cannot be opened, Electron ends with no event, and on the way waits for ever for the programs that
 * have started. It closes our pipes first, which this shell takes as its cue. Returns a function that calls it off.
 */
export function killIfDisplayFails(log: Log): () => void {
  // As the first process of a container, it cannot be killed from inside.
  if (process.pid === 1) return () => undefined;
  // Not $PPID: should we end before the shell has started, that is whoever adopts it, such as the session's manager.
  const watcher = spawn('/bin/sh', ['-c', `read opened || kill -KILL ${process.pid}`], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without it a launch that works is no worse off.
  const note = (error: Error): void => log.error('watching the display', error);
  watcher.on('error', note).stdin?.on('error', note);
  return () => void watcher.stdin?.end('\n');
}
