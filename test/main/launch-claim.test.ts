import { mkdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apartFromTerminal } from '../../src/cli/launch/separation.js';
import { claim } from '../../src/main/startup/claim.js';
import { packLaunch, unpackLaunch } from '../../src/main/startup/lock-message.js';
import { ServedLaunches } from '../../src/main/startup/served-launches.js';
import { lockHolder } from '../../src/platform/instance-lock.js';
import { scratchDirectory } from '../pty/support.js';

const instances = fc.array(
  fc.record({ isQuitting: fc.boolean(), answersAfter: fc.nat(8), lasts: fc.integer({ min: 1, max: 12 }) }),
  { maxLength: 4 },
);

test('whichever instances come and go, a launch is served or becomes the instance, and only once', () => {
  fc.assert(
    fc.property(instances, (given) => {
      const queue = given.map((each, pid) => ({
        ...each,
        pid,
        served: new ServedLaunches(),
        isAsked: false,
      }));
      let windows = 0;
      let receipt;
      /** Time passes between any two steps. */
      function tick() {
        const [now] = queue;
        if (now?.isAsked && !now.isQuitting && now.answersAfter-- <= 0)
          receipt = now.served.once('id', () => (windows++, { status: 0 }));
        if (now && --now.lasts === 0) queue.shift();
      }
      const result = claim({
        request() {
          if (queue.length === 0) return true;
          queue[0].isAsked = true;
          return false;
        },
        holder: () => (tick(), queue[0] && { mark: String(queue[0].pid) }),
        takeReceipt: () => receipt,
        pause: tick,
      });
      expect([result, windows]).toEqual(result === 'first' ? ['first', 0] : [{ status: 0 }, 1]);
    }),
    { seed: 28, numRuns: 500 },
  );
});

test('a launch fails when its instance never answers, and goes on alone when no lock can be made', () => {
  let requests = 0;
  const lock = { request: () => (requests++, false), takeReceipt: () => undefined, pause: () => undefined };
  expect(claim({ ...lock, holder: () => ({ mark: 'a', pid: 7 }) })).toEqual({
    status: 1,
    problem: 'the running Candela (process 7) does not answer',
  });
  expect(requests).toBe(1);
  expect(claim({ ...lock, holder: () => undefined })).toBe('no lock');
});

test('a refused launch may ask again, and the oldest launches are forgotten', () => {
  const served = new ServedLaunches();
  expect(served.once('a', () => null)).toBeNull();
  expect(served.once('a', () => ({ status: 127 }))).toEqual({ status: 127 });
  expect(served.once('a', expect.unreachable)).toEqual({ status: 127 });
  for (let id = 0; id < 1024; id++) served.once(String(id), () => ({ status: 0 }));
  expect(served.once('a', () => null)).toBeNull();
});

test("a launch crosses Chromium's lock whole, with no NUL byte in its message", () => {
  const text = fc.string({ unit: 'binary' });
  fc.assert(
    fc.property(text, fc.array(text), (value, command) => {
      const request = { id: 'a', instance: '/', callerCwd: value, command, inheritedEnv: { NAME: value } };
      const message = packLaunch(request, [])!;
      expect(serialize(message).includes(0)).toBe(false);
      expect(unpackLaunch(message)).toEqual(request);
    }),
    { seed: 28 },
  );
});

test("each system's lock names its holder", () => {
  const folder = join(scratchDirectory(), 'instance');
  mkdirSync(folder);
  for (const platform of ['linux', 'darwin', 'win32']) expect(lockHolder(platform, folder)).toBeUndefined();
  symlinkSync('another-name-42', join(folder, 'SingletonLock'));
  expect(lockHolder('linux', folder)).toBeUndefined();
  expect(lockHolder('darwin', folder)).toMatchObject({ pid: 42 });

  writeFileSync(join(folder, 'lockfile'), '');
  const first = lockHolder('win32', folder)!;
  utimesSync(join(folder, 'lockfile'), 1, 1);
  expect(lockHolder('win32', folder)!.mark).not.toBe(first.mark);
});

test("the app shares neither its caller's session nor, on Windows, its console", () => {
  expect(apartFromTerminal('darwin', {}, [])).toEqual({
    detached: true,
    env: {},
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  expect(apartFromTerminal('win32', {}, [])).toEqual({
    detached: true,
    env: { ELECTRON_NO_ATTACH_CONSOLE: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
});
