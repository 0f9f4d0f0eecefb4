import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { reportFault } from './faults.js';

/** Starts a bundle that package.json names, so that it is found from both src and dist. Undefined if it cannot be. */
export function startHelperThread(name: `#${string}-thread`, workerData?: unknown): Worker | undefined {
  try {
    // The host's loaders and debugger flags are not for the bundle.
    const thread = new Worker(createRequire(import.meta.url).resolve(name), { execArgv: [], workerData });
    return thread.on('error', (error) => reportFault(name, error));
  } catch (error) {
    return void reportFault(name, error);
  }
}
