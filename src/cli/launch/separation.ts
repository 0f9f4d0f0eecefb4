// The app must outlive the terminal that it was started from.
import type { SpawnOptions } from 'node:child_process';
import { readlinkSync } from 'node:fs';

/**
 * An AppImage stays mounted while someone holds a pipe that its runtime left open here. Node passes on only the
 * descriptors that it is told to, and the first of its own, which come after that pipe, is an event queue.
 */
export function inheritedDescriptors(): number[] {
  const found: number[] = [];
  for (let fd = 3; !readlinkSync(`/proc/self/fd/${fd}`).startsWith('anon_inode:'); fd++) found.push(fd);
  return found;
}

/** Gives the app a session of its own, or on Windows no console, so that no hang-up reaches it. It can still print. */
export function apartFromTerminal(platform: string, env: NodeJS.ProcessEnv, kept: number[]): SpawnOptions {
  if (platform !== 'win32') return { detached: true, env, stdio: ['ignore', 'inherit', 'inherit', ...kept] };
  // Electron would join its parent's console, and closing a console ends all that have. Only those can write to it.
  return {
    detached: true,
    env: { ...env, ELECTRON_NO_ATTACH_CONSOLE: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
  };
}
