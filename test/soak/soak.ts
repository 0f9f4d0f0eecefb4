// npm run soak [-- SECONDS]: the checks that take too long for every test run. Linux only.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { overriddenSettings } from '../../src/cli/headless/overridden-settings.js';
import { PaneFactory } from '../../src/pane/handle.js';
import { heldResources, openAndClosePanes, size } from './resources.js';

const FLOODS = [
  'random',
  'unterminated',
  'links',
  'styles',
  'clusters',
  'overwrite',
  'endlessLine',
  'events',
];
const ALLOWED_GROWTH = 1.1;
const TICK_MS = 250;

const seconds = Number(process.argv[2] ?? 120);
assert(seconds >= 10, 'usage: npm run soak [-- SECONDS], for at least 10 seconds');

const megabytes = () => Math.round(process.memoryUsage.rss() / 2 ** 20);
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function churn(panes: PaneFactory, directory: string) {
  const settle = async () => {
    await delay(TICK_MS);
    globalThis.gc!();
    await delay(TICK_MS);
    return { held: heldResources(directory), memory: megabytes() };
  };
  await openAndClosePanes(panes, 30);
  const before = await settle();
  await openAndClosePanes(panes, 300);
  const after = await settle();
  console.log(`300 panes opened and closed: ${before.memory} MiB before, ${after.memory} after`, after.held);
  assert.deepEqual(after.held, before.held);
  assert(after.memory <= before.memory * ALLOWED_GROWTH, 'memory did not come back');
}

async function flood(panes: PaneFactory) {
  // A small history fills early, so that growth after that is a leak.
  const settings = overriddenSettings(['scrollback.lines=5000', 'scrollback.megabytes=4']);
  const script = join(import.meta.dirname, 'flood.js');
  const running = FLOODS.map((kind) => {
    const pane = panes.spawn({ program: process.execPath, args: [script, kind], size, settings });
    pane.onEvent((event) => event.type === 'frame' && pane.send('acknowledgeFrame'));
    pane.send('setVisible', true);
    return pane;
  });

  const samples: number[] = [];
  const answerTimes = FLOODS.map((): number[] => []);
  for (const end = performance.now() + seconds * 1000; performance.now() < end; await delay(TICK_MS)) {
    const tick = samples.push(megabytes());
    const resized = { ...size, cols: 2 + ((tick * 37) % 200), rows: 1 + ((tick * 11) % 60) };
    const start = performance.now();
    const resizes = running.map((pane) => pane.call('resize', resized).then(() => performance.now() - start));
    (await Promise.all(resizes)).forEach((ms, n) => answerTimes[n].push(ms));
  }

  const stats = await Promise.all(running.map((pane) => pane.call('ioStats')));
  const rows = stats.map(({ bytesRead, droppedReplies }, n) => ({
    flood: FLOODS[n],
    'MiB read': Math.round(bytesRead / 2 ** 20),
    'dropped replies': droppedReplies,
    'median resize ms': Math.round(median(answerTimes[n])),
    'slowest resize ms': Math.round(Math.max(...answerTimes[n])),
  }));
  console.table(rows);
  const quarters = [0, 1, 2, 3].map((n) =>
    median(samples.slice((n * samples.length) / 4, ((n + 1) * samples.length) / 4)),
  );
  console.log(`MiB in each quarter of ${seconds} s: ${quarters.join(', ')}`);
  for (const pane of running) pane.signal('SIGTERM');
  for (const pane of running) assert.equal((await pane.exited).signal, 'SIGTERM', 'a flood ended early');
  assert(quarters[3] <= Math.max(quarters[1], quarters[2]) * ALLOWED_GROWTH, 'memory did not level off');
}

const directory = (process.env.TMPDIR = mkdtempSync(join(tmpdir(), 'candela-soak-')));
const faults: Error[] = [];
const panes = new PaneFactory({ onFault: (error) => faults.push(error) });
try {
  await churn(panes, directory);
  await flood(panes);
  assert.deepEqual(faults, []);
} finally {
  await panes.dispose();
  rmSync(directory, { recursive: true });
}
