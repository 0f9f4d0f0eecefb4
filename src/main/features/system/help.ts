import { mkdir, writeFile } from 'node:fs/promises';
import { release } from 'node:os';
import { join } from 'node:path';
import manifest from '../../../../package.json' with { type: 'json' };
import { stateDirectory } from '../../../platform/state-directory.js';
import type { App } from '../../app.js';
import { writeClipboard } from '../../clipboard.js';

/** About, and the hint of a first launch. */
export function help(app: App): void {
  const { platform, arch, env, versions } = process;
  const folder = stateDirectory(platform, env);

  app.actions.handle({
    async about({ window }) {
      const title = `Candela ${manifest.version}`;
      const detail = [
        `Electron  ${versions.electron}`,
        `System    ${platform} ${arch} ${release()}`,
        `Config    ${app.loaded.path}`,
        `State     ${folder}`,
      ].join('\n');
      const message = `${manifest.description}. ${manifest.license} licence.`;
      if (await window.confirm({ title, message, detail, accept: 'Copy' }))
        await writeClipboard('clipboard', `${title}\n${detail}`);
    },
  });

  if (!app.primary) return;
  app.once('window-connected', (window) => {
    // Only the first launch can make this file.
    mkdir(folder, { recursive: true, mode: 0o700 })
      .then(() => writeFile(join(folder, 'hint-shown'), '', { flag: 'wx' }))
      .then(
        () => window.send('showHint'),
        (error: NodeJS.ErrnoException) => error.code === 'EEXIST' || app.log.error('noting the hint', error),
      );
  });
}
