import { expect, test } from 'vitest';
import { GivingWay } from '../../../src/pane/worker/giving-way.js';
import { manualClock } from '../../support/terminal.js';

function flood() {
  const clock = manualClock();
  const state = { typedAt: 0, rests: [] as boolean[] };
  const way = new GivingWay(
    clock,
    () => state.typedAt,
    (resting) => state.rests.push(resting),
  );
  clock.advance(10_000);
  return { clock, way, rests: state.rests, type: () => (state.typedAt = clock.now()) };
}

test('a flood rests while the user types elsewhere, and runs free soon after', () => {
  const { clock, way, rests, type } = flood();
  type();
  way.noteOutput(40_000);
  expect(rests).toEqual([true]);
  clock.advance(501);
  way.noteOutput(40_000);
  expect(rests).toEqual([true, false]);
});

test('a larger portion rests for longer', () => {
  const { clock, way, rests, type } = flood();
  type();
  way.noteOutput(64_000);
  clock.advance(63);
  expect(rests).toEqual([true]);
  clock.advance(1);
  expect(rests).toEqual([true, false]);
});

test('ordinary output, and a pane that is typed into, do not rest', () => {
  const { way, rests, type } = flood();
  type();
  way.noteOutput(4000);
  way.noteInput();
  way.noteOutput(40_000);
  expect(rests).toEqual([]);
});
