import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CANDELA, Launched, temporaryHome } from '../support/launched.js';

// Under Playwright a page is always visible.
test('a font that is chosen while the window is out of sight loads when it shows', async () => {
  const { home, env } = temporaryHome();
  const file = join(home, 'config.toml');
  writeFileSync(file, '');
  const app = await new Launched([...CANDELA, '--config', file, '--dropdown'], env).ready();
  await app.diagnosis(/in use/);
  const size = async () => (await app.candela('ctl', 'screen')).split('  ')[0];
  const before = await size();
  expect(before).toMatch(/^size: \d+x\d+$/);
  await app.candela('ctl', 'action', 'toggle_dropdown');
  writeFileSync(file, 'font.family = "DejaVu Sans Mono"');
  await app.candela('ctl', 'action', 'reload_config');
  expect(await size()).toBe(before);
  await app.candela('ctl', 'action', 'toggle_dropdown');
  await expect.poll(size).not.toBe(before);
});
