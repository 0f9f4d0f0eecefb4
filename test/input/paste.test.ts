import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodePaste } from '../../src/input/paste.js';
import { quotePaths } from '../../src/platform/shell-quote.js';

test('line ends become Enter, and tabs stay', () => {
  expect(encodePaste('a\r\nb\n\tc\x03', false)).toBe('a\rb\r\tc');
});

test('pasted text cannot end its bracket', () => {
  const pieces = fc.array(fc.constantFrom('\x1b', '\x9b', '[', '201~', '\x1b[201~', '\0', 'x'));
  fc.assert(
    fc.property(pieces, (parts) => {
      expect(encodePaste(`x${parts.join('')}`, true)).toMatch(/^\x1b\[200~\P{Cc}+\x1b\[201~$/u);
    }),
    { seed: 1 },
  );
});

test.skipIf(process.platform === 'win32').each(['sh', 'bash', 'zsh', 'fish', 'tcsh'])(
  '%s reads quoted paths back',
  (shell) => {
    const name = fc.string({ unit: fc.constantFrom(...'ab \'"\\$`!*?~#;&|(){}[]<>=%é漢') });
    const paths = fc.sample(name, { seed: 1, numRuns: 200 }).map((text) => `/${text}`);
    const output = execFileSync(shell, ['-c', `printf '%s\\n' ${quotePaths(paths, `/bin/${shell}`)}`], {
      encoding: 'utf8',
    });
    expect(output.split('\n').slice(0, -1)).toEqual(paths);
  },
);

test.each([
  ['-zsh', '/plain/file.txt', '/plain/file.txt '],
  ['C:\\Program Files\\PowerShell\\7\\pwsh.exe', "C:\\it's $x’", "'C:\\it''s $x’’' "],
  ['CMD.EXE', 'C:\\a b\\%PATH%', '"C:\\a b\\"^%"PATH"^%"" '],
  ['wsl.exe', 'D:\\My Files\\a', "'/mnt/d/My Files/a' "],
])('a path for %s', (shell, path, expected) => {
  expect(quotePaths([path], shell)).toBe(expected);
});

test('a name with a line break is refused', () => {
  expect(() => quotePaths(['/a\nb'], 'sh')).toThrow('"/a\\nb" has a control character');
});
