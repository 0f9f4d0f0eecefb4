// Packages the built app for this system, into release/. With --dir it makes no installers.
import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { build, type Configuration } from 'electron-builder';
import { findElectron } from '../../src/cli/electron.js';

const EXTRAS = 'release/extras';

function writeExtras(files: Record<string, string>): void {
  rmSync(EXTRAS, { recursive: true, force: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(EXTRAS, name)), { recursive: true });
    writeFileSync(join(EXTRAS, name), text);
  }
}

/** The Electron that runs the checkout, so that a package needs no download of its own. */
async function localElectron(): Promise<Configuration> {
  const electronDist = dirname((await findElectron()).replace(/(?<=Electron\.app)\/.*/, ''));
  return { electronDist, electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim() };
}

/** The launcher takes the binary's name, which the desktop entry, the deb's link and the AppImage all start. */
function addLinuxLauncher(folder: string): void {
  renameSync(join(folder, 'candela'), join(folder, 'candela-app'));
  copyFileSync('packaging/linux/candela', join(folder, 'candela'));
  mkdirSync(join(folder, 'resources', 'bin'));
  symlinkSync('../../candela', join(folder, 'resources', 'bin', 'candela'));
}

writeExtras({ 'LICENSE.txt': readFileSync('LICENSE', 'utf8') });

let unpacked = '';
const config: Configuration = {
  ...(await localElectron()),
  // Nothing is to be rebuilt or collected from node_modules.
  beforeBuild: async () => false,
  afterPack: ({ appOutDir, packager }) => {
    unpacked = appOutDir;
    rmSync(join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true });
  },
};
const dir = process.argv.includes('--dir');
if (process.platform === 'linux') {
  // The fuses are set after the last hook, so the launcher goes in between two builds.
  await build({ config, dir: true });
  addLinuxLauncher(unpacked);
  if (!dir) await build({ config, prepackaged: unpacked });
} else {
  await build({ config, dir });
}
