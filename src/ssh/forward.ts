import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { devNull } from 'node:os';
import { socketOption } from './sharing.js';

const ANSWER_MS = 5000;

/** Never the host's own number, which a server of this machine may have or want. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/**
 * Has a shared connection forward a loopback port of this machine to an `address:port` of its host, for as long as it
 * lasts. Says whether it does, which it may have done before.
 */
export function forward(socket: string, port: number, to: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  // The config's own forwards would be asked for too.
  const args = [
    '-F',
    devNull,
    ...socketOption(socket),
    '-O',
    'forward',
    '-L',
    `localhost:${port}:${to}`,
    'host',
  ];
  return new Promise((resolve) => {
    execFile('ssh', args, { env, timeout: ANSWER_MS }, (error) => resolve(!error));
  });
}
