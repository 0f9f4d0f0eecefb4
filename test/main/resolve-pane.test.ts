import { describe, expect, test } from 'vitest';
import { resolvePane } from '../../src/main/policy/resolve-pane.js';
import { savedPlace, toSaved } from '../../src/main/restore/format.js';

const host = { destination: 'box', options: [] };
const LOCAL = { kind: 'local' };
const BOX = { kind: 'ssh', host };
const MAIN = { kind: 'tmux', name: 'main', server: '1-1', session: 0 };
const FAR = { ...MAIN, host };

const PROFILES = {
  fish: { program: 'fish', cwd: '/fish' },
  web: { host: 'box', cwd: '~/site', program: 'top' },
  work: { host: 'box', tmux: 'main' },
  control: { program: 'tmux', args: ['-CC', 'attach'] },
};

const resolve = (wish, around, shell = {}) =>
  resolvePane(wish, { opensAs: 'tab', ...around }, { shell, find: (name) => PROFILES[name] });
const splitOf = (origin) => ({ opensAs: 'split', origin, neighbour: origin.place, inheritedCwd: '/here' });

describe('a split', () => {
  test("keeps its pane's profile and directory, where a tab keeps only the directory", () => {
    const origin = { place: LOCAL, profile: 'fish' };
    expect(resolve({}, splitOf(origin))).toEqual({ place: LOCAL, profile: 'fish', cwd: '/here' });
    expect(resolve({}, { origin, inheritedCwd: '/here' })).toEqual({ place: LOCAL, cwd: '/here' });
  });

  test.each([{ tmux: 'main' }, { host: 'box' }])('of a local pane stays local under [shell] %j', (shell) => {
    expect(resolve({}, splitOf({ place: LOCAL }), shell).place).toEqual(LOCAL);
  });

  test("on a host is a shell in the same directory, whatever the profile's first pane ran", () => {
    const origin = resolve({ profile: 'web' });
    expect(origin).toEqual({ place: BOX, profile: 'web', cwd: '~/site', command: ['top'] });
    expect(resolve({}, splitOf({ ...origin, cwd: '/srv' }))).toEqual({
      place: BOX,
      profile: 'web',
      cwd: '/srv',
    });
  });

  test("in tmux is another pane of the session, unless it is a script's command and tmux is far", () => {
    expect(resolve({}, splitOf({ place: { ...FAR, pane: 3 } })).place).toEqual(FAR);
    expect(resolve({ command: ['ls'] }, splitOf({ place: MAIN })).place).toEqual(MAIN);
    expect(resolve({ command: ['ls'] }, splitOf({ place: FAR })).place).toEqual(LOCAL);
  });
});

test.each([BOX, FAR])('a tab follows its pane to %j, and a window or a named directory does not', (place) => {
  const origin = { place };
  expect(resolve({}, { origin }).place).toEqual(place);
  expect(resolve({}, { origin, opensAs: 'window' }).place).toEqual(LOCAL);
  expect(resolve({ cwd: '/tmp' }, { origin }).place).toEqual(LOCAL);
  expect(resolve({ place: 'here' }, { origin }).place).toEqual(LOCAL);
});

test('tmux under [shell] takes every local shell, but no command and no client of its own', () => {
  const placeOf = (wish) => resolve(wish, {}, { tmux: 'main' }).place;
  for (const wish of [{}, { place: 'here' }, { profile: 'fish' }])
    expect(placeOf(wish)).toEqual({ kind: 'tmux', name: 'main' });
  for (const wish of [{ command: ['ls'] }, { profile: 'control' }]) expect(placeOf(wish)).toEqual(LOCAL);
});

test("the directory is the wish's, the named profile's, the inherited one, the config's or the caller's", () => {
  const around = { inheritedCwd: '/inherited', callerCwd: '/caller' };
  const shell = { cwd: '/config' };
  expect([
    resolve({ cwd: '/wish', profile: 'fish' }, around, shell).cwd,
    resolve({ profile: 'fish' }, around, shell).cwd,
    resolve({}, around, shell).cwd,
    resolve({}, { callerCwd: '/caller' }, shell).cwd,
    resolve({}, { callerCwd: '/caller' }, { host: 'box', cwd: '/far' }).cwd,
    resolve({}, { callerCwd: '/caller' }).cwd,
  ]).toEqual(['/wish', '/fish', '/inherited', '/config', '/far', '/caller']);
});

test.each([LOCAL, BOX, MAIN, { ...FAR, pane: 2 }])(
  'a description of %j opens and is saved as it is',
  (place) => {
    const spec = { place, cwd: '/srv' };
    for (const shell of [{}, { tmux: 'other' }, { host: 'elsewhere' }])
      expect(resolve(JSON.parse(JSON.stringify(spec)), { origin: { place: BOX } }, shell)).toEqual(spec);
    expect(savedPlace(toSaved(spec)) ?? LOCAL).toEqual(place);
  },
);
