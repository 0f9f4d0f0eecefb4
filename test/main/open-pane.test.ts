import { EventEmitter, once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { defaultConfig } from '../../src/config/schema.js';
import { viewSettings } from '../../src/config/view-settings.js';
import { openPane } from '../../src/main/open-pane.js';
import { PaneFactory } from '../../src/pane/handle.js';
import { EMPTY_WORKSPACE } from '../../src/workspace/workspace.js';
import { testSource } from '../support/source.js';
import { bytesOf, sizeOf } from '../support/terminal.js';

test('a pane of another source has the size of its place, and its events reach the app', async () => {
  const config = defaultConfig();
  const app = Object.assign(new EventEmitter(), {
    workspace: EMPTY_WORKSPACE,
    loaded: { config },
    settings: viewSettings(config, true, 'linux'),
    panes: new Map(),
    factory: new PaneFactory(),
    presenter: { sizesIn: () => new Map([[1, sizeOf(30, 4)]]) },
    newPaneId: () => 1,
    add: ([pane]) => pane.terminal.onEvent((event) => app.emit('pane-event', pane, event)),
  });
  onTestFinished(() => app.factory.dispose());
  const { child, post } = testSource();
  const pane = openPane(app, { title: 'remote', source: () => child }, {});
  post({ type: 'output', bytes: bytesOf('hello\x07') });
  await once(app, 'pane-event');
  expect(pane.state.title).toBe('remote');
  expect(await pane.terminal!.call('screenText', { history: false })).toMatch(/^size: 30x4 .*\nhello/);
});
