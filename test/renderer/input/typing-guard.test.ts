import { expect, test } from 'vitest';
import { TypingGuard } from '../../../src/renderer/ui/widgets/typing-guard.js';

const key = (name: string) => ({ key: name.replace('ctrl+', ''), isShortcut: name.startsWith('ctrl+') });

/** The keys, each with its time, that reach a dialog which appears at 1000. */
function admitted(before: [string, number][], after: [string, number][]) {
  const guard = new TypingGuard();
  for (const [name, at] of before) guard.noteKey(key(name), at);
  guard.noteDialog(1000);
  return after.filter(([name, at]) => guard.admits(key(name), at)).map(([, at]) => at);
}

test('a dialog that was asked for takes its answer at once', () => {
  expect(
    admitted(
      [
        ['a', 900],
        ['ctrl+w', 990],
      ],
      [['Enter', 1010]],
    ),
  ).toEqual([1010]);
});

test('one that interrupts typing takes no key until that pauses', () => {
  const typing = [
    [' ', 1100],
    ['Escape', 1500],
    ['Enter', 2000],
    ['Enter', 2800],
  ] as [string, number][];
  expect(admitted([['a', 950]], typing)).toEqual([2800]);
});

test('a command that is typed straight after the shortcut does not answer it', () => {
  expect(
    admitted(
      [['ctrl+w', 990]],
      [
        ['l', 1100],
        ['s', 1200],
        ['Enter', 1300],
      ],
    ),
  ).toEqual([]);
});
