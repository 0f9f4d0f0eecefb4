import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TestApp } from '../../support/app.js';
import { Sshd } from '../../support/sshd.js';
import { Tmux } from '../../support/tmux.js';

let app: TestApp;
let sshd: Sshd;
let tmux: Tmux;

beforeAll(async () => {
  sshd = await Sshd.start();
  tmux = new Tmux(sshd.temp, sshd.home);
  app = await TestApp.launch({
    config: 'scrollback.lines = 100000\n[profiles.far]\nhost = "slow"\ntmux = "main"',
    env: sshd.env,
  });
});
afterAll(async () => {
  await app.close();
  await tmux.stop();
  await sshd.close();
});

test('a flood of equal lines over a slow link arrives whole or is marked, and a reconnect adds nothing', async () => {
  const line = 'the same line '.repeat(5).trim();
  writeFileSync(
    join(sshd.home, 'flood'),
    `${`${line}\n`.repeat(25_000)}different\n${`${line}\n`.repeat(15_000)}`,
  );
  await app.action('new_tab', { profile: 'far' });
  await app.waitFor(/^remote\$$/m);
  sshd.link.bytesPerSecond = 200_000;
  await app.type('cat flood; echo end$((6 * 7))\n');
  await expect.poll(() => app.screen(), { timeout: 60_000, interval: 500 }).toMatch(/^end42\nremote\$$/m);
  const all = async () => (await app.screen(undefined, { history: true })).split('\n');
  const lines = await all();
  const others = lines.filter((each) => each !== line);
  const isWhole = others.includes('different') && lines.length - others.length === 40_000;
  expect(isWhole || others.join().includes('tmux no longer had'), others.join('\n')).toBe(true);

  const [client] = await tmux.list('clients', '#{client_pid}');
  sshd.link.reset();
  await expect
    .poll(() => tmux.list('clients', '#{client_pid}'))
    .toSatisfy((now) => now.some((pid) => pid !== client));
  await tmux.run('send-keys', 'back');
  await app.waitFor('remote$ back');
  expect((await all()).length).toBe(lines.length);
}, 90_000);
