import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { CommandError } from '../errors.js';

const require = createRequire(import.meta.url);

export const PACKAGE_ROOT = dirname(require.resolve('#package'));
/** Whether this is the command line of a packaged app, which its own Electron runs. */
export const IS_PACKAGED = PACKAGE_ROOT.endsWith('.asar');

const PROBE_TIMEOUT_MS = 5000;
/** Long enough to unpack a cached download. A network that drops packets costs no more than this and the probe. */
const OFFLINE_TIMEOUT_MS = 15_000;
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

const BINARY_NAMES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

const say = (message: string): void => console.error(`candela: ${message}`);

async function canReachDownload(version: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  // Only Electron's installer knows how to use these.
  if (env.ELECTRON_MIRROR || env.npm_config_electron_mirror || env.ELECTRON_GET_USE_PROXY) return true;
  const url = `https://github.com/electron/electron/releases/download/v${version}/SHASUMS256.txt`;
  return fetch(url, { method: 'HEAD', signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
    (response) => response.ok,
    () => false,
  );
}

/** Runs Electron's own installer. */
async function download(folder: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const { version } = require(join(folder, 'package.json')) as { version: string };
  // The installer asks for Node 22.12, but all that it needs of that is to require ES modules.
  if (!process.features.require_module) {
    say(
      `Electron's installer cannot run on Node ${process.versions.node}: it needs 20.19, or 22.12 or later`,
    );
    return false;
  }
  say(`downloading Electron ${version}, once`);
  const timeout = (await canReachDownload(version, env)) ? DOWNLOAD_TIMEOUT_MS : OFFLINE_TIMEOUT_MS;
  const { status, stderr, error } = spawnSync(process.execPath, [join(folder, 'install.js')], {
    env,
    timeout,
    encoding: 'utf8',
  });
  if (status !== 0)
    say(`the download failed (${error?.message ?? /^\w*Error.*/m.exec(stderr)?.[0] ?? stderr.trim()})`);
  return status === 0;
}

function assemble(folder: string): boolean {
  say(`assembling Electron from distribution packages in ${folder}`);
  const script = join(PACKAGE_ROOT, 'scripts', 'electron-from-packages');
  return (
    spawnSync('bash', [script, folder], {
      stdio: ['ignore', 'ignore', 'inherit'],
      timeout: DOWNLOAD_TIMEOUT_MS,
    }).status === 0
  );
}

/** The path of an Electron binary, which is fetched on first use. */
export async function findElectron(env = process.env): Promise<string> {
  // On Windows the command line runs in a copy that has a console, which a window must not hold on to.
  if (IS_PACKAGED) return process.execPath.replace(/candela-console\.exe$/i, 'Candela.exe');
  const name = BINARY_NAMES[process.platform] ?? 'electron';
  if (env.ELECTRON_OVERRIDE_DIST_PATH) {
    const chosen = join(env.ELECTRON_OVERRIDE_DIST_PATH, name);
    if (!existsSync(chosen))
      throw new CommandError(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${chosen}`);
    return chosen;
  }

  const installed = dirname(require.resolve('electron/package.json'));
  const downloaded = join(installed, 'dist', name);
  const cached = join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'candela', 'electron-41.1.0');
  const assembled = join(cached, name);
  // The installer writes path.txt last, so an interrupted one is not taken for finished.
  if (existsSync(join(installed, 'path.txt')) && existsSync(downloaded)) return downloaded;
  if (existsSync(assembled)) return assembled;

  if (await download(installed, env)) return downloaded;
  if (process.platform === 'linux' && process.arch === 'x64' && assemble(cached)) return assembled;
  throw new CommandError(
    'cannot get Electron. Check the network, set ELECTRON_MIRROR, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds it',
  );
}
