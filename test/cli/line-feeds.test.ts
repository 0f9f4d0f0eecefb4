import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepingColumns } from '../../src/cli/host/line-feeds.js';
import { scratchFile } from '../pty/support.js';
import { CANDELA, shell } from '../support/session.js';
import { testPane } from '../support/terminal.js';

/** What libuv does on a Windows console: it puts CR before a bare LF, and drops a CR that follows LF. */
const throughConsole = (text: string) => text.replace(/(?<!\r)\n/g, '\r\n').replace(/\n\r/g, '\n');

const PIECES = [
  'ab',
  '漢',
  '0123456789',
  '\n',
  '\n',
  '\r',
  '\r\n',
  '\x1b[2;5H',
  '\x1b[2;3r',
  '\x1b[41m',
  '\x1b(B',
  '\x1b7',
];
const STRINGS = ['\x1b]2;a\nb\x07', '\x1b]2;c\nd\x1b\\', '\x1b_x\x07\ny\x1b\\', '\x1bPz\nz\x18'];

test('the screen is the same through a console that adds CR, however the output is cut', () => {
  const screenOf = (output: string) => {
    const { write, calls } = testPane();
    write(output);
    return calls.screenText({ history: true });
  };
  const alike = fc.property(
    fc.array(fc.constantFrom(...PIECES, ...STRINGS), { size: 'medium' }),
    fc.integer({ min: 1, max: 9 }),
    (pieces, step) => {
      const bytes = Buffer.from(pieces.join(''));
      const convert = keepingColumns();
      const parts = [];
      for (let at = 0; at < bytes.length; at += step) parts.push(convert(bytes.subarray(at, at + step)));
      expect(screenOf(throughConsole(String(Buffer.concat(parts))))).toBe(screenOf(String(bytes)));
    },
  );
  fc.assert(alike, { seed: 1, numRuns: 200 });
});

test('a recording that is piped to `replay` keeps its columns, though the terminal is not raw', async () => {
  const cast = scratchFile('{"version":2,"width":20,"height":3}\n[0,"o","left\\nright"]\n');
  const host = shell(`${CANDELA} replay - < ${cast}; read a`);
  expect((await host.waitUntil('right')).lines.slice(0, 2)).toEqual(['left', '    right']);
});
