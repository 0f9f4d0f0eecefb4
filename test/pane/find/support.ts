import { setImmediate } from 'node:timers/promises';
import { parseKeyName, keyInputFor } from '../../../src/input/key-names.js';
import type { FindQuery } from '../../../src/protocol/find.js';
import type { Highlight, Picture } from '../../../src/protocol/frame.js';
import { pictureText, type TestOptions, testPane } from '../../support/terminal.js';

export const numbered = (from: number, to: number, text = (n: number) => `line ${n}`) =>
  Array.from({ length: to - from + 1 }, (_, index) => `${text(from + index)}\r\n`).join('');

/** Each highlight of a kind as `row:start-end`. */
export const spansOf = ({ state }: Picture, kind: Highlight['kind']) =>
  state.highlights
    .filter((each) => each.kind === kind)
    .map(({ row, start, end }) => `${row}:${start}-${end}`);

export function findPane(text: string, options: TestOptions = {}) {
  const test = testPane({ cols: 20, rows: 4, ...options });
  test.write(text);

  /** The picture once history has been scanned. */
  async function settled() {
    do await setImmediate();
    while (test.picture().state.find?.counting);
    await setImmediate();
    return test.picture();
  }

  return {
    ...test,
    settled,
    shown: () => pictureText(test.picture()),
    async find(text: string, options: Partial<FindQuery> = {}) {
      test.calls.find({ text, regex: false, matchCase: false, filter: false, ...options });
      return (await settled()).state.find!;
    },
    /** The row of the view that has the current match. */
    currentRow() {
      const picture = test.picture();
      return pictureText(picture)[picture.state.highlights.find(({ kind }) => kind === 'current-match')!.row];
    },
    /** Types characters, and named keys in angle brackets, into the mode. */
    async keys(keys: string) {
      let outcome;
      for (const [key, name] of keys.matchAll(/<([a-z][\w+]+)>|./gu)) {
        outcome = await test.drive(name ? keyInputFor(parseKeyName(name)) : key);
      }
      return outcome;
    },
  };
}
