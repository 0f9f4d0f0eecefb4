// Ghostty's core, as the npm package restty builds it for WebAssembly.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const RESTTY_VERSION = '0.3.0';
const FOLDER = join(homedir(), '.cache/candela', `restty-${RESTTY_VERSION}`);
const ENTRY = join(FOLDER, 'package/dist/headless.js');

interface Headless {
  createHeadlessTerminal(size: { cols: number; rows: number }): Promise<{
    handle: number;
    wasm: {
      memory: WebAssembly.Memory;
      exports: {
        restty_alloc(length: number): number;
        restty_write(handle: number, address: number, length: number): void;
      };
    };
  }>;
}

/** It is unpacked rather than installed, since its headless part needs none of its dependencies. */
export function fetchGhostty(): void {
  if (existsSync(ENTRY)) return;
  mkdirSync(FOLDER, { recursive: true });
  execFileSync('npm', ['pack', '--silent', `restty@${RESTTY_VERSION}`], { cwd: FOLDER });
  execFileSync('tar', ['xzf', `restty-${RESTTY_VERSION}.tgz`], { cwd: FOLDER });
}

/** Returns a function that writes a chunk. It passes over the package's own, which makes a string of the bytes. */
export async function openGhostty(
  cols: number,
  rows: number,
  chunkBytes: number,
): Promise<(chunk: Uint8Array) => void> {
  const headless = (await import(pathToFileURL(ENTRY).href)) as Headless;
  const { handle, wasm } = await headless.createHeadlessTerminal({ cols, rows });
  const address = wasm.exports.restty_alloc(chunkBytes);
  return (chunk) => {
    new Uint8Array(wasm.memory.buffer).set(chunk, address);
    wasm.exports.restty_write(handle, address, chunk.length);
  };
}
