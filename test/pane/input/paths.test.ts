import { expect, test } from 'vitest';
import { configSchema } from '../../../src/config/schema.js';
import { SUPER } from '../../../src/input/key.js';
import { folder, read } from '../../config/support.js';
import { mark } from '../shell/support.js';
import { numberedLines, openPane } from '../support.js';

const JAPANESE = '【a】【b】「c」の1と2と3.txt';
const FILES = [
  'a.c',
  'my notes.txt',
  'lib/a.c',
  'lib/deep/a.c',
  'lib/only.c',
  '.git/HEAD',
  'b/own.c',
  'own.c',
  '文.c',
  JAPANESE,
];

function project(config = {}) {
  const root = folder(Object.fromEntries(FILES.map((name) => [name, ''])))();
  const prompt = (inside = '') =>
    `${mark('D;0')}\x1b]7;file://${root}${inside}\x07${mark('A')}$ ${mark('B')}`;
  const pane = openPane(prompt(), { cols: 150, rows: 12, config });
  async function click(row: number, col = 1) {
    pane.events.length = 0;
    pane.mouse.click([col, row], { mods: SUPER });
    pane.mouse.click([149, 11], { button: 'middle' });
    await expect.poll(() => pane.events, { interval: 2 }).toContainEqual({ type: 'primary-paste' });
    return pane.events.find((event) => event.type === 'link-open');
  }
  return {
    ...pane,
    root,
    click,
    run: (line: string, output: string, after = '') =>
      pane.write(`${line}\n${mark('C')}${output}${prompt(after)}`),
    opened: async (row: number, col = 1) => (await click(row, col))?.target.replace(`file://${root}/`, ''),
    async pick() {
      pane.calls.toggleMode('quick-select');
      await pane.calls.text('a');
      return pane.events.findLast((event) => event.type === 'chosen')?.choice;
    },
  };
}

test('a path starts from where its command ran, also after a cd', async () => {
  const { run, opened } = project();
  run('cc', 'a.c:1\nonly.c:1\n');
  run('cd lib', '', '/lib');
  run('cc', 'a.c:2\n', '/lib');
  run('cd deep && cc', 'a.c:3\n', '/lib/deep');
  expect([await opened(1), await opened(2), await opened(5), await opened(7)]).toEqual([
    'a.c#1:1',
    undefined,
    'lib/a.c#2:1',
    'lib/deep/a.c#3:1',
  ]);
});

test('paths follow make in and out of directories, within one command', async () => {
  const { run, opened, root } = project();
  const say = (verb: string, name: string) => `make[1]: ${verb} directory '${root}/${name}'\n`;
  run(
    'make',
    `${say('Entering', 'lib')}${say('Entering', 'lib/deep')}a.c:1\n${say('Leaving', 'lib/deep')}a.c:2\n`,
  );
  run('cc', 'a.c:3\n');
  expect([await opened(3), await opened(5), await opened(7)]).toEqual([
    'lib/deep/a.c#1:1',
    'lib/a.c#2:1',
    'a.c#3:1',
  ]);
});

test("make's announcements are found pages back in history", async () => {
  const { run, opened, root } = project();
  const say = (verb: string, name: string) =>
    `make: ${verb} directory '${root}/${name}'\n${'cc: creating directory x\n'.repeat(2)}${numberedLines(3000)}\n`;
  run('make', `${say('Entering', 'lib')}${say('Entering', 'lib/deep')}${say('Leaving', 'lib/deep')}a.c:1\n`);
  expect(await opened(10)).toBe('lib/a.c#1:1');
});

test.each([
  ['\tmodified:   lib/a.c', 22, 'lib/a.c'],
  ['see my notes.txt.', 9, 'my%20notes.txt'],
  ["'a.c', and more", 2, 'a.c'],
  ['lib/', 1, 'lib'],
  ['lib', 1, undefined],
  ['b.c', 1, undefined],
  ['+++ b/lib/a.c', 8, 'lib/a.c'],
  ['diff --git i/a.c w/a.c', 18, 'a.c'],
  ['+++ b/own.c', 8, 'b/own.c'],
  ['+++ "b/\\346\\226\\207.c"', 9, encodeURI('文.c')],
  ['+++ x/a.c', 7, undefined],
  ['‘lib/a.c’', 3, 'lib/a.c'],
  ['„lib/a.c“ «a.c»', 12, 'a.c'],
  ['已修改：lib/a.c，请', 10, 'lib/a.c'],
  ['好，好，好，好，已修改lib/a.c文件。好，好，好，好', 24, 'lib/a.c'],
  [`「${JAPANESE}」を`, 4, encodeURI(JAPANESE)],
  ['lib/a.c#top', 2, 'lib/a.c'],
])('the bare path in %j', async (text, col, expected) => {
  const { run, opened } = project();
  run('ls', `${text}\n`);
  expect(await opened(1, col)).toBe(expected);
});

test.each([
  ['lib/a.c#L12', 'lib/a.c#12:1'],
  ['lib/a.c#L12C3', 'lib/a.c#12:3'],
  ['lib/a.c#L12-L20', 'lib/a.c#12:1'],
  ['lib/a.c#L12C3-L20C5', 'lib/a.c#12:3'],
  ['（lib/a.c:12:3）', 'lib/a.c#12:3'],
  ['见lib/a.c：12行', 'lib/a.c#12:1'],
  ['b/lib/a.c:12', 'lib/a.c#12:1'],
])('the place in %j', async (text, expected) => {
  const { run, opened } = project();
  run('cc', `${text}\n`);
  expect(await opened(1, 4)).toBe(expected);
});

test("git's names start from the top of the repository", async () => {
  const { run, opened } = project();
  run('cd lib', '', '/lib');
  run('git show', '+++ b/a.c\n lib/only.c | 2\n a.c\n', '/lib');
  expect([await opened(2, 7), await opened(3), await opened(4)]).toEqual(['a.c', 'lib/only.c', 'lib/a.c']);
});

test('a link that shows the name of its file is a path, and is picked as one', async () => {
  const { run, click, pick, root } = project();
  const target = `file://test${root}/my%20notes.txt`;
  run(
    'ls',
    ['notes.txt', 'my notes.txt'].map((text) => `\x1b]8;;${target}\x07${text}\x1b]8;;\x07\n`).join(''),
  );
  expect([(await click(1))?.isPath, (await click(2))?.isPath]).toEqual([undefined, true]);
  expect(await pick()).toMatchObject({ text: `${root}/my notes.txt`, opens: { target, isPath: true } });
});

test("the user's patterns open URLs and run programs, and their text stays text", async () => {
  const links = {
    bug: { pattern: 'BUG-(\\S+)', open: 'https://example.com/$1?x' },
    commit: { pattern: 'rev (\\S+)', run: ['git', 'show', '$1'] },
    word: { pattern: 'pod-\\w+' },
  };
  const { run, click, pick } = project({ links });
  run('log', 'BUG-1#&2\nrev a;b\nrev --output=x\npod-abc\n');
  expect(await click(1)).toMatchObject({ target: 'https://example.com/1%23%262?x' });
  expect(await click(2)).toMatchObject({ command: ['git', 'show', 'a;b'] });
  expect([await click(3), await click(4)]).toEqual([undefined, undefined]);
  expect(await pick()).toMatchObject({ text: 'pod-abc' });
});

test('a pattern that takes too long is set aside, and named', async () => {
  const { run, mouse, events } = project({ links: { slow: { pattern: '(a+)+b', open: 'x:$0' } } });
  run('log', `${'a'.repeat(60)}\n`);
  mouse.move([1, 1]);
  mouse.move([2, 1]);
  expect(events.filter(({ type }) => type === 'notice')).toMatchObject([
    { message: expect.stringContaining('links.slow') },
  ]);
});

test.each([
  ["[links.a]\npattern = '('", 'a regular expression'],
  ["[links.a]\nopen = 'https://example.com'", 'needs a `pattern`'],
  ["[links.a]\npattern = 'x'\nrun = ['$0']", 'a program and its arguments'],
  ["[titles]\ntab = '{comand}'", 'text with fields'],
])('%j is reported, and the rest applies', async (text, message) => {
  const { problems, config } = await read(`theme = "Nord"\n${text}`);
  expect([problems.join(), config.theme]).toEqual([expect.stringContaining(message), 'Nord']);
  expect(configSchema.safeParse(config).success).toBe(true);
});
