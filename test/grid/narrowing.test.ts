import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COLUMN_MASK } from '../../src/grid/bidi/order.js';
import { textOfRange } from '../../src/grid/selection/text-range.js';
import { allText } from '../../src/grid/selection/units.js';
import { cellText } from '../../src/grid/storage/cell.js';
import { sizeOf, testPane, testTerminal } from '../support/terminal.js';

const CSI = '\x1b[';
const sized = (keys: string, text: string) => `\x1b]66;${keys};${text}\x07`;
const textOf = ({ terminal: { transcript } }: ReturnType<typeof testTerminal>) =>
  textOfRange(transcript, allText(transcript)).trimEnd();
const twelve = Array.from({ length: 12 }, (_, row) => `row ${row}`);
const halved = () =>
  testTerminal({ rows: 12 })
    .write(`${twelve.join('\r\n')}${CSI}H`)
    .resize(10, 6);

test('rows under the cursor outlast output to a short window', () => {
  expect(halved().write(`${CSI}?25h`).resize(10, 12).all()).toEqual(twelve);
  expect(halved().write('R').resize(10, 12).all()).toEqual(['Row 0', ...twelve.slice(1)]);
  expect(halved().write('\n'.repeat(9)).resize(10, 12).all().filter(Boolean)).toEqual(twelve);
});

test('they go with the screen when that is erased', () => {
  expect(textOf(halved().write(`${CSI}2H${CSI}J`).resize(10, 12))).toBe('row 0');
  const cleared = halved().write(`${CSI}2J`);
  expect(cleared.all().filter(Boolean)).toEqual(twelve);
  expect(cleared.resize(10, 12).all().filter(Boolean)).toEqual(twelve);
});

test('a block that is wider than the screen comes back, unless it is written over', () => {
  const narrow = () =>
    testTerminal({ cols: 60, rows: 9 })
      .write(`before ${sized('s=4:w=7', 'Chapter')} after`)
      .resize(27, 9);
  expect(textOf(narrow().resize(60, 9))).toBe('before Chapter after');
  expect(textOf(narrow().write('\n'.repeat(20)).resize(60, 9))).toBe('before Chapter after');
  expect(textOf(narrow().write(`${CSI}2Hx`).resize(60, 9))).toMatch(/^before x +after$/);
});

test('double-width rows wrap, on the screen and in history', () => {
  const handle = testTerminal({ cols: 20 }).write('\x1b#6abcdefgh\r\n').resize(6, 4);
  expect(handle.all()).toEqual(['abc', 'def', 'gh', '']);
  expect(handle.write('\n\n\n').all().slice(0, 3)).toEqual(['abc', 'def', 'gh']);
  expect(handle.resize(20, 4).all()[0]).toBe('abcdefgh');
});

test('the halves of wrapped double-height text are each shown whole', () => {
  const { write, calls, picture } = testPane({ cols: 20, rows: 5 });
  write('\x1b#3abcde\r\n\x1b#4abcde\r\n');
  calls.resize(sizeOf(6, 5));
  expect(picture().rows.map(({ size }) => size)).toEqual(['wide', 'wide', 'wide', 'wide', undefined]);
});

test.each([3000, 65_534])('all of %i repeats reach history', (count) => {
  expect(textOf(testTerminal({ cols: 80, rows: 24 }).write(`x${CSI}${count}b`))).toBe('x'.repeat(count + 1));
});

test('narrowing, shortening and restoring the window loses no text', () => {
  const word = fc.constantFrom(
    'a',
    'some words ',
    '漢字',
    'e\u0301',
    sized('s=2', 'Hi'),
    sized('s=4:w=7', 'Chapter'),
    sized('w=5', 'wide'),
  );
  const line = fc.oneof(
    fc.array(word, { maxLength: 5 }).map((words) => words.join('')),
    fc
      .tuple(fc.constantFrom(3, 4, 6), fc.constantFrom('double', 'two 漢 wide'))
      .map(([size, text]) => `\x1b#${size}${text}`),
  );
  const step = fc.record({
    cols: fc.integer({ min: 1, max: 40 }),
    rows: fc.integer({ min: 1, max: 12 }),
    output: fc.constantFrom('', `${CSI}?25h`, `${CSI}H`, '\r', '\n\n\n', `${CSI}99B\n`),
  });
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 14 }),
      fc.integer({ min: 1, max: 12 }),
      fc.array(step, { maxLength: 5 }),
      (lines, row, steps) => {
        const handle = testTerminal({ cols: 40, rows: 12 }).write(`${lines.join('\r\n')}${CSI}${row}H`);
        const letters = () => textOf(handle).replace(/\s/g, '');
        const before = letters();
        for (const { cols, rows, output } of steps) handle.resize(cols, rows).write(output);
        handle.resize(40, 400);
        expect(letters()).toBe(before);
      },
    ),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) },
  );
});

test.each([
  [`שלום עולם ${sized('s=2', 'Big')}\r\nrm -i abc`, 'rm -i abc'],
  [`abcdefghij ${sized('s=2', 'B')}\r\nאבג x`, 'גבא x'],
  [`אבג ${sized('s=2', 'ד')}\r\nab`, '  ab'],
])('a row under tall text keeps its own order: %j', (output, shown) => {
  const { write, picture } = testPane({ cols: 20 });
  write(output);
  const { codes, clusters, order } = picture().rows[1];
  const columns = order ? Array.from(order, (word) => word & COLUMN_MASK) : [...codes.keys()];
  const text = columns.map((col) => cellText(codes[col] ?? 32, clusters) || ' ').join('');
  expect(text.trimEnd()).toBe(shown);
});
