import { expect, test } from 'vitest';
import { answerFrom, Channel, ClosedError } from '../../src/protocol/channel.js';

/** Two ends joined by a transport that clones, as the real ones do. */
function link() {
  const signals: AbortSignal[] = [];
  const finishers: ((value: string) => void)[] = [];
  const errors: unknown[] = [];
  const calls = {
    add: (a: number, b: number) => a + b,
    refuse() {
      throw Object.assign(new RangeError('too far'), { reason: 'off-screen', retry() {} });
    },
    uncloneable: () => () => undefined,
    slow(signal?: AbortSignal) {
      if (signal) signals.push(signal);
      return new Promise<string>((finish) => finishers.push(finish));
    },
  };
  const to = (end: () => Channel<never>) => (envelope) => {
    const copy = structuredClone(envelope);
    queueMicrotask(() => void end().receive(copy));
  };
  const newCaller = () =>
    new Channel<typeof calls>(
      to(() => ends.answerer),
      answerFrom({}),
      expect.unreachable,
    );
  const ends = {
    caller: newCaller(),
    answerer: new Channel(
      to(() => ends.caller),
      answerFrom(calls),
      (error) => errors.push(error),
    ),
  };
  return { ends, newCaller, signals, finishers, errors };
}

test('a call gets its value, or an error of the same class with its plain fields', async () => {
  const { caller } = link().ends;
  expect(await caller.call('add', 2, 3)).toBe(5);
  const error = await caller.call('refuse').catch((error) => error);
  expect(error).toBeInstanceOf(RangeError);
  expect(error).toMatchObject({ message: 'too far', reason: 'off-screen' });
  await expect(caller.call('uncloneable')).rejects.toThrow('clone');
  await expect(caller.call('constructor' as 'refuse')).rejects.toThrow('no call named constructor');
});

test('the failure of a call that nobody waits for stays at the answering end', async () => {
  const { ends, errors } = link();
  ends.caller.send('refuse');
  await expect.poll(() => errors).toMatchObject([{ message: 'too far' }]);
});

test('giving up rejects a call, and aborts it at the other end and no other', async () => {
  const { ends, signals } = link();
  const controller = new AbortController();
  const call = ends.caller.call('slow', controller.signal);
  void ends.caller.call('slow', new AbortController().signal);
  controller.abort(new Error('gave up'));
  await expect(call).rejects.toThrow('gave up');
  await expect(ends.caller.call('slow', controller.signal)).rejects.toThrow('gave up');
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
});

test('a caller that goes has its calls aborted, and its successor never gets their answers', async () => {
  const { ends, newCaller, signals, finishers } = link();
  void ends.caller.call('slow', new AbortController().signal);
  await expect.poll(() => signals.length).toBe(1);
  ends.answerer.abandon('gone');
  ends.caller = newCaller();
  const call = ends.caller.call('slow');
  await expect.poll(() => finishers.length).toBe(2);
  finishers[0]('old');
  finishers[1]('new');
  expect([signals[0].aborted, await call]).toEqual([true, 'new']);
});

test('closing fails the calls that wait, and all later ones', async () => {
  const { caller } = link().ends;
  const call = caller.call('slow');
  caller.close('gone');
  await expect(call).rejects.toThrow('gone');
  await expect(caller.call('add', 1, 1)).rejects.toThrow('gone');
});

test('a call that fails because a further end has gone says so to its own caller', async () => {
  const gone = () => Promise.reject(new ClosedError('The pane is closed.'));
  const near: Channel<{ ask(): void }> = new Channel((sent) => void far.receive(sent), gone, console.error);
  const far = new Channel((sent) => void near.receive(structuredClone(sent)), gone, console.error);
  await expect(near.call('ask')).rejects.toBeInstanceOf(ClosedError);
});
