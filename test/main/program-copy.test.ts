import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decideCopy, heldCopyMessage } from '../../src/main/policy/program-copy.js';

test.each([
  ['the pane that has the keyboard', true, true, Infinity, 'copy-and-tell'],
  ['a pane that was just left', true, false, 5000, 'copy-and-tell'],
  ['a pane that was left a while ago', true, false, 5001, 'hold'],
  ['a pane that was never used', true, false, Infinity, 'hold'],
  ['any pane, with the setting off', false, false, Infinity, 'copy'],
])('a copy from %s', (_, confirms, isFocused, msSinceUsed, verdict) => {
  expect(decideCopy({ confirms, isFocused, msSinceUsed })).toBe(verdict);
});

test('the notice shows line ends and hidden characters', () => {
  expect(heldCopyMessage('vim', 'ls\n\u202erm\x1b')).toBe(
    'A program in “vim” wants to copy 7 characters:\nls↵�rm�',
  );
  expect(heldCopyMessage('vim', '')).toBe('A program in “vim” wants to clear the clipboard.');
});

test('no title or text adds a line to the notice, or makes it long', () => {
  const text = fc.string({ unit: 'binary', minLength: 1, maxLength: 600, size: 'max' });
  const fits = fc.property(text, text, (title, copied) => {
    const message = heldCopyMessage(title, copied);
    expect(message).toMatch(/^\P{C}{1,100}\n\P{C}{1,121}$/u);
  });
  fc.assert(fits, { seed: 1 });
});
