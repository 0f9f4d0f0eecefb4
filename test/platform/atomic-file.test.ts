import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeAtomically, writeAtomicallySync } from '../../src/platform/atomic-file.js';
import { scratchDirectory } from '../pty/support.js';

const modeOf = (path: string) => statSync(path).mode & 0o777;

describe.each([writeAtomically, writeAtomicallySync])('$name', (write) => {
  test('replaces a file, for its owner only', async () => {
    const file = join(scratchDirectory(), 'new', 'file');
    await write(file, 'first');
    await write(file, 'second');
    expect(readFileSync(file, 'utf8')).toBe('second');
    expect([modeOf(dirname(file)), modeOf(file)]).toEqual([0o700, 0o600]);
    expect(readdirSync(dirname(file))).toEqual(['file']);
  });

  test('leaves nothing behind when it fails', async () => {
    const folder = scratchDirectory();
    mkdirSync(join(folder, 'taken'));
    await expect(async () => write(join(folder, 'taken'), 'text')).rejects.toThrow('EISDIR');
    expect(readdirSync(folder)).toEqual(['taken']);
  });
});

test('a mode is given whatever the umask', () => {
  const file = join(scratchDirectory(), 'file');
  writeAtomicallySync(file, 'text', { mode: 0o666 });
  expect(modeOf(file)).toBe(0o666);
});
