import { app as electron, BrowserWindow } from 'electron';
import { type Route, ROUTES } from '../../platform/gpu/routes.js';
import type { WebGpuVerdict } from '../../protocol/painter.js';
import { declarePageScheme, servePage, TRIAL_URL } from '../windows/page.js';
import { addSwitches } from '../switches.js';

/** The whole life of the process that `runTrial` starts: it draws one unseen frame, and prints how that went. */
export async function holdTrial(route: Route): Promise<void> {
  addSwitches(ROUTES[route]);
  declarePageScheme();
  await electron.whenReady();
  servePage();
  const window = new BrowserWindow({ show: false });
  await window.loadURL(TRIAL_URL);
  const softwareWillDo = electron.commandLine.hasSwitch('accept-software');
  const { works, reason } = (await window.webContents.executeJavaScript(
    `import('./trial.js').then((trial) => trial.run(${softwareWillDo}))`,
  )) as WebGpuVerdict;
  process.stdout.write(`${works ? 'works' : 'fails'}: ${reason}\n`, () => electron.exit(0));
}
