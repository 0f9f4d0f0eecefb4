import { expect, test } from 'vitest';
import { ALT, CTRL, SHIFT } from '../../src/input/key.js';
import { encodeMouse, type MouseProtocol, type MouseReport, StepAccumulator } from '../../src/input/mouse.js';
import { wheelMovement } from '../../src/renderer/input/pointer.js';

type Case = [MouseProtocol['mouseTracking'], MouseProtocol['mouseEncoding'], Partial<MouseReport>, string?];

test.each<Case>([
  ['button', 'legacy', {}, '\x1b[M #%'],
  ['button', 'legacy', { type: 'release', mods: CTRL }, '\x1b[M3#%'],
  ['button', 'legacy', { x: 500 }, '\x1b[M \xff%'],
  ['button', 'utf8', { x: 500 }, '\x1b[M \xc8\x95%'],
  ['button', 'urxvt', { type: 'release' }, '\x1b[35;3;5M'],
  ['button', 'sgr', { type: 'release', button: 'right', mods: SHIFT | ALT }, '\x1b[<14;3;5m'],
  ['button', 'sgr', { button: 'wheel-down' }, '\x1b[<65;3;5M'],
  ['button', 'sgr', { button: 'back' }, '\x1b[<128;3;5M'],
  ['button', 'sgr', { type: 'move' }],
  ['drag', 'sgr', { type: 'move' }, '\x1b[<32;3;5M'],
  ['drag', 'sgr', { type: 'move', button: undefined }],
  ['any', 'sgr', { type: 'move', button: undefined }, '\x1b[<35;3;5M'],
  ['x10', 'legacy', { mods: CTRL }, '\x1b[M #%'],
  ['x10', 'legacy', { type: 'release' }],
  ['x10', 'legacy', { button: 'wheel-up' }],
  ['off', 'sgr', {}],
])('%s tracking, %s encoding: %j', (...[mouseTracking, mouseEncoding, changes, expected]) => {
  const report: MouseReport = { type: 'press', button: 'left', mods: 0, x: 2, y: 4, ...changes };
  const bytes = encodeMouse(report, { mouseTracking, mouseEncoding });
  expect(bytes && Buffer.from(bytes).toString('latin1')).toBe(expected);
});

test('fractions of a row add up, and turning round starts afresh', () => {
  const rows = new StepAccumulator();
  expect([0.4, 0.4, 0.4, 0.7, -0.5, -0.5].map((amount) => rows.add(amount))).toEqual([0, 0, 1, 0, 0, -1]);
});

test.each([
  ['a wheel notch', { deltaY: 100, wheelDeltaY: -120 }, { unit: 'notches', deltaY: 1 }],
  ['a trackpad', { deltaX: 1, deltaY: 40, wheelDeltaY: -120 }, { unit: 'cells', deltaX: 0, deltaY: 2 }],
  ['Shift and a notch', { deltaX: -120, wheelDeltaX: 120, shiftKey: true }, { deltaX: 0, deltaY: -1 }],
])('%s', (_, event, expected) => {
  const movement = wheelMovement(
    { deltaX: 0, deltaY: 0, shiftKey: false, ...event },
    { width: 10, height: 20 },
  );
  expect(movement).toMatchObject(expected);
});
