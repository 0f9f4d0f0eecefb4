import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { socketEntries } from '../../src/platform/control-socket.js';
import { setDetached } from '../../src/workspace/workspace.js';
import { TestApp } from '../support/app.js';

let app: TestApp;
beforeAll(async () => {
  app = await TestApp.launch();
  await app.waitFor(/^\$$/m);
});
afterAll(() => app.close());

/** Runs code in the thread of the focused pane, by way of the debugger. */
function inWorker(expression: string) {
  return app.main((app, expression) => {
    const { threadId } = app.focused()!.pane.terminal!['thread'].worker;
    const session = new (process.getBuiltinModule('node:inspector').Session)();
    session.connect();
    return new Promise((resolve) => {
      session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
        if (!workerInfo.title.startsWith(`[worker ${threadId}]`)) return;
        const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression } });
        setImmediate(() => session.post('NodeWorker.sendMessageToWorker', { sessionId, message }));
      });
      session.on('NodeWorker.receivedMessageFromWorker', ({ params }) => {
        setImmediate(() => resolve((session.disconnect(), JSON.parse(params.message).result.result.value)));
      });
      session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
    });
  }, expression);
}

test('scripts that go in the middle of a wait leave neither connection nor wait, however many', async () => {
  const [{ path }] = socketEntries('linux', join(app.home, 'candela'));
  const line = (call: string, argument?: unknown) => `${JSON.stringify({ version: 1, call, argument })}\n`;
  await inWorker(`{
    const { abort } = AbortController.prototype;
    globalThis.aborts = 0;
    AbortController.prototype.abort = function () { aborts++; abort.call(this); };
  }`);
  for (let count = 0; count < 300; count++) {
    const script = connect(path);
    script.write(line('takeFrame', 0) + line('wait', { until: 'exit', timeoutMs: 600_000 }));
    expect(String(await once(script, 'data'))).toBe('{"value":false}\n');
    script.destroy();
  }
  expect(await app.ctl('list')).toHaveLength(1);
  await expect.poll(() => inWorker('aborts')).toBe(300);
});

test('a pane whose worker is stuck does not hold up the list', async () => {
  const fifo = join(app.home, 'fifo');
  execFileSync('mkfifo', [fifo]);
  // With no directory from its shell, only the worker could tell.
  await app.main((app) => void (app.focused()!.pane.reportedDirectory = undefined));
  const stuck = inWorker(`process.getBuiltinModule('node:fs').readFileSync(${JSON.stringify(fifo)}).length`);
  const pipe = await open(fifo, 'w');
  onTestFinished(() => pipe.close());
  expect(await app.ctl('list')).toMatchObject([{ cwd: app.home }]);
  await pipe.close();
  expect(await stuck).toBe(0);
});

test('a pane runs on with no window, is still saved, and comes back as it was', async () => {
  const { id, window, cols, rows } = await app.listed();
  await app.main((app, workspace) => app.update(workspace), setDetached(await app.workspace(), window, true));
  expect(await app.withElectron(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(0);
  await app.ctl(
    'input',
    { type: 'text', text: "mkdir away; cd away; printf '\\e[48;2;1;2;3m %s\\e[m\\n' $((6 * 7))\n" },
    id,
  );
  await app.waitFor(/^ 42$/m, id);
  expect(await app.listed(id)).toMatchObject({ cols, rows, focused: false });
  await expect(app.ctl('screenshot', undefined, id)).rejects.toThrow(`Pane ${id} is detached.`);
  const saved = () =>
    readFile(join(app.home, '.state', 'candela', 'workspace', 'workspace.json'), 'utf8').catch(() => '');
  await expect.poll(saved).toContain(join(app.home, 'away'));

  await app.main((app, id) => app.reveal(id), id);
  await app.focusWindow();
  await expect.poll(async () => (await app.pixels()).count(0x010203)).toBeGreaterThan(50);
  expect(await app.size(id)).toEqual({ cols, rows });
});
