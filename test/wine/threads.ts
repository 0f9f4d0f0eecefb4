import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PathProbe } from '../../src/platform/path-probe.js';

export function threadTests() {
  test('the thread that looks at paths starts', async () => {
    const probe = new PathProbe(1);
    const kinds = await Promise.all(['package.json', 'src', 'none'].map((path) => probe.kindOf(path)));
    assert.deepEqual(kinds, ['file', 'directory', 'missing']);
  });
}
