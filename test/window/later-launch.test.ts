import { mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findElectron, PACKAGE_ROOT } from '../../src/cli/launch/electron.js';
import { isRunning } from '../../src/main/restore/owner.js';
import { instanceFolder } from '../../src/platform/instance.js';
import { sendSignal } from '../../src/platform/send-signal.js';
import { until } from '../support/app.js';
import { controlCall } from '../support/control.js';
import { CANDELA, Launched, newestApp, temporaryHome } from '../support/launched.js';

const panesOf = async (app: Launched) => JSON.parse(await app.candela('ctl', 'list', '--json'));

/** A launch that looks for sockets elsewhere has only Electron's message. */
function withoutSocket(env) {
  const XDG_RUNTIME_DIR = join(env.HOME, 'elsewhere');
  mkdirSync(XDG_RUNTIME_DIR, { recursive: true });
  return { ...env, XDG_RUNTIME_DIR };
}

/** Whether a connection waits to be accepted at either of the instance's sockets, which gives it a line of its own. */
function hasCaller(env) {
  const singleton = readlinkSync(join(instanceFolder(process.platform, env), 'SingletonSocket'));
  const sockets = readFileSync('/proc/net/unix', 'utf8');
  return [singleton, join(env.XDG_RUNTIME_DIR, 'candela/main-')].some(
    (path) => sockets.split(path).length > 2,
  );
}

function freeze({ appPid }: Launched) {
  sendSignal(appPid, 'SIGSTOP');
  onTestFinished(() => void sendSignal(appPid, 'SIGCONT'));
}

test('a launch that arrives by both routes opens one window', async () => {
  const { home, env } = temporaryHome();
  const app = await new Launched(CANDELA, env).ready();
  const instance = instanceFolder(process.platform, env);
  const argument = { id: 'twice', instance, callerCwd: home };
  expect(await controlCall({ pid: app.appPid, env }, { call: 'launch', argument })).toEqual({ status: 0 });
  const electron = [await findElectron(), '--no-sandbox', '--launch-id=twice', PACKAGE_ROOT, '--'];
  expect(await new Launched(electron, env).exited).toBe(0);
  expect(await panesOf(app)).toHaveLength(2);
  expect(readdirSync(instance)).not.toContain('launch-twice.json');
});

test('a hung instance is waited for, and opens one window when it wakes', async () => {
  const { env } = temporaryHome();
  const app = await new Launched(CANDELA, env).ready();
  freeze(app);
  const later = new Launched(CANDELA, env);
  await until(() => later.stderr.includes(`(process ${app.appPid}) does not answer; waiting`));
  sendSignal(app.appPid, 'SIGCONT');
  expect(await later.exited).toBe(0);
  expect(await panesOf(app)).toHaveLength(2);
});

test("no launch is too odd or too long for Electron's message, to the running instance's cost", async () => {
  const { env } = temporaryHome();
  const app = await new Launched(CANDELA, env).ready();
  const launch = (args: string[], added = {}) =>
    new Launched([...CANDELA, ...args], { ...withoutSocket(env), ...added });
  // In UTF-16, each of these spaces is beside a NUL byte.
  expect(await launch(['--new-tab'], { ODD: ' 漢 字 ' }).exited).toBe(0);
  await app.candela('ctl', '--pane', '2', 'send-text', 'echo "<$ODD>"\r');
  await app.candela('ctl', '--pane', '2', 'wait', '--text', '< 漢 字 >');
  expect(await launch(['--new-tab'], { LONG: 'x'.repeat(40_000) }).exited).toBe(0);
  const long = launch(['--new-tab', '-e', 'echo', 'x'.repeat(40_000)]);
  expect(await long.exited).toBe(1);
  await expect.poll(() => long.stderr).toContain('too long');
  expect(await panesOf(app)).toHaveLength(3);
});

test('from a directory that has been removed, a shell starts at home and a program is refused', async () => {
  const { home, env } = temporaryHome();
  const fromNowhere = ['sh', '-c', 'mkdir gone; cd gone; rmdir ../gone; exec "$@"', 'sh', ...CANDELA];
  const app = await new Launched(fromNowhere, env).ready();
  expect(await new Launched(fromNowhere, env).exited).toBe(0);
  const refused = new Launched([...fromNowhere, '--new-tab', '-e', 'make'], env);
  expect(await refused.exited).toBe(1);
  await expect.poll(() => refused.stderr).toContain('candela: cannot read the current directory');
  expect(await panesOf(app)).toMatchObject([{ cwd: home }, { cwd: home }]);
});

describe.each([
  ['the control socket', (env) => env],
  ["Electron's message", withoutSocket],
])('by %s', (_, route) => {
  test("a launch that cannot be served gets the reason and a shell's status", async () => {
    const { env } = temporaryHome();
    const app = await new Launched(CANDELA, env).ready();
    const later = new Launched([...CANDELA, '--new-tab', '-e', 'no-such-program'], route(env));
    expect(await later.exited).toBe(127);
    await expect.poll(() => later.stderr).toMatch(/^candela: .*no-such-program/);
    expect(await new Launched([...CANDELA, '--new-tab'], route(env)).exited).toBe(0);
    expect(await panesOf(app)).toMatchObject([{ window: 1 }, { window: 1 }]);
  });

  test('a launch during a slow quit waits for it, and restores the workspace', async () => {
    const { env } = temporaryHome();
    const app = await new Launched(CANDELA, env).ready();
    // A program that ignores the hang-up holds up the quit.
    await app.enter("trap '' HUP; echo before$((1 + 1)); exec sleep 60");
    await app.waitFor('before2');
    sendSignal(app.appPid);
    await until(() => newestApp(env) === undefined);
    const later = await new Launched(CANDELA, route(env)).ready();
    expect(await app.exited).toBe(0);
    await later.waitFor('before2');
    expect(await panesOf(later)).toHaveLength(1);
  });

  test('a launch whose instance dies before serving it starts afresh', async () => {
    const { env } = temporaryHome();
    const app = await new Launched(CANDELA, env).ready();
    freeze(app);
    const later = new Launched([...CANDELA, '--title', 'Later'], route(env));
    await until(() => hasCaller(env));
    sendSignal(app.appPid, 'SIGKILL');
    await until(() => !isRunning(app.appPid!));
    await later.ready();
    expect(later.appPid).not.toBe(app.appPid);
    expect(later.process.exitCode).toBeNull();
  });
});
