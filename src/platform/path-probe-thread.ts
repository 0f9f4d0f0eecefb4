// The entry point of a thread that looks at paths, and so may hang.
import { statSync } from 'node:fs';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { kindOfFound, type PathKind } from './path-kind.js';

function kindOf(path: string): PathKind {
  try {
    return kindOfFound(statSync(path));
  } catch {
    // A program may name anything, and what cannot be reached is as good as missing.
    return 'missing';
  }
}

const port = parentPort as MessagePort;
port.on('message', (path: string) => port.postMessage(kindOf(path)));
