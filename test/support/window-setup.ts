import { dirname } from 'node:path';
import { CommandError } from '../../src/cli/errors.js';
import { findElectron } from '../../src/cli/launch/electron.js';

/** Sets CANDELA_ELECTRON to the Electron binary. */
export default async function prepareWindowTests() {
  process.env.CANDELA_ELECTRON = await findElectron().catch((error: unknown) => {
    if (!(error instanceof CommandError)) throw error;
    console.error(`candela: ${error.message}`);
    process.exit(1);
  });
  if (process.platform === 'linux')
    process.env.ELECTRON_OVERRIDE_DIST_PATH = dirname(process.env.CANDELA_ELECTRON);
}
