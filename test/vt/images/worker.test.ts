import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { PaneFactory } from '../../../src/pane/handle.js';
import { imageHost } from '../../../src/pane/images/host.js';
import { Intake } from '../../../src/pane/intake.js';
import { kitty, kittyInChunks, sixelBlock } from '../../support/images.js';
import { fedPane } from '../../support/source.js';
import { bytesOf, manualClock, testPane, testTerminal } from '../../support/terminal.js';

const directory = mkdtempSync(join(tmpdir(), 'candela-'));
afterAll(() => rmSync(directory, { recursive: true }));

const PACKED_4K = deflateSync(Buffer.alloc(3840 * 2160 * 3), { level: 1 });
const IMAGE_4K = kittyInChunks('a=T,f=24,s=3840,v=2160,o=z,c=1,r=1', PACKED_4K);

test('long work rests, with output paused, and what came meanwhile follows in order', () => {
  const { terminal, screen } = testTerminal();
  const timers = manualClock();
  let ticks = 0;
  const log: (boolean | number)[] = [];
  const listener = { parsed: (bytes) => log.push(bytes.length), setPaused: (paused) => log.push(paused) };
  const intake = new Intake(terminal, { ...timers, now: () => ticks++ }, listener);
  const first = bytesOf(`a${sixelBlock(2000, 2000)}\rb`);
  intake.write(first);
  intake.write(bytesOf('c'));
  expect([log[0], screen()[0]]).toEqual([true, 'a']);
  timers.advance(0);
  expect([log.findLast((entry) => typeof entry === 'boolean'), screen()[3]]).toEqual([false, 'bc']);
  expect(log.reduce((sum: number, entry) => sum + (typeof entry === 'number' ? entry : 0), 0)).toBe(
    first.length + 1,
  );
});

test('the first query is answered after a moment, and no other answer overtakes it', async () => {
  const { terminal, replies } = testTerminal();
  const clock = manualClock();
  Object.assign(terminal.host, { images: imageHost(clock) });
  const intake = new Intake(terminal, clock, { parsed() {}, setPaused() {} });
  intake.write(bytesOf(`${kitty('a=q,i=1,s=1,v=1', 'abcd')}${kitty('a=q,i=2,s=1,v=1', 'abcd')}\x1b[5n`));
  clock.advance(19);
  expect(replies).toEqual([]);
  clock.advance(1);
  await expect
    .poll(() => (clock.advance(0), replies))
    .toEqual(['\x1b_Gi=1;OK\x1b\\', '\x1b_Gi=2;OK\x1b\\', '\x1b[0n']);
});

function newFactory(relay = false) {
  const factory = new PaneFactory({ relay });
  onTestFinished(() => factory.dispose());
  return factory;
}

function shell(relay: boolean) {
  const factory = newFactory(relay);
  const { terminal, settings } = testPane().pane;
  return (script: string) =>
    factory.spawn({ program: 'sh', args: ['-c', script], cwd: directory, size: terminal.size, settings });
}

writeFileSync(join(directory, 'images'), `${IMAGE_4K}a${IMAGE_4K}b${IMAGE_4K}c`);

test('a program that ends with large images loses nothing', async () => {
  const pane = shell(false)('cat images');
  await pane.exited;
  expect(await pane.call('screenText', { history: false })).toContain('\n a b c\n');
  expect((await pane.call('imageStats')).images).toBe(3);
});

test('an event comes only when the text between an image and it is there', async () => {
  const { pane, feed } = fedPane(newFactory());
  await feed(`${IMAGE_4K}after`);
  expect(await pane.call('screenText', { history: false })).toContain('after');
});

test('the relay goes on after large images', async () => {
  const pane = shell(true)('cat images; read line');
  await expect.poll(() => pane.call('screenText', { history: false })).toContain('\n a b c\n');
});

test('panes share the limit on data in flight', async () => {
  const factory = newFactory();
  const chunk = kitty('m=1', Buffer.alloc(2 ** 20));
  const [hog, other] = [fedPane(factory), fedPane(factory)];
  const upload = async ({ feed }, megabytes: number, last: string) => {
    await feed(bytesOf(kitty('a=T,s=1,v=1,m=1') + chunk.repeat(megabytes) + last));
  };
  await upload(hog, 40, '');
  await upload(other, 30, kitty('m=0'));
  await expect.poll(async () => (await other.pane.call('imageStats')).received.kitty.refused).toBe(1);
  await hog.pane.close();
  await upload(other, 30, kitty('m=0'));
  await expect.poll(async () => (await other.pane.call('imageStats')).received.kitty.images).toBe(1);
});
