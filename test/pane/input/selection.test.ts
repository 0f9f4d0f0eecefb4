import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wordAt } from '../../../src/grid/selection/units.js';
import { ALT, SHIFT } from '../../../src/input/key.js';
import { numberedLines, openPane, type Place } from '../support.js';
import { key } from '../../input/support.js';
import { testTerminal } from '../../support/terminal.js';

test.each<[string, string, Place, Place, object, string]>([
  ['characters', 'hello you', [1, 0], [4, 0], {}, 'ell'],
  ['backwards, over a line end', 'one  \ntwo', [2, 1], [1, 0], {}, 'ne\ntw'],
  ['soft wraps are joined', 'abcdefghi jkl', [7, 0], [2, 1], {}, 'hi jk'],
  ['a wide character stays whole', 'a漢字b', [2, 0], [4, 0], {}, '漢字'],
  ['a wide character that wrapped early', '123456789漢x', [8, 0], [3, 1], {}, '9漢x'],
  ['combining marks', 'e\u0301x', [0, 0], [1, 0], {}, 'e\u0301'],
  ['a click', 'hello', [1.2, 0], [1.3, 0], {}, ''],
  ['a word across a wrap', 'ls (/usr/local) x', [5, 0], [5, 0], { clicks: 2 }, '/usr/local'],
  ['words', 'aa bb cc', [4, 0], [0.5, 0], { clicks: 2 }, 'aa bb'],
  ['a whole wrapped line', 'x\nabcdefghijkl\ny', [1, 2], [1, 2], { clicks: 3 }, 'abcdefghijkl'],
  ['a rectangle', 'abcdef\ng\n漢字kl', [3, 0], [1, 2], { mods: ALT }, 'bc\n\n漢字'],
  ['a rectangle over a wrapped line', '0123456789abcdef', [2, 0], [4, 1], { mods: ALT }, '23\ncd'],
])('%s', async (_, output, from, to, options, expected) => {
  const { mouse, calls } = openPane(output);
  mouse.drag(from, to, options);
  expect(await calls.selectionText()).toBe(expected);
});

test.each<[string, number, string, string?]>([
  ['alpha，beta', 1, 'alpha'],
  ['alpha，beta', 6, '，'],
  ['「config」', 3, 'config'],
  ['‘notes’', 2, 'notes'],
  ['┃left┃right', 7, 'right'],
  ['«été»—a→b…', 2, 'été'],
  ['✅done\ue0b0', 3, 'done'],
  ['使用git命令', 5, 'git'],
  ['サーバーを起動', 3, 'サーバー'],
  ['~/文档/第3章.txt', 3, '~/文档/第3章.txt'],
  ['a  \u3000b', 1, '  \u3000'],
  ['नमस्ते।', 0, 'नमस्ते'],
  ['使用git，a;b:c', 5, '使用git，a;b', ':'],
  ['(a，b) c', 1, '(a，b)', ''],
])('a double click in %j at column %i selects %j', async (output, col, expected, word_separators) => {
  const { mouse, calls } = openPane(output, { cols: 30, config: { mouse: { word_separators } } });
  mouse.drag([col, 0], [col, 0], { clicks: 2 });
  expect(await calls.selectionText()).toBe(expected);
});

test('every column of a word gives that same word', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a1/ ,，「┃漢のカ한😀', 'e\u0301'), maxLength: 16 });
  const property = fc.property(
    texts,
    fc.option(fc.constant('/，'), { nil: undefined }),
    (text, separators) => {
      const { transcript } = testTerminal().write(text).terminal;
      const at = (offset: number) => wordAt(transcript, { line: transcript.firstLine, offset }, separators);
      for (let col = 0; col < text.length; col++) {
        const word = at(col);
        for (let offset = word.start.offset; offset < word.end.offset; offset++)
          expect(at(offset)).toEqual(word);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('the selection is highlighted, to the edge where it takes in a line end', () => {
  const { mouse, view, events } = openPane('one\ntwo');
  mouse.drag([1, 0], [2, 1]);
  expect(events).toContainEqual({ type: 'selection-made' });
  expect(view().highlights).toEqual([
    { row: 0, start: 1, end: 10, kind: 'selection' },
    { row: 1, start: 0, end: 2, kind: 'selection' },
  ]);
});

test('Shift and a click extend from a click, then move the nearer end', async () => {
  const { mouse, calls } = openPane('0123456789');
  mouse.click([3, 0]);
  mouse.click([7, 0], { mods: SHIFT });
  expect(await calls.selectionText()).toBe('3456');
  mouse.click([1, 0], { mods: SHIFT });
  expect(await calls.selectionText()).toBe('123456');
});

test('over a tracking program, a Shift drag starts anew and a Shift click extends', async () => {
  const { mouse, calls, takeSent } = openPane('0123456789\x1b[?1003h');
  mouse.drag([0, 0], [2, 0], { mods: SHIFT });
  mouse.drag([4, 0], [6, 0], { mods: SHIFT });
  mouse.click([8, 0], { mods: SHIFT });
  expect([await calls.selectionText(), takeSent()]).toEqual(['4567', '']);
});

test('a click on blank rows does not make a shrinking screen keep them', () => {
  const { mouse, calls, resize } = openPane('one\ntwo');
  mouse.click([0, 3]);
  resize(10, 2);
  expect(calls.screenText({ history: false })).toContain('one\ntwo');
});

test('a drag that rests above the pane scrolls', async () => {
  const { mouse, calls } = openPane(numberedLines(20));
  mouse.press([7, 0]);
  for (let tick = 0; tick < 2; tick++) calls.pointer({ type: 'hold', col: 0, row: -0.5, mods: 0 });
  expect(await calls.selectionText()).toBe('line 14\nline 15\nline 16');
});

describe('with "two" selected', () => {
  type Opened = ReturnType<typeof openPane>;
  const output = (text: string) => (pane: Opened) => pane.write(text);

  test.each<[string, (pane: Opened) => void, string]>([
    ['scrolling into history keeps it', output('\n'.repeat(9)), 'two'],
    ['scrolling a region keeps it', output('\x1b[2;4r\x1b[T'), 'two'],
    ['reflow keeps it', (pane) => pane.resize(2), 'two'],
    ['a change beside it keeps it', output('\x1b[2;5Hxx\x1b[1;1Hyy'), 'two'],
    ['an identical repaint keeps it', output('\x1b[H\x1b[Jone\ntwo'), 'two'],
    ['clearing and repainting keeps it', output('\x1b[H\x1b[2Jone\ntwo'), 'two'],
    [
      'a reported modifier keeps it',
      (pane) => (pane.write('\x1b[>8u'), pane.calls.key(key('left_shift'))),
      'two',
    ],
    ['typing clears it', (pane) => pane.calls.key(key('a')), ''],
    ['a change clears it', output('\x1b[2;2Hx'), ''],
    ['a change that has since scrolled away clears it', output(`\x1b[2;2Hx${'\n'.repeat(9)}`), ''],
    ['switching screens and back clears it', output('\x1b[?1049h\x1b[?1049l'), ''],
    ['eviction clears it', output('\n'.repeat(40)), ''],
  ])('%s', async (_, act, expected) => {
    const pane = openPane('one\ntwo\nend', { config: { scrollback: { lines: 20 } } });
    pane.mouse.drag([0, 1], [3, 1]);
    act(pane);
    expect(await pane.calls.selectionText()).toBe(expected);
  });
});

test('copying ends a selection only on the alternate screen', () => {
  const left = ['', '\x1b[?1049h'].map((setup) => {
    const { calls } = openPane(`${setup}text`);
    calls.selectAll();
    calls.copied();
    return calls.selection() !== undefined;
  });
  expect(left).toEqual([true, false]);
});

test('any selection keeps its text through output and changes of width', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'abc 漢\n'), maxLength: 80, size: 'max' });
  const place = fc.tuple(fc.nat(10), fc.nat(3));
  const steps = fc.array(fc.tuple(fc.integer({ min: 2, max: 14 }), fc.integer({ min: 1, max: 7 }), text), {
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(text, place, place, steps, async (start, from, to, later) => {
      const pane = openPane(`\n\n\n${start}.`);
      pane.mouse.drag(from, to);
      const selected = await pane.calls.selectionText();
      for (const [cols, rows, more] of later) {
        pane.resize(cols, rows);
        pane.write(`\n${more}`);
        expect(await pane.calls.selectionText()).toBe(selected);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a million lines are copied whole, and keys get through meanwhile', async () => {
  const lines = numberedLines(1_000_000);
  const { calls, takeSent } = openPane(lines, { cols: 20, config: { scrollback: { lines: 2_000_000 } } });
  calls.selectAll();
  const copying = calls.selectionText();
  setImmediate(() => calls.key(key('ctrl+c')));
  expect((await copying) === lines).toBe(true);
  expect(takeSent()).toBe('\x03');
});

test('a line longer than history stores in one piece is copied as one', async () => {
  const text = `a\n${'x y '.repeat(150_000)}z\n${numberedLines(9)}`;
  const { calls } = openPane(text, { cols: 80 });
  calls.selectAll();
  expect((await calls.selectionText()) === text).toBe(true);
});

test('a tall rectangle is copied whole', async () => {
  const { calls } = openPane(numberedLines(700));
  calls.setSelection({
    start: { line: 0, offset: 0 },
    end: { line: 699, offset: 0 },
    columns: { start: 5, end: 9 },
  });
  expect(await calls.selectionText()).toBe(numberedLines(700).replaceAll('line ', ''));
});
