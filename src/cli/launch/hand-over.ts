import { addressOf, socketEntries, socketFolder } from '../../platform/control-socket.js';
import { ControlClient } from '../ctl/client.js';

/** After this, Electron is started, and its own lock decides. */
const PATIENCE_MS = 5000;

/** Asks a running instance for the window, which is much sooner than starting Electron to ask. False if none took it. */
export async function handOver(args: string[], env: NodeJS.ProcessEnv): Promise<boolean> {
  const { platform } = process;
  for (const { path, primary } of socketEntries(platform, socketFolder(platform, env))) {
    if (!primary) continue;
    const client = new ControlClient(undefined, addressOf(platform, path));
    const deadline = setTimeout(() => client.close(), PATIENCE_MS);
    const isTaken = await client.call('launch', { args, cwd: process.cwd(), env }).catch(() => false);
    clearTimeout(deadline);
    client.close();
    if (isTaken) return true;
  }
  return false;
}
