import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fromStamp } from '../../../src/grid/storage/stamp.js';
import { BOLD, INDEXED_COLOR, RGB_COLOR, UNDERLINE_CURLY } from '../../../src/grid/storage/style.js';
import { isPlainShell, nearestDirectory } from '../../../src/main/restore/fitting.js';
import { boundsWithin } from '../../../src/main/windows/frame.js';
import { claimWorkspace } from '../../../src/main/restore/owner.js';
import { WorkspaceStore } from '../../../src/main/restore/store.js';
import { scratchDirectory, scratchFile } from '../../pty/support.js';
import { numbered, savingPane, VERSION_1 } from './support.js';

const GOOD = readFileSync(join(VERSION_1, 'workspace.json'), 'utf8');

function storeOf(text = GOOD) {
  const directory = scratchDirectory();
  cpSync(VERSION_1, directory, { recursive: true });
  writeFileSync(join(directory, 'workspace.json'), text);
  return { directory, store: new WorkspaceStore(directory) };
}

// Users have files like these. Add a folder for a new version, and never change this one.
describe('version 1', () => {
  test.each([GOOD, `\ufeff${GOOD.replaceAll('\n', '\r\n')}`])('of the workspace is read', (text) => {
    expect(storeOf(text).store.read()).toEqual({ windows: JSON.parse(GOOD).windows });
  });

  test('of a history is read', async () => {
    const pane = await savingPane(storeOf().store.historyFolder('00000000000000a1'));
    const [{ text, styled, tail, stamp }] = pane.lines();
    expect(pane.texts().slice(1, -1)).toEqual([...numbered(0, 2000), 'w'.repeat(70), '$ make']);
    expect([text, tail, fromStamp(stamp)]).toEqual([
      'red 漢e\u0301 link',
      INDEXED_COLOR | 4,
      Date.UTC(2026, 0, 1),
    ]);
    expect(styled[0]).toMatchObject({
      fg: INDEXED_COLOR | 1,
      bg: RGB_COLOR | 0x010203,
      underlineColor: INDEXED_COLOR | 9,
      attrs: BOLD | UNDERLINE_CURLY,
    });
    expect(styled.at(-1)!.link).toEqual({ target: 'https://example.com/', id: 'a' });
  });
});

describe('the store', () => {
  const deep = `${'{"axis":"row","parts":[{"share":1,"layout":'.repeat(50_000)}0${'}]}'.repeat(50_000)}`;
  test.each([
    ['cut short', GOOD.slice(0, 200)],
    ['empty', ''],
    ['not an object', 'null'],
    ['with a pane that is not there', GOOD.replace('"layout": 1,', '"layout": 7,')],
    ['with a tab that is not there', GOOD.replace('"activeTab": 1', '"activeTab": 9')],
    ['with shares that do not add up', GOOD.replace('0.75', '1e9')],
    ['with a history outside the folder', GOOD.replace('00000000000000a1', '../../elsewhere')],
    ['with a shared history', GOOD.replace('00000000000000a2', '00000000000000a1')],
    ['with an escape in a title', GOOD.replace('"build"', '"\\u001b[2J"')],
    ['nested without end', GOOD.replace('"layout": 0,', `"layout": ${deep},`)],
  ])('sets aside a file %s, with the histories', async (_, text) => {
    const { directory, store } = storeOf(text);
    const found = store.read();
    await store.write([], () => false);
    const [histories, file] = readdirSync(directory)
      .sort()
      .map((name) => join(directory, name));
    expect(found).toEqual({ windows: [], notice: expect.stringContaining(`set aside as ${file}`) });
    expect([readFileSync(file, 'utf8'), readdirSync(histories)]).toEqual([text, ['00000000000000a1']]);
    await store.remove('history');
    expect(readdirSync(directory)).toHaveLength(1);
  });

  test('leaves a newer version alone', () => {
    const { directory, store } = storeOf('{"version":2,"spaces":[]}');
    expect(store.read()).toMatchObject({ untouchable: true, notice: expect.stringContaining('newer') });
    expect(readdirSync(directory).sort()).toEqual(['history', 'workspace.json']);
  });

  test('writes for its owner only, over what a crash left, and removes unused histories', async () => {
    const { directory, store } = storeOf();
    writeFileSync(join(directory, 'workspace.json.part'), 'half', { mode: 0o666 });
    const { windows } = store.read();
    await store.write(windows, () => false);
    expect(statSync(join(directory, 'workspace.json')).mode & 0o777).toBe(0o600);
    expect(readdirSync(directory, { recursive: true }).sort()).toEqual(['history', 'workspace.json']);
    expect(store.read()).toEqual({ windows });
  });
});

test('one display at a time keeps the workspace, and a crash lets go of it', () => {
  const file = join(scratchDirectory(), 'owner');
  const letGo = claimWorkspace(file, ':0')!;
  expect(claimWorkspace(file, ':1')).toBeUndefined();
  letGo();
  expect(claimWorkspace(file, ':1')).toBeDefined();
  writeFileSync(file, JSON.stringify({ pid: spawnSync('true').pid, instance: ':1' }));
  expect(claimWorkspace(file, ':0')).toBeDefined();
});

test('a window whose screen has gone comes back on the first', () => {
  const main = { x: 0, y: 20, width: 1000, height: 700 };
  const saved = { x: 1200, y: 100, width: 800, height: 900 };
  expect(boundsWithin([main, { ...main, x: 1000 }], saved)).toEqual(saved);
  expect(boundsWithin([main], saved)).toEqual({ x: 100, y: 20, width: 800, height: 700 });
});

test('a directory that has gone gives way to the nearest above it', () => {
  const directory = scratchDirectory();
  mkdirSync(join(directory, 'a'));
  const file = scratchFile('');
  const paths = [join(directory, 'a/b/c'), file, '/', '/no/such', 'relative', '/\0'];
  expect(paths.map(nearestDirectory)).toEqual([
    join(directory, 'a'),
    join(file, '..'),
    '/',
    undefined,
    undefined,
    undefined,
  ]);
});

test.each([
  [{}, true],
  [{ program: '/usr/bin/fish', args: ['--login'] }, true],
  [{ program: 'C:\\Tools\\pwsh.exe', args: ['-NoLogo'] }, true],
  [{ program: 'ssh' }, false],
  [{ args: ['-c', 'make'] }, false],
  [{ program: 'fish', args: ['--command=make'] }, false],
])('the profile %j is only a shell: %s', (profile, expected) => {
  expect(isPlainShell({ env: {}, ...profile })).toBe(expected);
});
