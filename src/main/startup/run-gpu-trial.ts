import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { app as electron } from 'electron';
import { sendSignal } from '../../platform/send-signal.js';
import type { Route } from '../../platform/gpu/routes.js';
import type { WebGpuVerdict } from '../../protocol/painter.js';
import { type PrivateFiles, removeFolder } from '../private-files.js';
import { currentDisplay } from '../switches.js';

const PATIENCE_MS = 20_000;

/** Tries a route in an Electron of its own, where a driver that hangs or crashes harms no window. */
export async function runTrial(
  route: Route,
  softwareWillDo: boolean,
  userSwitches: readonly string[],
  files: PrivateFiles,
  abort: AbortSignal,
): Promise<WebGpuVerdict> {
  const folder = await files.newFolder();
  const args = [
    ...userSwitches.filter((word) => !word.startsWith('--remote-debugging')),
    ...(electron.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
    `--ozone-platform=${currentDisplay()}`,
    `--user-data-dir=${folder}`,
    `--find-webgpu=${route}`,
    ...(softwareWillDo ? ['--accept-software'] : []),
    ...(electron.isPackaged ? [] : [electron.getAppPath()]),
  ];
  // It leads a group, so that its GPU process can be killed with it.
  const trial = spawn(process.execPath, args, { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const kill = (): void => void (trial.pid && sendSignal(-trial.pid, 'SIGKILL'));
  const timer = setTimeout(kill, PATIENCE_MS);
  abort.addEventListener('abort', kill);
  if (abort.aborted) kill();
  try {
    const [output] = await Promise.all([text(trial.stdout), once(trial, 'exit').then(kill)]);
    const [, word, reason] = /^(works|fails): (.*)$/m.exec(output) ?? [];
    return { works: word === 'works', reason: reason ?? 'Chromium hung or crashed' };
  } finally {
    clearTimeout(timer);
    abort.removeEventListener('abort', kill);
    await removeFolder(folder);
  }
}
