import { expect, test } from 'vitest';
import { isRunning } from '../../src/main/restore/owner.js';
import { sendSignal } from '../../src/platform/send-signal.js';
import { CAN_BE_ORDINARY_USER, CANDELA, ORDINARY_USER } from '../support/launched.js';
import { expectToOutliveTerminal, launchFromTerminal, parentOf } from '../support/outer-terminal.js';

test('a window of -e that was kept running outlives its terminal', async () => {
  await expectToOutliveTerminal(CANDELA, ['-o', 'font.size=9', '-e', 'bash']);
});

test('so does that of a plain launch, for an ordinary user too', async () => {
  await expectToOutliveTerminal([...(CAN_BE_ORDINARY_USER ? ORDINARY_USER : []), ...CANDELA], []);
});

test("a window stays when the launch's process group is killed", async () => {
  const { terminal, pid, candela } = await launchFromTerminal(CANDELA, []);
  sendSignal(-parentOf(pid), 'SIGKILL');
  await terminal.waitUntil('status 137');
  await terminal.close();
  await candela('ctl', 'send-text', 'echo $((6 * 7))\r');
  expect(await candela('ctl', 'wait', '--text', '42')).toMatch(/^42$/m);
});

test.each(['Ctrl+C', 'SIGTERM'])('%s quits the app before the prompt returns', async (how) => {
  const { terminal, pid } = await launchFromTerminal(CANDELA, []);
  if (how === 'Ctrl+C') await terminal.press('ctrl+c');
  else sendSignal(parentOf(pid));
  await terminal.waitUntil('status 0');
  expect(isRunning(pid)).toBe(false);
});
