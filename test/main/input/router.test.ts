import { setImmediate as turn } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { keyInputFor, parseKeyName } from '../../../src/input/key-names.js';
import { InputRouter } from '../../../src/main/input/router.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

const forever = () => new Promise<never>(() => {});
const COPY = { steps: [{ action: 'copy' }], yields: 'idle' };

/** Two windows of two panes. `log` has what programs and actions got. */
function setUp(applies: () => boolean | Promise<boolean> = () => true) {
  const log: string[] = [];
  const paneNamed = (id: string) => ({
    id,
    state: {},
    terminal: { noteInputFrom() {}, send: (_, { key, type }) => log.push(`${id} ${type} ${key}`) },
  });
  const [one, two] = ['a', 'b'].map((name) => ({ panes: [1, 2].map((n) => paneNamed(name + n)) }));
  const app = {
    focused: (window) => ({ window, tab: {}, pane: window.panes[0] }),
    actions: { applies, run: async ({ action }) => log.push(action) },
  };
  const router = new InputRouter(app as never);
  const key = (window, name, bound?, type = 'press') =>
    router.key(window, { ...keyInputFor(parseKeyName(name)), type }, bound);
  const stroke = (bound) => {
    for (const type of ['press', 'repeat']) key(one, 'ctrl+c', bound, type);
    key(one, 'ctrl+c', undefined, 'release');
  };
  return { app, router, log, one, two, key, stroke };
}

async function settle() {
  for (let turns = 0; turns < 12; turns++) await turn();
}

test('an ordinary key reaches its pane in the same turn', () => {
  const { log, one, key } = setUp();
  key(one, 'x');
  expect(log).toEqual(['a1 press x']);
});

test.each([
  ['applies', [true, true], ['copy', 'copy']],
  ['does not apply', [false, true], ['a1 press c', 'a1 repeat c', 'a1 release c']],
  ['stops applying', [true, false], ['copy']],
])(
  'a held key whose action %s goes where its press went, and the next key follows',
  async (_, answers, got) => {
    const { log, one, key, stroke } = setUp(async () => answers.shift()!);
    stroke(COPY);
    key(one, 'x');
    await settle();
    expect(log).toEqual([...got, 'a1 press x']);
  },
);

test('when the focus moves under a held key, its release follows its press and its repeats stop', () => {
  const { log, one, key } = setUp();
  key(one, 'x');
  one.panes.reverse();
  for (const type of ['repeat', 'release']) key(one, 'x', undefined, type);
  expect(log).toEqual(['a1 press x', 'a1 release x']);
});

test('a binding that does not yield runs unasked, also on repeats whose press went elsewhere', () => {
  const { log, one, key } = setUp(() => false);
  key(one, 'ctrl+tab', { steps: [{ action: 'next_tab' }], yields: 'never' }, 'repeat');
  expect(log).toEqual(['next_tab']);
});

test("work that hangs holds one window's keys, for two seconds", () => {
  const { router, log, one, two, key } = setUp();
  void router.hold(one, forever);
  key(one, 'x');
  key(two, 'y');
  expect(log).toEqual(['b1 press y']);
  vi.advanceTimersByTime(2000);
  expect(log).toEqual(['b1 press y', 'a1 press x']);
});

test('a pane that does not answer keeps its own keys in order, and holds no other pane again', () => {
  const { app, log, one, key } = setUp();
  const { pane } = app.focused(one);
  pane.state.mode = 'copy';
  pane.terminal.call = (_, input) => (log.push(`mode ${input.key}`), forever());
  key(one, 'j');
  key(one, 'k');
  vi.advanceTimersByTime(2000);
  one.panes.reverse();
  key(one, 'x');
  vi.advanceTimersByTime(8000);
  key(one, 'y');
  expect(log).toEqual(['mode j', 'a2 press x', 'mode k', 'a2 press y']);
});
