import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytesThatFoldInto, foldCase } from '../../../src/pane/find/folding.js';
import { Pattern } from '../../../src/pane/find/search-pattern.js';
import { findPane, spansOf } from './support.js';

describe.each([
  ['history', 1],
  ['the screen', 4],
])('in %s', (_, rows) => {
  test.each([
    ['café', 'cafe\u0301 CAFÉ CAFE\u0301 cafe', {}, 3],
    ['cafe\u0301', 'café', {}, 1],
    ['cafe', 'café cafe\u0301', {}, 0],
    ['Café', 'Cafe\u0301 cafe\u0301', {}, 1],
    ['caf[éè]$', 'cafe\u0301', { regex: true }, 1],
    ['istanbul', 'İstanbul I\u0307STANBUL', {}, 2],
    ['istanbul', 'İstanbul', { regex: true }, 1],
    ['istanbul', 'İstanbul', { matchCase: true }, 0],
    ['ışık', 'IŞIK', {}, 1],
    ['strasse', 'Straße STRAẞE', {}, 2],
    ['straße', 'STRASSE', {}, 1],
    ['s', 'ß', {}, 1],
    ['file', 'ﬁle', {}, 1],
    ['οδοσ', 'ΟΔΟΣ οδος', {}, 2],
    ['한글', '한글'.normalize('NFD'), {}, 1],
    ['\u1ec7', 'e\u0302\u0323 e\u0323\u0302 ê\u0323', {}, 3],
    ['नमस', 'नमस्ते', {}, 1],
  ])('%j is in %j, with %j, %i times', async (query, text, options, count) => {
    expect(await findPane(`${text}\r\n`, { rows }).find(query, options)).toMatchObject({ count });
  });
});

test('highlights are where the text is, however long its folded form', async () => {
  const pane = findPane('ßß e\u0301 İİ Straße x');
  await pane.find('strasse');
  expect(spansOf(pane.picture(), 'current-match')).toEqual(['0:8-14']);
});

test('every form of a text has the same matches', () => {
  const text = fc
    .array(fc.constantFrom(...'aesßİıΣς한 \u0301\u0323\u0307\u212b'))
    .map((parts) => parts.join(''));
  const property = fc.property(text, text, (query, rest) => {
    const line = `${rest} ${query} `;
    const pattern = new Pattern({ text: ` ${query} `, regex: false, matchCase: false, filter: false });
    const forms = [line, line.normalize('NFC'), line.normalize('NFD')];
    const found = pattern
      .matchLines(forms)
      .map((spans, at) => spans.map(({ start, end }) => forms[at].slice(start, end).normalize()));
    expect(found[0]).not.toEqual([]);
    expect(found).toEqual([found[0], found[0], found[0]]);
  });
  fc.assert(property, { seed: 21, numRuns: 500 });
});

test('each letter folds as its capital and its small form do', () => {
  const letters = Array.from({ length: 0x20000 }, (_, point) => String.fromCodePoint(point)).filter(
    (letter) => /\p{Cased}/u.test(letter),
  );
  const differs = (letter) =>
    [letter.toUpperCase(), letter.toLowerCase()].some((form) => foldCase(form) !== foldCase(letter));
  expect(letters.filter(differs)).toEqual([]);
});

test('the search in bytes knows every character that folds to ASCII', () => {
  const missed = [];
  for (let point = 0x80; point < 0x20000; point++) {
    const character = String.fromCodePoint(point);
    for (const letter of foldCase(character).match(/[ -~]/g) ?? [])
      if (!bytesThatFoldInto(letter).some((bytes) => Buffer.from(character).includes(bytes)))
        missed.push(character);
  }
  expect(missed).toEqual([]);
});
