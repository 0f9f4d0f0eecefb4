import { expect, test } from 'vitest';
import { quickLabels, quickTargets } from '../../../src/grid/search/quick-targets.js';
import { findPane, numbered } from '../find/support.js';

function targetsIn(text: string) {
  const { terminal, viewport } = findPane(text, { cols: 30, rows: 8 }).pane;
  return quickTargets(terminal, viewport.rows()).map(({ kind, text }) => `${kind} ${text}`);
}

test.each([
  ['see (https://example.com/a/b_(c)?q=1).', ['link https://example.com/a/b_(c)?q=1']],
  ['\x1b]8;;https://example.com/x\x1b\\docs/a.md\x1b]8;;\x1b\\', ['link https://example.com/x']],
  ['at src/pane/été.ts:12:5: error', ['path src/pane/été.ts:12:5']],
  ['Edit ~/.config/x, /etc/hosts or ../up/.', ['path ~/.config/x', 'path /etc/hosts', 'path ../up/.']],
  ['modified: README.md and notes.txt.', ['path README.md', 'path notes.txt']],
  ['C:\\Users\\me\\a.txt', ['path C:\\Users\\me\\a.txt']],
  ['8a4c7f0..063ac96 sha256:0123abcd0123', ['text 8a4c7f0', 'text 063ac96', 'text 0123abcd0123']],
  ['123e4567-e89b-12d3-a456-426614174000', ['text 123e4567-e89b-12d3-a456-426614174000']],
  [
    '192.0.2.1:8080 192.0.2.0/24 localhost:3000',
    ['text 192.0.2.1:8080', 'text 192.0.2.0/24', 'text localhost:3000'],
  ],
  ['2001:db8::1/64 ::1 00:00:5e:00:53:af', ['text 2001:db8::1/64', 'text ::1', 'text 00:00:5e:00:53:af']],
  ['<me@example.com> git@example.com:a/b.git', ['text me@example.com', 'text git@example.com:a/b.git']],
  ['notes/2.5.0.3.txt store/pkg@a.b/x', ['path notes/2.5.0.3.txt', 'path store/pkg@a.b/x']],
  ['to redis://me@192.0.2.1:6379/0.', ['link redis://me@192.0.2.1:6379/0']],
  ['+++ b/src/a.py\r\nsee b/src/a.py', ['path src/a.py', 'path b/src/a.py']],
  ['diff --git i/Makefile w/Makefile', ['path Makefile', 'path Makefile']],
  ['‘src/a.py’ 已修改：app.py，请', ['path src/a.py', 'path app.py']],
  ['src/a.py#L12C3 app.py#L12-L20.', ['path src/a.py#L12C3', 'path app.py#L12-L20']],
  ['«https://example.com/a»', ['link https://example.com/a']],
  ['0xDEADBEEF #1e90ff', ['text 0xDEADBEEF', 'text #1e90ff']],
  ['12/25/2026 12:30:45 3/4 e.g. v1.2 std::add console.log(x) </div>', []],
])('%j offers %j', (text, targets) => {
  expect(targetsIn(text)).toEqual(targets);
});

test('a link that begins above the view is offered whole', () => {
  const url = `https://example.com/${'a'.repeat(300)}`;
  expect(targetsIn(url)).toEqual([`link ${url}`]);
});

test.each([1, 26, 27, 600])('none of %i labels begins another, and they are short', (count) => {
  const labels = quickLabels(count);
  expect(new Set(labels).size).toBe(count);
  expect(
    labels.filter((label) => labels.some((other) => other !== label && other.startsWith(label))),
  ).toEqual([]);
  expect(labels.at(-1)).toHaveLength(count > 26 ? 2 : 1);
});

function started(text: string, rows = 4) {
  const pane = findPane(text, { rows });
  pane.calls.toggleMode('quick-select');
  const labels = () => {
    const { mode } = pane.picture().state;
    return (
      mode?.name === 'quick-select' && mode.labels.map(({ row, col, label }) => `${row}:${col} ${label}`)
    );
  };
  return { ...pane, labels };
}

test('the nearest text has the easiest label, and equal texts share one', () => {
  expect(started('/a/b\r\n/c/d /a/b').labels()).toEqual(['1:5 a', '1:0 s', '0:0 a']);
});

test.each([
  ['s', 'copy'],
  ['z1s', 'copy'],
  ['<shift+s>', 'open'],
  ['<tab>s', 'open'],
  ['<tab><tab>s', 'paste'],
])('%s means %s', async (keys, action) => {
  expect(await started('/a/b /c/d').keys(keys)).toEqual({
    active: false,
    choice: { action, text: '/a/b', kind: 'path', line: action === 'open' ? 0 : undefined },
  });
});

test('the first letter of a long label narrows the choice', async () => {
  const pane = started(
    numbered(1, 28, (n) => `/file/${n}`),
    30,
  );
  await pane.keys('q');
  expect(pane.labels()).toEqual(['2:0 qa', '1:0 qs', '0:0 qd']);
  expect((await pane.keys('<backspace>qd')).choice?.text).toBe('/file/1');
});

test('a label stays through output, and goes with its text', async () => {
  const pane = started('/a/b\r\n/c/d');
  pane.write(`\r/e/f\r\n${numbered(1, 20)}`);
  expect(pane.labels()).toEqual(['0:0 s']);
  expect(await pane.keys('a')).toEqual({ active: true });
  expect((await pane.keys('s')).choice?.text).toBe('/a/b');
});

test('with nothing to pick it says so', () => {
  expect(() => started('plain words')).toThrow(/No link, path/);
});
