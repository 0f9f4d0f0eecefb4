import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveVariables, valueForShell } from '../../src/platform/env-value.js';

test('only `expand` is expanded, from the inherited variables', () => {
  const variables = { A: '$HOME', B: { expand: '$A:${HOME}x:$$HOME:$UNSET' } };
  expect(resolveVariables(variables, { A: 'a', HOME: '/h' }, 'linux')).toEqual({
    A: '$HOME',
    B: 'a:/hx:$HOME:$UNSET',
  });
  expect(resolveVariables({ P: { expand: '$PATH' } }, { Path: 'C:\\' }, 'win32')).toEqual({ P: 'C:\\' });
});

test.skipIf(process.platform === 'win32')("a host's sh expands a value as we do", () => {
  const env = { SET: 'a  *$b' };
  const piece = fc.constantFrom(
    ...'$SET ${SET} $UNSET ${UNSET} $ $$ { } " \' \\ ` $(id) ! * ~ x'.split(' '),
    ' ',
    '\n',
  );
  const texts = fc.sample(fc.string({ unit: piece, maxLength: 6 }), { seed: 29, numRuns: 300 });
  const script = texts
    .map((expand) => `export V=${valueForShell({ expand })}; printf '%s\\0' "$V"`)
    .join('\n');
  expect(execFileSync('/bin/sh', ['-c', script], { env, encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(
    texts.map((expand) => resolveVariables({ V: { expand } }, env, 'linux').V),
  );
});
