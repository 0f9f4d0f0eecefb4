import fc from 'fast-check';
import { expect, test } from 'vitest';
import { key } from '../../input/support.js';
import { findPane, numbered } from '../find/support.js';

const VIEWER = 7;
const FILTER = { text: 'line 1', regex: false, matchCase: false, filter: true };
const MODES = ['copy', 'quick-select', 'rewind', 'filter'] as const;
const REPORTS_ALL_KEYS = '\x1b[>11u';

function paneIn(mode?: (typeof MODES)[number], modes = '') {
  const pane = findPane(`${numbered(1, 30, (n) => `line ${n} /a/b`)}${modes}`);
  pane.clock.advance(1000);
  const enter = (name) => (name === 'filter' ? pane.calls.find(FILTER) : pane.calls.toggleMode(name));
  if (mode) enter(mode);
  const isLive = () => {
    const { state } = pane.pane.standIn?.() ?? pane.pane.capture();
    return !state.mode && !state.rewind && state.filter === undefined;
  };
  const chosen = () => pane.events.filter(({ type }) => type === 'chosen');
  return { ...pane, enter, isLive, chosen };
}

const strokes = (text: string) => [...text].map((each) => key(each));

test.each(MODES)('a broadcast, a script and an action end %s, and reach the program', async (mode) => {
  const sends = [
    (calls) => calls.key(key('x'), 'broadcast'),
    (calls) => calls.paste('x', true, 'broadcast'),
    (calls) => calls.scriptInput({ type: 'keys', keys: [key('x')] }),
    (calls) => calls.scriptInput({ type: 'text', text: 'x' }),
    (calls) => calls.sendBytes(Buffer.from('x')),
  ];
  for (const send of sends) {
    const { calls, sent, isLive, events } = paneIn(mode);
    await send(calls);
    expect([sent, isLive(), events.at(-1)]).toEqual([['x'], true, { type: 'mode-ended' }]);
  }
});

test.each(MODES)('Escape from a viewer ends %s, also in a read-only pane', async (mode) => {
  const { calls, sent, isLive } = paneIn(mode, REPORTS_ALL_KEYS);
  calls.setReadOnly(true);
  await calls.strokes([key('escape')], VIEWER);
  expect([sent, isLive()]).toEqual([[], true]);
  expect(() => calls.strokes([key('x')], VIEWER)).toThrow('read-only');
});

test.each(MODES)('in %s, replies and focus reports pass, and the pointer does not', (mode) => {
  const { calls, sent, write, isLive } = paneIn(mode, '\x1b[?1003;1004h');
  write('\x1b[5n');
  calls.focus(true);
  calls.key(key('left_shift'), 'broadcast');
  calls.pointer({ type: 'press', button: 'left', clicks: 1, row: 1, col: 1, mods: 0 });
  calls.wheel({ unit: 'notches', deltaX: 0, deltaY: 1, row: 1, col: 1, mods: 0 });
  expect([sent, isLive()]).toEqual([['\x1b[0n', '\x1b[I'], false]);
});

test.each(MODES)('a key and a button that were down before %s are released to the program', async (mode) => {
  const { calls, sent, enter } = paneIn(undefined, `${REPORTS_ALL_KEYS}\x1b[?1002;1006h`);
  const place = { button: 'left', row: 0, col: 0, mods: 0 } as const;
  calls.key(key('a'));
  calls.pointer({ ...place, type: 'press', clicks: 1 });
  enter(mode);
  calls.pointer({ ...place, type: 'move', col: 3 });
  calls.pointer({ ...place, type: 'release' });
  await calls.key(key('a', { type: 'release' }));
  expect(sent).toEqual(['\x1b[97u', '\x1b[<0;1;1M', '\x1b[<0;1;1m', '\x1b[97;1:3u']);
});

test('the key that ends a mode does not repeat into the program', async () => {
  const { calls, sent } = paneIn('copy', REPORTS_ALL_KEYS);
  for (const type of ['press', 'repeat', 'release'] as const) await calls.key(key('q', { type }));
  expect(sent).toEqual([]);
});

test("keys that do not wait for a mode's answer keep their order", async () => {
  const { calls, sent, chosen } = paneIn('copy');
  await Promise.all(strokes('kyyls').map((each) => calls.key(each)));
  expect([sent, chosen()]).toMatchObject([['l', 's'], [{ choice: { text: 'line 30 /a/b' }, viewer: 0 }]]);
});

test('what an attached viewer pastes from quick select comes before its next key', async () => {
  const { calls, sent, chosen } = paneIn('quick-select');
  await calls.strokes([key('tab'), key('tab'), ...strokes('ax')], VIEWER);
  expect([sent, chosen()]).toEqual([['/a/b', 'x'], []]);
});

test('a search that a script cuts off does not go on in the shell, until the user pauses', async () => {
  const { calls, sent, clock } = paneIn('rewind');
  await calls.key(key('r'));
  await calls.scriptInput({ type: 'text', text: 'script' });
  for (const name of ['m', 'enter']) {
    clock.advance(700);
    expect(() => calls.key(key(name))).toThrow('back to its live screen');
  }
  clock.advance(1000);
  calls.key(key('x'));
  expect(sent).toEqual(['script', 'x']);
});

test('whatever modes and sources do, nothing typed reaches the program behind another picture', async () => {
  const source = fc.constantFrom(0, VIEWER, 'broadcast', 'script');
  const name = fc.constantFrom(...'aqyk/', 'enter', 'escape', 'tab', 'left', 'ctrl+c', 'left_shift');
  const place = { row: 1.5, col: 2.5, mods: 0, button: 'left', clicks: 1 };
  const call = (called: string, ...args: fc.Arbitrary<unknown>[]) => fc.tuple(fc.constant(called), ...args);
  const step = fc.oneof(
    call('toggleMode', fc.constantFrom('copy', 'quick-select', 'rewind')),
    call('find', fc.constantFrom(FILTER, { ...FILTER, filter: false })),
    call('closeFind'),
    call('setReadOnly', fc.boolean()),
    call('scroll', fc.constant({ by: 'pages', amount: -1 })),
    call('write', fc.constantFrom('line 1\r\n', '\x1b[?1049h', '\x1b[?1049l', '\x1b[?1003h', '\x1b[?1003l')),
    call('advance', fc.constantFrom(50, 1000)),
    call(
      'key',
      fc.tuple(name, fc.constantFrom('press', 'repeat')).map(([each, type]) => key(each, { type })),
      source,
    ),
    call('strokes', fc.array(name.map((each) => key(each))), source),
    call('text', fc.constantFrom('é', 'two words'), source),
    call('paste', fc.constant('a\n'), fc.boolean(), source),
    call('sendBytes', fc.constant(Buffer.from('x'))),
    call(
      'scriptInput',
      fc.constantFrom(
        { type: 'text', text: 'x' },
        { type: 'paste', text: 'x' },
        { type: 'click', at: { row: 0, col: 0 }, button: 'left', mods: 0 },
      ),
    ),
    call('pointer', fc.constantFrom({ ...place, type: 'move', col: 5 }, { ...place, type: 'press' })),
    call('wheel', fc.constant({ ...place, unit: 'notches', deltaX: 0, deltaY: -1 })),
  );
  const REFUSAL = /read-only|live screen|is in view|mouse tracking/;
  let passed = 0;
  const property = fc.asyncProperty(
    fc.array(fc.tuple(step, fc.boolean()), { size: 'medium' }),
    async (steps) => {
      const { pane, calls, write, clock, isLive, events } = paneIn();
      const all = { ...calls, write, advance: (ms) => clock.advance(ms) };
      const blind: string[] = [];
      pane.on('input', (bytes) => {
        const text = Buffer.from(bytes).toString();
        // A button's release follows its press.
        if (!isLive() && !text.startsWith('\x1b[M#')) blind.push(text);
        passed++;
      });
      const running = [];
      for (const [[called, ...args], waits] of steps) {
        running.push(
          (async () => all[called](...args))().catch((error) => expect(error.message).toMatch(REFUSAL)),
        );
        if (waits) await new Promise(setImmediate);
      }
      // A search in copy mode holds later keys until its deadline.
      const ticking = setInterval(() => clock.advance(1000));
      await Promise.all(running).finally(() => clearInterval(ticking));
      expect(blind).toEqual([]);
      expect(events.findLast(({ type }) => type.startsWith('mode-'))?.type !== 'mode-changed').toBe(isLive());
      pane.dispose();
    },
  );
  await fc.assert(property, { seed: 28, numRuns: 200 });
  expect(passed).toBeGreaterThan(500);
});
