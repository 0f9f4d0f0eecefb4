import { spawn } from 'node:child_process';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ControlProtocol, textOf } from '../../../src/tmux/protocol.js';
import { commandsFor, landingIn } from '../../../src/tmux/reconcile/commands.js';
import type { Request } from '../../../src/tmux/reconcile/types.js';
import { HOLDER, parseState, type SessionState, STATE_COMMANDS } from '../../../src/tmux/state.js';
import { Tmux } from '../../support/tmux.js';
import { choices, namesOf, THEIR_EDITS } from './edits.js';
import { ModelTmux, paneIds, splitsOf } from './model.js';
import { sketch } from './world.js';

const tmux = new Tmux();
let protocol: ControlProtocol;
const state = () => protocol.request(STATE_COMMANDS, parseState);

beforeAll(async () => {
  await tmux.run('new-session', '-d', '-x', '2000', '-y', '2000', '-n', HOLDER.name, ...HOLDER.command);
  const client = spawn('tmux', ['-C', 'attach'], { env: { ...process.env, ...tmux.env, TMUX: undefined } });
  const ignore = () => undefined;
  protocol = new ControlProtocol(
    {
      write: (text) => client.stdin.write(text, 'latin1'),
      output: ignore,
      notification: ignore,
      ended: ignore,
    },
    'token',
    false,
  );
  client.stdout.on('data', (bytes: Buffer) => protocol.receive(bytes));
});
afterAll(() => tmux.close());

async function run(request: Request) {
  const lines = commandsFor(request, '-- cat -u').filter((line) => line.length > 0);
  const printed = lines.map((line) => protocol.request(line, (replies) => textOf(replies.at(-1)?.[0])));
  return Promise.all(printed).then(
    ([first]) => ({ isRefused: false, pane: landingIn(request, first)?.pane }),
    () => ({ isRefused: true, pane: undefined }),
  );
}

test('the holder is ours only while nobody has touched it', async () => {
  const holders = async () => (await state()).windows.map(({ isHolder }) => isHolder);
  await tmux.run('new-window', '-n', HOLDER.name, 'cat');
  for (const change of [
    ['split-window', 'cat'],
    ['respawn-pane', '-k', 'cat'],
    ['rename-window', 'mine'],
  ])
    await tmux.run('new-window', '-n', HOLDER.name, ...HOLDER.command, ';', ...change);
  expect(await holders()).toEqual([true, false, false, false, false]);
  await tmux.run('kill-window', '-t', ':^');
});

test('the model does what tmux does', async () => {
  const edits = fc.sample(fc.tuple(namesOf(THEIR_EDITS), choices), {
    seed: 28,
    numRuns: 250,
    unbiased: true,
  });
  let newestPane = 0;
  for (const [name, choice] of edits) {
    const before = await state();
    newestPane = Math.max(newestPane, before.newestPane);
    const model = new ModelTmux({ ...before, newestPane });
    const request = THEIR_EDITS[name](model, choice);
    const { isRefused, landing } = model.run(request);
    expect(await run(request), name).toEqual({ isRefused, pane: landing?.pane });
    // Where tmux's choice depends on its version, or on what was chosen before, the reconciler relies on none.
    const describe = ({ windows, activeWindow }: SessionState) => ({
      current:
        ['kill', 'join', 'break', 'withhold', 'reorder'].includes(name) ||
        windows.findIndex(({ id }) => id === activeWindow),
      windows: windows.map((window) => ({
        layout: sketch(splitsOf(window)),
        name: window.name,
        zoomed: window.zoomed,
        marks: window.panes.map(({ id, mark }) => `${id} ${mark}`).sort(),
        active: ['kill', 'join', 'break', 'withhold'].includes(name)
          ? paneIds(window).includes(window.activePane)
          : window.activePane,
      })),
    });
    expect(describe(await state()), JSON.stringify(request)).toEqual(describe(model.state));
  }
});
