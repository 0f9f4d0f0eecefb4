import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sizeOf, type TestOptions } from '../../support/terminal.js';
import { findPane, numbered, spansOf } from '../find/support.js';

function inCopyMode(text: string, options?: TestOptions) {
  const pane = findPane(text, options);
  pane.calls.toggleMode('copy');
  return pane;
}

const TEXT = [
  '  foo.bar(baz) qux',
  'one two, three',
  '',
  '漢字 e\u0301t wraps past the edge',
  'last two',
  '$ ',
].join('\r\n');

test.each([
  ['ggvey', 'foo'],
  ['gg0vwy', '  f'],
  ['ggvEy', 'foo.bar(baz)'],
  ['gg2wve<enter>', 'bar'],
  ['ggWv2ey', 'qux\none'],
  ['ggjv$y', 'e two, three'],
  ['gg$vby', 'qux'],
  ['2GvBy', 'qux\no'],
  ['2G$wwvly', '漢字'],
  ['4G3lvy', 'e\u0301'],
  ['4Gjv$y', 'he edge'],
  ['4Gj0v$y', '漢字 e\u0301t wraps past the edge'],
  ['ggf(lvt)y', 'baz'],
  ['ggfa;vFfy', 'foo.bar(ba'],
  ['ggta;,vy', 'r'],
  ['gg2favy', 'a'],
  ['ggfZvy', 'f'],
  ['ggVjy', '  foo.bar(baz) qux\none two, three'],
  ['gg<ctrl+v>j3ly', 'foo.\ne tw'],
  ['gg$jjkkvy', 'x'],
  ['ggwwveohhy', 'o.bar'],
  ['ggv}y', 'foo.bar(baz) qux\none two, three\n'],
  ['G{jvey', '漢字'],
  ['2Gyy', 'one two, three'],
  ['gg2Y', '  foo.bar(baz) qux\none two, three'],
  ['2Gyw', 'one '],
  ['2G$byw', 'three'],
  ['2Gy2e', 'one two'],
  ['2Gwlyiw', 'two'],
  ['gglviWy', 'foo.bar(baz)'],
  ['ggvw<escape>yiw', '.'],
  ['5<escape>ggyiw', 'foo'],
  ['?two<enter>v$y', 'two'],
  ['?two<enter>nv$y', 'two, three'],
  ['?two<enter>nNY', 'last two'],
  ['gg/t.r<enter>yiw', 'three'],
  ['gg/bar(<enter>yiW', 'foo.bar(baz)'],
  ['gg/qx<backspace>ux<enter>yiw', 'qux'],
  ['gg/last<escape>yiw', 'foo'],
  ['ggv/one<enter>y', 'foo.bar(baz) qux\no'],
  ['2Gw*Y', 'last two'],
])('%s copies %j', async (keys, text) => {
  const pane = inCopyMode(TEXT);
  expect(await pane.keys(keys)).toEqual({ active: false, choice: { action: 'copy', kind: 'text', text } });
  expect(pane.sent).toEqual([]);
});

test.each([
  ['50GHY', 'line 50'],
  ['50GMY', 'line 54'],
  ['50GLY', 'line 59'],
  ['50G2HY', 'line 51'],
  ['50G<ctrl+f>Y', 'line 60'],
  ['50G2<ctrl+b>Y', 'line 30'],
  ['50G<ctrl+u>Y', 'line 45'],
  ['50G<ctrl+e>Y', 'line 51'],
  ['gg999kY', 'line 1'],
  ['GY', 'line 100'],
  ['?line<enter>9nY', 'line 91'],
])('in a long history, %s copies %j', async (keys, text) => {
  expect((await inCopyMode(numbered(1, 100), { rows: 10 }).keys(keys)).choice?.text).toBe(text);
});

test('the frame shows the cursor, the selection and what has been typed', async () => {
  const pane = inCopyMode('one\r\ntwo\x1b[?25l');
  await pane.keys('0vk12');
  expect(pane.picture().state).toMatchObject({
    cursor: { row: 0, col: 0, visible: true, shape: 'block' },
    mode: { name: 'copy', selecting: 'characters', pending: '12' },
  });
  expect(spansOf(pane.picture(), 'selection')).toEqual(['0:0-20', '1:0-1']);
  await pane.keys('<escape>/tw');
  expect(pane.picture().state.mode).toMatchObject({ prompt: '/tw', search: { count: 1, current: 1 } });
});

test('the view holds still under output and through reflow, then follows again', async () => {
  const pane = inCopyMode(numbered(1, 10));
  await pane.keys('kkv');
  pane.write(numbered(11, 40));
  expect(pane.shown()).toEqual(['line 8', 'line 9', 'line 10', 'line 11']);
  pane.calls.resize(sizeOf(4, 4));
  expect((await pane.keys('$y')).choice?.text).toBe('line 9');
  expect(pane.picture().state.scroll.rowsBelow).toBe(0);
});

test('it starts at the match of an open find, and n goes on with that query', async () => {
  const pane = findPane(numbered(1, 100));
  await pane.find('line 2');
  pane.calls.toggleMode('copy');
  expect(pane.calls.findQuery()).toBeUndefined();
  expect((await pane.keys('nY')).choice?.text).toBe('line 28');
});

test('pasted text goes to the prompt, and is never taken for commands', async () => {
  const pane = inCopyMode(TEXT);
  expect(await pane.drive('quit')).toEqual({ active: true });
  await pane.keys('?');
  await pane.drive('漢字\nmore');
  await expect(pane.drive('x'.repeat(1000))).rejects.toThrow(/at most 1000/);
  expect((await pane.keys('<enter>ye')).choice?.text).toBe('漢字');
});

test('y copies what the pointer selected', async () => {
  const pane = inCopyMode(TEXT);
  pane.calls.setSelection({ start: { line: 1, offset: 0 }, end: { line: 1, offset: 3 } });
  expect((await pane.keys('y')).choice?.text).toBe('one');
});

test('a switch of screens ends it', () => {
  const pane = inCopyMode('text');
  pane.write('\x1b[?1049h');
  expect(pane.events).toContainEqual({ type: 'mode-ended' });
  expect(pane.picture().state.mode).toBeUndefined();
});

test('after any motion the cursor is in view, whatever output and resizing do', async () => {
  const keys = [
    ...'hjklwbeWBE0^$GHML{}vVo;,n*',
    'gg',
    '3j',
    '5w',
    'fa',
    'Ta',
    '<ctrl+v>',
    '<ctrl+b>',
    '<ctrl+d>',
    '<ctrl+y>',
  ];
  const output = fc.array(
    fc.constantFrom('a b', '漢字', '\r\n', '.', '\x1b[2J', '\x1b[3J', '\x1b[H', '\r\nab'.repeat(9)),
  );
  const size = fc.tuple(fc.integer({ min: 2, max: 12 }), fc.integer({ min: 1, max: 6 }));
  const steps = fc.array(fc.tuple(fc.option(output), fc.option(size, { freq: 2 }), fc.constantFrom(...keys)));
  const property = fc.asyncProperty(steps, async (all) => {
    const pane = inCopyMode(TEXT, { scrollbackLines: 10 });
    for (const [text, resized, key] of all) {
      if (text) pane.write(text.join(''));
      if (resized) pane.calls.resize(sizeOf(...resized));
      await pane.keys(key);
      expect(pane.picture().state.cursor.visible).toBe(true);
    }
    expect((await pane.keys('Y')).active).toBe(false);
  });
  await fc.assert(property, { seed: 6, numRuns: 150 });
});

describe('on a filtered view', () => {
  async function filtered(text = numbered(1, 100, (n) => (n % 10 ? `line ${n}` : `hit ${n}`))) {
    const pane = findPane(text);
    await pane.find('hit', { filter: true });
    pane.calls.toggleMode('copy');
    return pane;
  }

  test.each([
    ['yy', 'hit 100'],
    ['Vkky', 'hit 80\nhit 90\nhit 100'],
    ['gg3yy', 'hit 10\nhit 20\nhit 30'],
    ['ggwwwye', '20'],
    ['ggG9jyy', 'hit 100'],
    ['<ctrl+b>yy', 'hit 60'],
    ['ggw<ctrl+v>jjly', '10\n20\n30'],
    ['gg/5<enter>yy', 'hit 50'],
    ['?2<enter>nyy', 'hit 20'],
    ['gg/line<enter>yy', 'hit 10'],
  ])('%s copies only what is shown', async (keys, text) => {
    expect((await (await filtered()).keys(keys)).choice?.text).toBe(text);
  });

  test('the view holds still, and follows the filter again afterwards', async () => {
    const pane = await filtered();
    pane.write('hit 101\r\nmiss\r\n');
    await pane.settled();
    expect(pane.shown()).toEqual(['hit 70', 'hit 80', 'hit 90', 'hit 100']);
    expect(pane.picture().state.cursor).toMatchObject({ row: 3, visible: true });
    await pane.keys('q');
    expect(pane.shown()).toEqual(['hit 80', 'hit 90', 'hit 100', 'hit 101']);
  });

  test('the cursor keeps off the blank rows below the last match', async () => {
    const pane = await filtered(`hit 1\r\n${numbered(1, 9)}`);
    expect((await pane.keys('Ljyy')).choice?.text).toBe('hit 1');
  });

  test('with no line shown there is nothing to copy', async () => {
    const pane = await filtered(numbered(1, 9));
    expect(await pane.keys('ggVGy')).toEqual({ active: false, choice: undefined });
  });
});

test('Russian letters are commands by their place, and text where text is wanted', async () => {
  const { drive } = inCopyMode('раз два три\r\n$ ');
  const places = { п: 'KeyG', а: 'KeyF', д: 'KeyL', м: 'KeyV', у: 'KeyE', н: 'KeyY' };
  let outcome;
  for (const text of 'ппадмун')
    outcome = await drive({ type: 'press', key: text, text, mods: 0, code: places[text] });
  expect(outcome.choice.text).toBe('два');
});
