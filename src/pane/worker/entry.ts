// The entry point of a thread that serves panes. Each comes with a port of its own.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { recordFaultsWith, reportFault } from '../../platform/faults.js';
import type { Envelope } from '../../protocol/channel.js';
import { dropInheritedPriority } from '../../pty/unix/priority.js';
import type { StartMessage, WorkerData } from './messages.js';
import { collectGarbage } from './release-memory.js';
import { WorkerSession } from './session.js';

const thread = parentPort as MessagePort;
const { heard } = workerData as WorkerData;
let sessions = 0;

dropInheritedPriority();
recordFaultsWith((_, error) => thread.postMessage(error));
process.on('uncaughtException', (error) => reportFault('pane', error));

thread.on('message', (start: StartMessage) => {
  const { port } = start;
  heard[0]++;
  sessions++;
  // With its last pane the thread ends, which frees more.
  port.once('close', () => --sessions > 0 && setImmediate(collectGarbage));
  try {
    const session = new WorkerSession(start);
    port.on('message', (envelope: Envelope) => {
      heard[0]++;
      void session.owner.receive(envelope);
    });
  } catch (error) {
    reportFault('pane', error);
    port.close();
  }
});
