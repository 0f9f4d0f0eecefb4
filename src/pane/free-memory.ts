import { MessageChannel, type MessagePort } from 'node:worker_threads';

let closedPort: MessagePort | undefined;

/** What is transferred to a closed port is dropped on the spot. */
export function free(buffer: ArrayBufferLike): void {
  if (!closedPort) (closedPort = new MessageChannel().port1).close();
  if (buffer instanceof ArrayBuffer && buffer.byteLength > 0) closedPort.postMessage(null, [buffer]);
}
