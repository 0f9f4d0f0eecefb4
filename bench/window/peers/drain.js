// No terminal at all: it reads a PTY as fast as it can, and answers only the status query that ends a write.
import { readSync, writeSync } from 'node:fs';
import pty from 'node-pty';

const QUERY = '\x1b[5n';
const { program, cols, rows } = JSON.parse(process.argv.at(-1));
const child = pty.spawn(program[0], program.slice(1), { cols, rows });
// A read that blocks costs less than a turn of the event loop.
child._socket._handle.setBlocking(true);

const buffer = Buffer.alloc(65_536);
for (let tail = ''; ;) {
  const length = readSync(child.fd, buffer);
  tail = (tail + buffer.toString('latin1', Math.max(0, length - QUERY.length), length)).slice(-QUERY.length);
  if (tail === QUERY) writeSync(child.fd, '\x1b[0n');
}
