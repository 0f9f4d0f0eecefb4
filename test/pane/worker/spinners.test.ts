import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TitlePace } from '../../../src/pane/worker/title-pace.js';
import { savingPane, textUnder } from '../../main/restore/support.js';
import { scratchDirectory } from '../../pty/support.js';
import { manualClock } from '../../support/terminal.js';

function titlesSent(isSeen: boolean) {
  const clock = manualClock();
  const sent: string[] = [];
  const pace = new TitlePace(
    clock,
    () => isSeen,
    ({ title }) => sent.push(title),
  );
  for (let frame = 1; frame <= 100; frame++) {
    clock.advance(100);
    pace.emit({ type: 'title', title: `${frame}` });
  }
  clock.advance(1000);
  return sent;
}

test('a title that spins out of sight is sent once a second, and its last is never lost', () => {
  expect(titlesSent(true)).toHaveLength(100);
  expect(titlesSent(false).slice(6).map(Number)).toEqual([9, 19, 29, 39, 49, 59, 69, 79, 89, 99, 100]);
});

test("a spinner's frames are not saved, but new lines among them are, and so is its end", async () => {
  const folder = join(scratchDirectory(), 'pane');
  const { write, clock, historySettled } = await savingPane(folder);
  let frame = 0;
  async function spin(seconds: number) {
    for (const end = frame + 10 * seconds; frame < end; await historySettled()) {
      write(`\r\x1b[Kframe ${++frame}.`);
      clock.advance(100);
    }
    return textUnder(folder);
  }
  write('first\r\n');
  const before = await spin(6);
  expect(before).toContain('first');
  expect(await spin(30)).toBe(before);
  write('\r\nsecond\r\n');
  expect(await spin(6)).toContain('second');
  clock.advance(500);
  await historySettled();
  expect(textUnder(folder)).toContain(`frame ${frame}.`);
});

test('a change that comes ahead of a late timer does not put the beat off', () => {
  const clock = manualClock();
  const late = { now: clock.now, after: (ms: number, ring: () => void) => clock.after(ms + 50, ring) };
  const sent: number[] = [];
  const pace = new TitlePace(
    late,
    () => false,
    () => sent.push(clock.now()),
  );
  for (let frame = 1; frame <= 50; frame++) {
    clock.advance(100);
    pace.emit({ type: 'title', title: `${frame}` });
  }
  expect(sent.slice(6).map((time) => time % 10_000)).toEqual([1000, 2000, 3000, 4000, 5000]);
});
