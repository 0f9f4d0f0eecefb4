import { describe, expect, test } from 'vitest';
import { commandsFor } from '../../../src/tmux/reconcile/commands.js';
import { addSplit, addTab, changeTab, moveBeside } from '../../../src/workspace/workspace.js';
import { OUR_EDITS, THEIR_EDITS } from './edits.js';
import { World } from './world.js';

/** One tab, whose panes `left` and `right` are tmux's 0 and 1. */
function split() {
  const world = new World();
  const left = world.newTab({ takesAny: true });
  const right = world.split(left);
  world.settle();
  world.requests.length = 0;
  return { world, left, right };
}
const alike = (...layouts: string[]) => ({ tabs: layouts, windows: layouts });
const commands = (world: World) =>
  world.requests.flatMap((request) => commandsFor(request).flat()).join('\n');

describe('a pane that the user closes', () => {
  test('is killed', () => {
    const { world, right } = split();
    world.release(right, 'end');
    expect(world.settle()).toEqual(alike('0'));
  });

  test('is killed after a drop, and does not come back meanwhile', () => {
    const { world, left, right } = split();
    world.release(right, 'end');
    world.untilSent('kill');
    world.drop();
    while (world.tick()) expect(world.shown).toEqual([left]);
    expect(world.picture).toEqual(alike('0'));
  });

  test('takes no namesake on a later server with it', () => {
    const { world, right } = split();
    world.release(right, 'end');
    world.restartServer();
    world.tmux.run(THEIR_EDITS.newWindow(world.tmux, [0, 99, 0]));
    world.settle();
    expect(world.tmux.panes).toContain(1);
  });

  test.each(['arrives', 'is lost'])('while tmux is making it is killed, if the answer %s', (answer) => {
    const { world, left } = split();
    const third = world.split(left);
    world.untilSent('make');
    world.tick();
    world.release(third, 'end');
    expect(world.tmux.panes).toHaveLength(3);
    if (answer === 'is lost') world.drop();
    expect(world.settle()).toEqual(alike('0|1'));
  });

  test('comes back if tmux refuses to kill it', () => {
    const { world, right } = split();
    world.release(right, 'end');
    world.untilSent('kill');
    world.tick(true);
    expect(world.settle()).toEqual(alike('0|1'));
  });
});

describe('a pane that only leaves the workspace', () => {
  test('runs on in a window of its own, and returns to its split', () => {
    const { world, left } = split();
    const before = world.workspace;
    world.withhold(left);
    expect(world.settle()).toEqual({ tabs: ['1'], windows: ['1', '0'] });
    world.workspace = before;
    expect(world.settle()).toEqual(alike('0|1'));
    expect(commands(world)).toMatch(/break-pane -d[^]*join-pane/);
  });

  test('keeps its window if the whole tab has gone, for a tab with any id', () => {
    const { world, left, right } = split();
    const { layout } = world.tabs[0];
    world.newTab();
    for (const id of [left, right]) world.withhold(id);
    expect(world.settle()).toEqual({ tabs: ['2'], windows: ['0|1', '2'] });
    world.workspace = addTab(world.workspace, { layout }, { window: 1, index: 0 });
    expect(world.settle()).toEqual(alike('0|1', '2'));
    expect(commands(world)).not.toMatch(/break-pane|join-pane/);
  });

  test('is reported when it ends', () => {
    const { world, right } = split();
    world.withhold(right);
    world.settle();
    world.tmux.run({ type: 'kill', panes: [1] });
    world.settle();
    expect(world.gone).toEqual([right]);
  });
});

describe('a pane that is left running', () => {
  function left() {
    const made = split();
    made.world.release(made.right, 'leave');
    made.world.drop();
    expect(made.world.settle()).toEqual({ tabs: ['0'], windows: ['0', '1'] });
    return made;
  }

  test('gets a tab again when all are asked for', () => {
    const { world } = left();
    world.showAll();
    expect(world.settle()).toEqual(alike('0', '1'));
  });

  test('is claimed by a pane that is opened for it, and goes where that is', () => {
    const { world, left: first } = left();
    world.split(first, 'up', { bound: { server: 'first', pane: 1 } });
    expect(world.settle()).toEqual(alike('1/0'));
  });
});

test('a pane that is moved into another tab is joined to its window', () => {
  const { world, right } = split();
  const other = world.newTab();
  world.settle();
  world.workspace = moveBeside(world.workspace, right, other, 'down');
  expect(world.settle()).toEqual(alike('0', '2/1'));
});

test('a pane whose making was never answered is not made twice', () => {
  const { world } = split();
  world.newTab();
  world.untilSent('make');
  world.tick();
  world.drop();
  expect(world.settle()).toEqual(alike('0|1', '2'));
});

test('a split that tmux refuses is tried once more, with room made for it', () => {
  const { world, right } = split();
  world.split(right, 'down');
  world.untilSent('make');
  world.tick(true);
  expect(world.settle()).toEqual(alike('0|(1/2)'));
  expect(commands(world)).toMatch(/tiled[^]*split-window/);
});

test('the holder gives way to the first pane, unless someone splits it first', () => {
  const [plain, used] = [new World(true), new World(true)];
  for (const world of [plain, used]) {
    world.newTab({ takesAny: true });
    world.untilSent('make');
  }
  used.tmux.run(THEIR_EDITS.split(used.tmux, [0, 0, 99]));
  expect(plain.settle()).toEqual(alike('1'));
  expect(used.settle()).toEqual(alike('2', '0|1'));
});

test('only the current window gets a tab until the rest may open', () => {
  const world = new World();
  world.tmux.run(THEIR_EDITS.newWindow(world.tmux, [0, 99, 0]));
  world.mayOpenAll = false;
  expect(world.settle().tabs).toEqual(['1']);
  world.mayOpenAll = true;
  expect(world.settle()).toEqual(alike('0', '1'));
});

test.each([
  ['this machine gets', true, 'theirs 50'],
  ['a host does not get', false, undefined],
])('a session that has died is made again, and %s its names back', (_, isLocal, name) => {
  const { world, left, right } = split();
  world.isLocal = isLocal;
  world.tmux.run(THEIR_EDITS.rename(world.tmux, [0, 50, 0]));
  world.settle();
  world.restartServer();
  expect(world.settle()).toEqual(alike('1|2'));
  expect([world.shown, world.tmux.windows[0].name]).toEqual([[left, right], name]);
});

test('a pane of another kind gets a tab of its own', () => {
  const { world, left } = split();
  world.workspace = addSplit(world.workspace, left, 'down', 7);
  expect(world.settle()).toEqual({ tabs: ['0|1', '-1'], windows: ['0|1'] });
});

test('a window with a floating pane is arranged without a layout, which would tile that', () => {
  const { world } = split();
  world.tmux.windows[0].hasFloating = true;
  OUR_EDITS.swap(world, [0, 0, 1]);
  world.workspace = changeTab(world.workspace, 1, { zoomed: true });
  expect(world.settle()).toEqual(alike('1|0'));
  expect(commands(world)).toMatch(/swap-pane[^]*resize-pane .* -x/);
  expect(commands(world)).not.toContain('select-layout');
});
