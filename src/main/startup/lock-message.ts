// A message that the running instance cannot read is not acknowledged, and Chromium then kills that instance as hung.
// It reads 32 KiB, with the sender's directory and command line, and Electron 41 loses white space beside a NUL byte.
import type { LaunchRequest } from '../../protocol/control.js';

const MAX_BYTES = 31 * 1024;

export type LockMessage = { launch: string };

/** As one string of single bytes, which V8 serialises with no NUL. The environment goes if it must. Undefined if that is not enough. */
export function packLaunch(request: LaunchRequest, alsoSent: readonly string[]): LockMessage | undefined {
  const room = MAX_BYTES - Buffer.byteLength(alsoSent.join('\0'));
  const launch = [request, { ...request, inheritedEnv: undefined }]
    .map((each) => Buffer.from(JSON.stringify(each)).toString('latin1'))
    .find(({ length }) => length <= room);
  return launch === undefined ? undefined : { launch };
}

export function unpackLaunch({ launch }: LockMessage): unknown {
  return JSON.parse(Buffer.from(launch, 'latin1').toString());
}
