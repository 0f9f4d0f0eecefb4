// The entry point of a pane's thread. It waits, as the spare, until it is given a program.
import { parentPort, type MessagePort } from 'node:worker_threads';
import { recordFaultsWith } from '../../platform/faults.js';
import type { Envelope } from '../../protocol/channel.js';
import { dropInheritedPriority } from '../../pty/unix/priority.js';
import type { StartMessage } from './messages.js';
import { WorkerSession } from './session.js';

const port = parentPort as MessagePort;
dropInheritedPriority();

port.once('message', (start: StartMessage) => {
  const session = new WorkerSession(start, (envelope) => port.postMessage(envelope));
  process.on('uncaughtException', (error) => session.contain(error));
  recordFaultsWith((_, error) => session.owner.send('fault', error));
  port.on('message', (envelope: Envelope) => void session.owner.receive(envelope));
});
