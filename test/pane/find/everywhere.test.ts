import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_LINE_COLUMNS } from '../../../src/grid/storage/history.js';
import type { PatternQuery } from '../../../src/protocol/find.js';
import type { FoundLine } from '../../../src/protocol/search.js';
import { findPane, numbered } from './support.js';

type Tested = ReturnType<typeof findPane>;
const plain = (text: string) => ({ text, regex: false, matchCase: false });
let lastSearch = 0;

async function search({ calls }: Tested, query: PatternQuery, { most = NaN, between = () => {} } = {}) {
  const found = { lines: [] as FoundLine[], count: 0, slices: 0, problem: undefined as string | undefined };
  const id = ++lastSearch;
  for (let before: number | undefined; found.slices === 0 || before !== undefined; between()) {
    const excerpts = Number.isNaN(most) ? undefined : most - found.lines.length;
    const slice = await calls.searchLines({ search: id, query, before, excerpts });
    found.lines = found.lines.concat(slice.lines);
    found.slices++;
    found.count += slice.count;
    found.problem = slice.problem;
    before = slice.before;
  }
  return { ...found, texts: found.lines.map(({ text }) => text) };
}

const marks = ({ text, spans }: FoundLine) => spans.map(({ start, end }) => text.slice(start, end));
const command = (text: string, output: string, end = '\x1b]133;D;0\x07') =>
  `\x1b]133;A\x07$ \x1b]133;B\x07${text}\r\n\x1b]133;C\x07${output}${end}`;

test('it finds the lines that find counts, newest first, and each can be gone to', async () => {
  const word = fc.constantFrom(
    'ab',
    'AB',
    'Straße',
    'strasse',
    '漢',
    '😀',
    'e\u0301',
    'é',
    ' ',
    'x'.repeat(45),
  );
  const lines = fc.array(fc.array(word, { maxLength: 6 }), { maxLength: 50 });
  const text = fc.constantFrom('ab', 'AB', 'strasse', 'é', '😀', 'b.', '^ab|漢$');
  await fc.assert(
    fc.asyncProperty(lines, text, fc.boolean(), fc.boolean(), async (lines, text, regex, matchCase) => {
      const pane = findPane(lines.map((words) => words.join('')).join('\r\n'));
      const query = { text, regex, matchCase };
      const [all, few] = [await search(pane, query), await search(pane, query, { most: 3 })];
      const numbers = all.lines.map(({ line }) => line);
      expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => b - a));
      expect(few.lines.map((line) => marks(line)[0])).toEqual(
        all.lines.slice(0, 3).map((line) => marks(line)[0]),
      );
      for (const line of all.lines) {
        expect(pane.calls.showMatch(query, line)).toBeUndefined();
        expect((await pane.calls.selectionText()).trimEnd()).toBe(marks(line)[0].trimEnd());
      }
      const status = await pane.find(text, query);
      expect([all.lines.length, all.count, few.count]).toEqual([status.lines, status.lines, status.lines]);
      expect(all.lines.flatMap(marks).length).toBe(status.count);
    }),
    { seed: 30, numRuns: 100 },
  );
});

test('a long history comes in slices, each line once, while output goes on', async () => {
  const pane = findPane(numbered(1, 40_000));
  const { texts, slices } = await search(pane, plain('line'), { between: () => pane.write('line new\r\n') });
  expect(slices).toBeGreaterThan(1);
  expect(texts).toEqual(Array.from({ length: 40_000 }, (_, index) => `line ${40_000 - index}`));
});

test('it ends when the rest of the history is cleared between slices', async () => {
  const pane = findPane(numbered(1, 40_000));
  const { slices, count } = await search(pane, plain('line'), { between: () => pane.calls.clearHistory() });
  expect(slices).toBe(2);
  expect(count).toBeLessThan(40_000);
});

test('each line has its command and its time', async () => {
  const pane = findPane(
    `hit 0\r\n${command('make hit', `hit 1\r\n${numbered(1, 9)}hit 2`)}${command('ls', 'hit 3\r\n')}hit 4\r\n`,
  );
  pane.write(command('vi', '\x1b[?1049h\x1b[Hhit 5', ''));
  const { lines } = await search(pane, plain('hit'));
  expect(lines.map(({ text, command, isAlternate }) => [text, command, isAlternate])).toEqual([
    ['hit 5', 'vi', true],
    ['hit 4', undefined, false],
    ['hit 3', 'ls', false],
    ['hit 2$ ls', 'make hit', false],
    ['hit 1', 'make hit', false],
    ['$ make hit', 'make hit', false],
    ['hit 0', undefined, false],
  ]);
  expect(lines.every(({ time }) => time)).toBe(true);
});

test('a running ctl search does not find its own command line', async () => {
  const pane = findPane(command('candela ctl search hit', 'hit\r\n', ''));
  expect(await search(pane, plain('hit'))).toMatchObject({ texts: ['hit'], count: 1 });
});

test('an excerpt keeps its match, and whole characters', async () => {
  const pane = findPane(`${'😀'.repeat(100)}-hit${'😀'.repeat(200)}\r\n    hit`);
  const { lines, texts } = await search(pane, plain('hit'), { most: 5 });
  expect(texts).toEqual(['hit', expect.stringMatching(/^…😀+-hit😀+…$/u)]);
  expect(lines.map(marks)).toEqual([['hit'], ['hit']]);
});

test.each([0, 10])('a match across the pieces of a very long line is found, %i lines up', async (below) => {
  const pane = findPane(`${'.'.repeat(MAX_LINE_COLUMNS - 3)}needle${'.'.repeat(50)}`, { cols: 16 });
  pane.write('\r\n'.repeat(below));
  const { lines } = await search(pane, plain('needle'), { most: 5 });
  expect(lines.map(marks)).toEqual([['needle']]);
  pane.calls.showMatch(plain('needle'), lines[0]);
  expect(await pane.calls.selectionText()).toBe('needle');
});

test('a pattern that is too slow for one pane is not tried on the next', async () => {
  const request = { search: ++lastSearch, query: { text: '(a+)+$', regex: true, matchCase: false } };
  const panes = [findPane(`${'a'.repeat(50)}!`), findPane('a')];
  const slices = await Promise.all(panes.map(({ calls }) => calls.searchLines(request)));
  expect(slices).toMatchObject(panes.map(() => ({ count: 0, problem: expect.stringContaining('too long') })));
});

test('going to a match ends the mode and the filter, and opens its fold', async () => {
  const pane = findPane(command('make', `${numbered(1, 20)}needle\r\n${numbered(21, 40)}`));
  pane.calls.foldAll(true);
  await pane.find('line', { filter: true });
  pane.calls.toggleMode('copy');
  pane.calls.showMatch(plain('needle'), (await search(pane, plain('needle'))).lines[0]);
  expect(pane.shown()).toContain('needle');
  expect(pane.events.findLast(({ type }) => type.startsWith('mode-'))?.type).toBe('mode-ended');
});

test('it says why it cannot go to a line', async () => {
  const pane = findPane('old hit\r\nnew hit', { scrollbackLines: 5 });
  const [recent, old] = (await search(pane, plain('hit'))).lines;
  pane.write('\r\x1b[K\x1b[?1049hhit');
  expect(pane.calls.showMatch(plain('hit'), old)).toContain('full-screen program');
  const [covering] = (await search(pane, plain('hit'))).lines;
  pane.write('\x1b[?1049l');
  expect(pane.calls.showMatch(plain('hit'), covering)).toContain('left its screen');
  expect(pane.calls.showMatch(plain('hit'), recent)).toContain('has changed');
  pane.write(numbered(1, 20));
  expect(pane.calls.showMatch(plain('hit'), old)).toContain('left the history');
  expect(pane.calls.selection()).toBeUndefined();
});
