import { render } from 'preact';
import type { ViewSettings } from '../config/view-settings.js';
import { Channel, messageOf } from '../protocol/channel.js';
import type { Bridge, MainCalls, WindowState } from '../protocol/window.js';
import { Shell } from './ui/shell.js';
import { logFaults } from './faults.js';
import { FEATURES } from './features.js';
import { WindowUi } from './ui/window-ui.js';

const bridge = (window as unknown as { candela: Bridge }).candela;
const early: [name: string, args: unknown[]][] = [];
let ui: WindowUi | undefined;

const main = new Channel<MainCalls>(
  bridge.post,
  (name, args, signal) =>
    ui ? ui.receive(name, signal ? [...args, signal] : args) : void early.push([name, args]),
  reportError,
);

logFaults(main);

async function start(): Promise<void> {
  bridge.listen((envelope) => void main.receive(envelope));
  await main.call('connect');
  const latest = (name: string): unknown => early.findLast(([each]) => each === name)?.[1][0];
  ui = new WindowUi(main, latest('settings') as ViewSettings, latest('state') as WindowState);
  for (const feature of FEATURES) feature(ui);
  render(<Shell ui={ui} />, document.body);
  for (const [name, args] of early.splice(0)) if (name !== 'settings') ui.receive(name, args);
  await ui.screen.start();
}

start().catch((error: unknown) => main.send('reportFailure', messageOf(error)));
