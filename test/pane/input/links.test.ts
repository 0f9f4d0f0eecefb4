import { expect, test } from 'vitest';
import { detectUrls } from '../../../src/grid/search/link-detection.js';
import { SUPER } from '../../../src/input/key.js';
import { decideLink } from '../../../src/main/features/input/link-policy.js';
import { openPane } from '../support.js';

test.each([
  ['see https://a.test/x?y=1#z.', ['https://a.test/x?y=1#z']],
  ['(https://a.test/Foo_(bar)), then', ['https://a.test/Foo_(bar)']],
  ['[https://a.test](https://b.test)', ['https://a.test', 'https://b.test']],
  ["'http://[::1]:80/a','x' https://a.test/it's", ['http://[::1]:80/a', "https://a.test/it's"]],
  ['│HTTPS://a.test/漢字│ 「https://b.test」。', ['HTTPS://a.test/漢字', 'https://b.test']],
  ['www.a.test, <mailto:me@a.test>', ['https://www.a.test', 'mailto:me@a.test']],
  [
    'https://a.test/x,https://b.test;www.c.test',
    ['https://a.test/x', 'https://b.test', 'https://www.c.test'],
  ],
  ['https://a.test/@1,2;z', ['https://a.test/@1,2;z']],
  ['https:// http://... xhttp://a www.', []],
])('the URLs in %s', (text, targets) => {
  expect([...detectUrls(text)].map(({ target }) => target)).toEqual(targets);
});

test('a wrapped URL is underlined, shown and opened', () => {
  const { mouse, view, events } = openPane('漢 http://a.test/b c');
  mouse.move([1, 1]);
  expect(view().highlights).toEqual([
    { row: 0, start: 3, end: 10, kind: 'link' },
    { row: 1, start: 0, end: 8, kind: 'link' },
  ]);
  mouse.click([1, 1], { mods: SUPER });
  mouse.move([9, 1]);
  expect(events.filter(({ type }) => type.startsWith('link'))).toMatchObject([
    { type: 'link-hover', target: 'http://a.test/b' },
    { type: 'link-open', target: 'http://a.test/b' },
    { type: 'link-hover', target: undefined },
  ]);
});

test('a resting pointer finds no link while text races by, and the one that stops under it', async () => {
  const { mouse, view, write, events } = openPane('http://a.b');
  mouse.move([1, 0]);
  view();
  write('\nhttp://c.d'.repeat(20));
  expect(view().highlights).toEqual([]);
  await expect
    .poll(() => events.findLast(({ type }) => type === 'link-hover'))
    .toMatchObject({ target: 'http://c.d' });
});

test('an OSC 8 link shows its own target, in every piece with its id', () => {
  const link = (text: string) => `\x1b]8;id=1;https://true.test\x07${text}\x1b]8;;\x07`;
  const { mouse, view, events } = openPane(`${link('http://x.y')}\n- ${link('ab')}`);
  mouse.move([0, 0]);
  expect(events).toContainEqual({ type: 'link-hover', target: 'https://true.test', row: 0, line: 0 });
  expect(view().highlights).toMatchObject([
    { row: 0, start: 0, end: 10 },
    { row: 1, start: 2, end: 4 },
  ]);
});

test('a plain click opens nothing, nor does one whose link changed under it', () => {
  const { mouse, write, events } = openPane('http://a.b');
  mouse.click([1, 0]);
  mouse.press([1, 0], { mods: SUPER });
  write('\rhttp://c.d');
  mouse.release([1, 0], { mods: SUPER });
  expect(events.map(({ type }) => type)).not.toContain('link-open');
});

test.each([
  ['HTTPS://аpple.test/a b\u202e', 'https://xn--pple-43d.test/a%20b%E2%80%AE', false],
  ['file://Box/tmp/a', 'file:///tmp/a', true],
  ['vscode://file/a', 'vscode://file/a', true],
])('opening %s', (target, url, mustAsk) => {
  expect(decideLink(target, ['Https'], 'box')).toMatchObject({ url, mustAsk });
});

test.each([
  ['--help', 'is not a URL'],
  ['file://other/a', 'on another machine'],
  ['file:////other/share', 'on another machine'],
])('%s is refused', (target, message) => {
  expect(() => decideLink(target, ['file'], 'box')).toThrow(message);
});
