import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { CommandError } from './errors.js';

const require = createRequire(import.meta.url);

export const PACKAGE_ROOT = dirname(require.resolve('#package'));

/** A network that drops packets must not cost minutes before the other route is tried. */
const PROBE_TIMEOUT_MS = 5000;
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
const RELEASES = 'https://github.com/electron/electron/releases/';

const BINARY_NAMES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

const say = (message: string): void => console.error(`candela: ${message}`);

async function succeeds(program: string, args: string[]): Promise<boolean> {
  // Standard output belongs to the command that needed Electron.
  const child = spawn(program, args, { stdio: ['ignore', 2, 2], timeout: DOWNLOAD_TIMEOUT_MS });
  const [code] = await once(child, 'exit');
  return code === 0;
}

async function canReachDownload(env: NodeJS.ProcessEnv): Promise<boolean> {
  // Only Electron's installer knows how to use these.
  if (env.ELECTRON_MIRROR || env.npm_config_electron_mirror || env.ELECTRON_GET_USE_PROXY) return true;
  return fetch(RELEASES, { method: 'HEAD', signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
    (response) => response.ok,
    () => false,
  );
}

/** The path of an Electron binary, which is fetched on first use. */
export async function findElectron(env = process.env): Promise<string> {
  const name = BINARY_NAMES[process.platform] ?? 'electron';
  if (env.ELECTRON_OVERRIDE_DIST_PATH) {
    const chosen = join(env.ELECTRON_OVERRIDE_DIST_PATH, name);
    if (!existsSync(chosen))
      throw new CommandError(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${chosen}`);
    return chosen;
  }

  const manifest = require.resolve('electron/package.json');
  const downloaded = join(dirname(manifest), 'dist', name);
  const fallbackFolder = join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'candela', 'electron-41.1.0');
  const assembled = join(fallbackFolder, name);
  const present = [downloaded, assembled].find(existsSync);
  if (present) return present;

  say(`downloading Electron ${JSON.parse(readFileSync(manifest, 'utf8')).version}, once`);
  const installer = join(dirname(manifest), 'install.js');
  if ((await canReachDownload(env)) && (await succeeds(process.execPath, [installer]))) return downloaded;

  if (process.platform === 'linux' && process.arch === 'x64') {
    say(`the download is not available; assembling Electron from distribution packages in ${fallbackFolder}`);
    const script = join(PACKAGE_ROOT, 'scripts', 'electron-from-packages');
    if (await succeeds('bash', [script, fallbackFolder])) return assembled;
  }
  throw new CommandError(
    'cannot get Electron. Check the network, set ELECTRON_MIRROR, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds it',
  );
}
