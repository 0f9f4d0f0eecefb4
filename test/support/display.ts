import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { sendSignal } from '../../src/platform/send-signal.js';

/** A display of their own keeps the tests' keys and clicks off the developer's desktop. */
export async function startDisplay() {
  const server = spawn(
    'Xvfb',
    ['-displayfd', '3', '-screen', '0', '1920x1200x24', '-noreset', '-nolisten', 'tcp'],
    {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    },
  );
  const exited = once(server, 'exit');
  const [number] = await Promise.race([once(server.stdio[3] as Readable, 'data'), exited]);
  if (!Buffer.isBuffer(number)) throw new Error(`Xvfb did not start (exit status ${number}).`);
  process.env.DISPLAY = `:${number.toString().trim()}`;
  delete process.env.WAYLAND_DISPLAY;
  delete process.env.XDG_SESSION_TYPE;
  return async () => {
    sendSignal(server);
    await exited;
  };
}
