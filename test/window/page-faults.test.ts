import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TestApp } from '../support/app.js';

test("a page's faults are logged once each, without what they quote", async () => {
  const app = await TestApp.launch();
  onTestFinished(() => app.close());
  const log = () => readFileSync(join(app.home, '.state', 'candela', 'logs', 'candela.log'), 'utf8');
  await app.page.evaluate(() => {
    for (let turn = 0; turn < 3; turn++) reportError(new RangeError('hunter2\n    at hunter2:1:2'));
    void Promise.reject(new TypeError('hunter2'));
  });
  await expect.poll(log).toMatch(/page: TypeError\n {4}at /);
  expect(log().match(/page: RangeError\n {4}at /g)).toHaveLength(1);
  expect(log()).not.toContain('hunter2');
});
