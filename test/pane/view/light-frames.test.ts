import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WINDOW_VIEWER } from '../../../src/protocol/pane.js';
import { pictureText, testPane } from '../../support/terminal.js';

/** A pane whose view has taken its first frame, and acknowledged `ahead` more. */
function shownPane(ahead: number, size = {}) {
  const handle = testPane(size);
  handle.calls.setVisible(true);
  handle.calls.acknowledgeFrame(WINDOW_VIEWER, ahead);
  const frames = () => handle.events.flatMap((event) => (event.type === 'frame' ? event.frame : [])).slice(1);
  return {
    ...handle,
    frames,
    acknowledged: () => frames().map(({ isAcknowledged }) => isAcknowledged),
    shown: () => pictureText(handle.pictures.at(-1)!)[0],
    spin(turns: number) {
      for (let turn = 0; turn < turns; turn++) {
        handle.clock.advance(50);
        handle.write(`\r${turn % 10}`);
        handle.clock.advance(50);
      }
    },
  };
}

test('a viewer that has stalled gets the light frames that it acknowledged in advance, and one more', () => {
  const { spin, acknowledged, calls, shown } = shownPane(3);
  spin(8);
  expect(acknowledged()).toEqual([true, true, true, false]);
  calls.acknowledgeFrame();
  expect(shown()).toBe('7');
});

test('a frame that is large, or close behind another, waits for its own acknowledgement', () => {
  const large = shownPane(9, { cols: 80, rows: 24 });
  large.clock.advance(100);
  large.write('x'.repeat(80 * 24));
  large.clock.advance(100);
  expect(large.acknowledged()).toEqual([false]);

  const hasty = shownPane(9);
  hasty.clock.advance(100);
  for (const letter of 'abc') {
    hasty.write(letter);
    hasty.clock.advance(5);
  }
  expect(hasty.acknowledged()).toEqual([true, false]);
});

test('whatever the pace, a viewer that answers only when asked ends with the whole picture', () => {
  const step = fc.tuple(fc.constantFrom('a', '\rb', 'cd\r\n', '\x1b[H'), fc.nat(40), fc.boolean());
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), fc.nat(4), (steps, ahead) => {
      const { write, clock, calls, frames, pictures, picture } = shownPane(ahead);
      let answered = 0;
      const owed = () => frames().filter(({ isAcknowledged }) => !isAcknowledged).length - answered;
      const answer = () => owed() > 0 && (answered++, calls.acknowledgeFrame(WINDOW_VIEWER, ahead));
      for (const [text, ms, isAwake] of steps) {
        write(text);
        clock.advance(ms);
        expect(owed()).toBeLessThanOrEqual(1);
        if (isAwake) answer();
      }
      clock.advance(100);
      answer();
      expect(pictureText(pictures.at(-1)!)).toEqual(pictureText(picture()));
    }),
    { seed: 1 },
  );
});

test("a spinner's turn is published at once, and other output is gathered again", () => {
  const { spin, write, clock, shown } = shownPane(32);
  spin(12);
  write('\rx');
  expect(shown()).toBe('x');
  clock.advance(100);
  write('\rfirst half');
  expect(shown()).toBe('x');
});

test('updates that come in two alike writes are never taken for a spinner', () => {
  const { write, clock, pictures } = shownPane(32);
  for (let turn = 0; turn < 20; turn++) {
    clock.advance(100);
    write('\r\x1b[K');
    clock.advance(1);
    write(`ab${turn % 10}`);
  }
  expect(pictures.slice(1).map((picture) => pictureText(picture)[0])).not.toContain('');
});

test("a flood's frames that were acknowledged in advance come at a display's pace, and soon run out", () => {
  const { write, clock, frames, acknowledged } = shownPane(8);
  const counts = Array.from({ length: 8 }, (_, turn) => {
    write(`${'\r'.repeat(128 * 1024)}${turn}`);
    clock.advance(9);
    return frames().length;
  });
  expect(counts).toEqual([1, 2, 2, 3, 3, 3, 3, 3]);
  expect(acknowledged()).toEqual([true, true, false]);
});
