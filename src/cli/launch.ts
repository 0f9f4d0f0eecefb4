import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { LaunchArgsError, parseLaunchArgs } from '../config/launch-args.js';
import { findElectron, PACKAGE_ROOT } from './electron.js';
import { CommandError, UsageError } from './errors.js';

export async function run(args: string[]): Promise<number> {
  try {
    parseLaunchArgs(args, { strict: true });
  } catch (error) {
    throw error instanceof LaunchArgsError ? new UsageError(error.message) : error;
  }
  const env = { ...process.env };
  delete env.ELECTRON_RUN_AS_NODE;
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const app = spawn(await findElectron(), [...switches, PACKAGE_ROOT, '--', ...args], {
    env,
    stdio: 'inherit',
  });
  const [code, signal] = await once(app, 'exit').catch(() => {
    throw new CommandError('cannot start Electron');
  });
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}
