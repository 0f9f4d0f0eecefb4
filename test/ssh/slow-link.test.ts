import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Sshd } from '../support/sshd.js';

let sshd: Sshd;
beforeAll(async () => void (sshd = await Sshd.start()));
afterAll(() => sshd.close());

test("the tests' slow link holds bytes back while it is stalled, loses none, and can be cut", async () => {
  Object.assign(sshd.link, { delayMs: 5, bytesPerSecond: 2_000_000 });
  const ssh = spawn('ssh', ['-F', sshd.config, 'slow', 'seq 50000; tee typed']);
  let output = '';
  ssh.stdout.on('data', (data) => (output += data));
  await expect.poll(() => output.split('\n').length).toBe(50_001);
  sshd.link.stall();
  ssh.stdin.write('late\n');
  expect(await sshd.run('cat typed')).toBe('');
  sshd.link.resume();
  await expect.poll(() => output.slice(-11)).toBe('50000\nlate\n');
  sshd.link.drop();
  expect((await once(ssh, 'exit'))[0]).toBe(255);
});
