// The Linux package's launcher leaves notice of a launch that has no arguments, in the folder of the control sockets.
// That only lets the window open sooner: the command then asks as usual, under the same id, and is given the outcome.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { socketFolder } from './control-socket.js';
import { LAUNCH_ID } from './instance.js';
import { environmentInRecord } from './launch-environment.js';

const SUFFIX = '.launch';

export function launchIdIn(fileName: string): string | undefined {
  const id = fileName.slice(0, -SUFFIX.length);
  return fileName.endsWith(SUFFIX) && LAUNCH_ID.test(id) ? id : undefined;
}

/** Undefined until all of it has been written. */
export function parseNotice(text: string): { env: NodeJS.ProcessEnv; cwd: string } | undefined {
  const [, record, folder, cwd] = /^([^\0]+)\0([^\0]+)\0([^\0]+)\n\0$/.exec(text) ?? [];
  return cwd ? { env: environmentInRecord(record, folder), cwd } : undefined;
}

/** Removes the notice of this process's launch, and returns its id if there was one. */
export function withdrawNotice(): string | undefined {
  const { env, platform } = process;
  const name = `${env.CANDELA_LAUNCH_ID ?? ''}${SUFFIX}`;
  const id = launchIdIn(name);
  if (id) rmSync(join(socketFolder(platform, env), name), { force: true });
  return id;
}
