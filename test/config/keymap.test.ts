import { expect, test } from 'vitest';
import { KeyMatcher } from '../../src/config/keys/key-matcher.js';
import { buildKeymap } from '../../src/config/keys/keymap.js';
import { shortcutFor } from '../../src/config/keys/shortcut.js';
import { describeProblem } from '../../src/config/loading/problem.js';
import { configSchema } from '../../src/config/schema.js';
import { keyInputFor, parseKeyName } from '../../src/input/key-names.js';

const input = (name) => keyInputFor(parseKeyName(name));

function setUp(keys, keyboard = { leader: 'C-a' }, platform = 'linux', key_tables = {}) {
  const problems = [];
  const config = configSchema.parse({ keys, keyboard, key_tables });
  const keymap = buildKeymap(config, platform, (problem) => problems.push(describeProblem(problem)));
  const matcher = new KeyMatcher(keymap);
  const outcome = ({ type, steps }) =>
    steps?.map(({ action, args }) => [action, ...Object.values(args)].join(' ')).join(', ') ?? type;
  const press = (names) => names.split(' ').map((name) => outcome(matcher.match(input(name))));
  return { keymap, matcher, problems, press };
}

test.each(['linux', 'darwin'])('each default key on %s runs its own action', (platform) => {
  const { keymap, matcher } = setUp({}, {}, platform);
  for (const { keys, steps } of keymap) {
    expect(matcher.match(input(keys[0])).steps, keys[0]).toEqual(steps);
    expect(keys[0]).not.toMatch(/^ctrl\+[a-z]$/);
  }
});

test('a binding takes arguments in order or by name, or sends text', () => {
  const { press } = setUp({
    f1: 'goto_tab 3',
    f2: { action: 'scroll_rows', rows: -5 },
    f3: 'rename_tab two words',
    'Shift+Return': { send: '\n' },
  });
  expect(press('f1 f2 f3 shift+enter enter')).toEqual([
    'goto_tab 3',
    'scroll_rows -5',
    'rename_tab two words',
    'send_text \n',
    'pass',
  ]);
});

test('a default gives way under any spelling of its key', () => {
  const { press, keymap, problems } = setUp({ 'SHIFT + Control + T': false, 'ctrl+plus': 'new_tab' });
  expect(press('ctrl+shift+t ctrl+shift+=')).toEqual(['pass', 'new_tab']);
  expect(shortcutFor(keymap, 'new_tab')).toEqual(['ctrl+plus']);
  expect(problems).toEqual([]);
});

test('default_keys = false starts from nothing', () => {
  expect(setUp({ f1: 'new_tab' }, { default_keys: false }).keymap).toHaveLength(1);
});

test('a leader works as in tmux', () => {
  const { press, matcher } = setUp({
    'leader c': 'new_tab',
    'leader %': 'split_right',
    'leader C': 'close_tab',
  });
  expect(press('c ctrl+a')).toEqual(['pass', 'consumed']);
  expect(matcher.pending).toEqual(['ctrl+a']);
  expect(press('c c')).toEqual(['new_tab', 'pass']);
  expect(press('ctrl+a left_shift %')).toEqual(['consumed', 'pass', 'split_right']);
  expect(press('ctrl+a C')).toEqual(['consumed', 'close_tab']);
  expect(press('ctrl+a ctrl+a')).toEqual(['consumed', 'pass']);
  expect(press('ctrl+a x x')).toEqual(['consumed', 'consumed', 'pass']);
});

test("only the user's single keys yield, and none that a program would mistake for another", () => {
  const { matcher } = setUp({ 'ctrl+c': 'copy', 'ctrl+shift+y': 'copy', 'leader y': 'copy' });
  const matches = ['ctrl+c', 'ctrl+shift+y', 'ctrl+insert', 'ctrl+a', 'y'].map((name) =>
    matcher.match(input(name)),
  );
  expect(matches.flatMap((match) => (match.type === 'action' ? match.yields : []))).toEqual([
    'idle',
    'unmet',
    'never',
    'never',
  ]);
});

test('conflicts are reported, and the later binding wins', () => {
  const { problems, press } = setUp({
    'ctrl+e': 'copy',
    'C-e': 'paste',
    'ctrl+a': 'quit',
    'leader c': 'new_tab',
  });
  expect(problems).toEqual([
    'keys."ctrl+a": conflicts with "leader c", which starts the same way and wins',
    'keys."ctrl+e": conflicts with "C-e", which is the same key and wins',
  ]);
  expect(press('ctrl+e ctrl+a c')).toEqual(['paste', 'consumed', 'new_tab']);
});

test.each([
  [{ 'ctlr+t': 'new_tab' }, 'unknown modifier "ctlr"'],
  [{ f1: 'goto_tab' }, 'needs a value for "number"'],
  [{ f1: { action: 'new_tab', profile: 'work' } }, 'unknown profile "work"'],
  [{ f1: ['copy', 'key_table resize'] }, 'unknown key table "resize"'],
  [{ f1: { action: 'copy', when: { progam: 'vi' } } }, 'unknown condition "progam"'],
  [{ f1: { send: 'x', unless: { pane: 'above' } } }, '"pane" takes "left", "right", "up" or "down"'],
  [{ 'leader c': 'new_tab' }, 'set keyboard.leader'],
])('a bad binding costs only itself: %j', (keys, reason) => {
  const { problems, press } = setUp({ ...keys, f2: 'copy' }, {});
  expect(problems).toEqual([expect.stringContaining(reason)]);
  expect(press('f1 f2')).toEqual(['pass', 'copy']);
});

test('a binding can be a list, and is then no shortcut for any one of its actions', () => {
  const { press, keymap } = setUp({ f1: ['swap_left', { send: 'x' }, { action: 'goto_tab', number: 2 }] });
  expect(press('f1')).toEqual(['swap_left, send_text x, goto_tab 2']);
  expect(shortcutFor(keymap, 'swap_left')).toBeUndefined();
});

test.each([
  ['ignore', ['resize_left', 'pass', 'new_tab', 'consumed', 'resize_left', 'consumed', 'pass']],
  ['pass', ['resize_left', 'pass', 'new_tab', 'pass', 'resize_left', 'consumed', 'pass']],
  ['leave', ['resize_left', 'pass', 'new_tab', 'pass', 'pass', 'pass', 'pass']],
] as const)('a key table comes first, and can %s on other keys', (others, outcomes) => {
  const { press, matcher } = setUp({}, undefined, 'linux', { resize: { h: 'resize_left', f11: false } });
  expect(press('h')).toEqual(['pass']);
  matcher.table = { name: 'resize', others };
  expect(press('h f11 ctrl+shift+t x h escape h')).toEqual(outcomes);
});
