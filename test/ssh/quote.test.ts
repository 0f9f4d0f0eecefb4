import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteWord } from '../../src/platform/shell-quote.js';
import { quoteRemotePath, remoteCommand } from '../../src/ssh/quote.js';

const piece = fc.oneof(
  fc.constantFrom(
    ...'\'"\\!$`~*?[]{}()<>|&;#%^=@ \t\r\n\x1b-',
    '$(echo x)',
    '\\\\',
    "\\'",
    '!!',
    '%self',
    '=sh',
  ),
  fc.string({ unit: 'grapheme', maxLength: 3 }),
);
const word = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''));
const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: '/no home' };

test.each([['dash'], ['bash'], ['zsh', '-f'], ['fish', '-N'], ['tcsh', '-f']])(
  'any word reaches a program unchanged through %s',
  (shell, ...flags) => {
    const words = fc
      .sample(word, { seed: 19, numRuns: 1000 })
      .filter((each) => shell !== 'tcsh' || !each.includes('\n'));
    const command = remoteCommand(['/usr/bin/printf', '%s\\0', ...words]);
    const output = execFileSync(shell, [...flags, '-c', command], { env, encoding: 'utf8' });
    expect(output.split('\0').slice(0, -1)).toEqual(words);
  },
);

test('a NUL is refused', () => {
  expect(() => quoteWord('a\0b')).toThrow('NUL');
});

test.each([
  ['~', '/no home'],
  ['~/a $b', '/no home/a $b'],
  ['~other', './~other'],
  ['-', './-'],
  ['/a/~', '/a/~'],
])('the path %s', (path, meant) => {
  expect(execFileSync('sh', ['-c', `printf %s ${quoteRemotePath(path)}`], { env, encoding: 'utf8' })).toBe(
    meant,
  );
});
