import { join } from 'node:path';
import { expect, test } from 'vitest';
import { savingPane, textUnder } from '../../main/restore/support.js';
import { scratchDirectory } from '../../pty/support.js';
import { mark, ran } from '../shell/support.js';

test.each([
  ['1049', '\x1b[?1049h', '\x1b[?1049l'],
  ['47', '\x1b7\x1b[?47h', '\x1b[?47l\x1b8'],
])("clearing history over the shell's screen (mode %s) takes that off the disk", async (_, enter, leave) => {
  const parent = scratchDirectory();
  const pane = await savingPane(join(parent, 'pane'), { rows: 12 });
  const prompt = `${mark('A')}$ ${mark('B')}`;
  pane.write(`${ran('cat secret', 'a secret\n')}${prompt}vi secret\r\n${mark('C')}${enter}\x1b[Hediting`);
  await pane.flushHistory();
  expect(textUnder(parent)).toContain('a secret');

  pane.calls.clearHistory();
  await pane.flushHistory();
  expect(textUnder(parent)).not.toContain('secret');
  expect(pane.calls.screenText({ history: false })).toContain('editing');

  pane.write(`${leave}${mark('D;3')}${prompt}`);
  expect(pane.calls.screenText({ history: true })).toMatch(/cursor: 0,2\n\$\n+$/);
  expect(await pane.calls.lastCommand()).toMatchObject({ exitCode: 3 });
});
