/** Without an `id`, no answer is wanted. */
interface Request {
  name: string;
  args: unknown[];
  id?: number;
  /** The caller may give up, and the answering end is then told through a signal. */
  cancellable?: boolean;
}

export interface Reply {
  reply: number;
  value?: unknown;
  error?: string;
  /** The error's name and own fields, which no transport would keep. */
  details?: Record<string, unknown>;
}

export type Envelope = Request | Reply | { cancel: number };

/** `signal` is given for a cancellable call, and aborts when its caller gives up or goes away. */
export type Answer = (name: string, args: unknown[], signal?: AbortSignal) => unknown;

type Calls<T> = Record<keyof T, (...args: never[]) => unknown>;

const ERROR_CLASSES = [TypeError, RangeError];

/** The other end of a call has gone, which is no fault. */
export class ClosedError extends Error {
  /** A field crosses a channel, where a class does not. */
  readonly isClosed = true;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function failure(id: number, error: unknown): Reply {
  const fields = error instanceof Error ? Object.entries({ ...error, name: error.name }) : [];
  const plain = fields.filter(([, value]) => Object(value) !== value);
  return { reply: id, error: messageOf(error), details: Object.fromEntries(plain) };
}

function errorIn({ error, details }: Reply): Error {
  if (details?.isClosed) return new ClosedError(error);
  const ErrorClass = ERROR_CLASSES.find(({ name }) => name === details?.name) ?? Error;
  return Object.assign(new ErrorClass(error), details);
}

/**
 * One end of a link between threads or processes: calls out to `Remote`, and answers to calls in. Its transport
 * gives it `post`, passes it what arrives, and says when the other end has gone.
 */
export class Channel<Remote extends Calls<Remote>> {
  private readonly waiting = new Map<number, { resolve(value: never): void; reject(error: unknown): void }>();
  /** The calls in that are still owed an answer. */
  private readonly running = new Map<number, { controller?: AbortController }>();
  private nextId = 1;
  private closedBecause: string | undefined;

  constructor(
    private readonly post: (envelope: Envelope) => void,
    private readonly answer: Answer,
    /** Hears of the failure of a call that nobody waits for. */
    private readonly onError: (error: unknown) => void,
  ) {}

  send<Name extends keyof Remote & string>(name: Name, ...args: Parameters<Remote[Name]>): void {
    if (this.closedBecause === undefined) this.post({ name, args });
  }

  /** Where a call's last parameter is an `AbortSignal`, aborting it rejects the call and ends it at the other end. */
  call<Name extends keyof Remote & string>(
    name: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    const last: unknown = args.at(-1);
    const signal = last instanceof AbortSignal ? last : undefined;
    const id = this.nextId++;
    const answered = new Promise<never>((resolve, reject) => {
      if (this.closedBecause !== undefined) throw new ClosedError(this.closedBecause);
      signal?.throwIfAborted();
      this.post(signal ? { name, args: args.slice(0, -1), id, cancellable: true } : { name, args, id });
      this.waiting.set(id, { resolve, reject });
    });
    if (!signal) return answered;
    const cancel = (): void => {
      this.waiting.get(id)?.reject(signal.reason);
      if (this.waiting.delete(id)) this.post({ cancel: id });
    };
    signal.addEventListener('abort', cancel);
    return answered.finally(() => signal.removeEventListener('abort', cancel));
  }

  /** For a call that is not answered at once, returns a promise of its end. */
  receive(envelope: Envelope): Promise<void> | void {
    if ('name' in envelope) return this.run(envelope);
    if ('cancel' in envelope) return this.cancel(envelope.cancel);
    const caller = this.waiting.get(envelope.reply);
    this.waiting.delete(envelope.reply);
    if (envelope.error === undefined) caller?.resolve(envelope.value as never);
    else caller?.reject(errorIn(envelope));
  }

  /** The other end has gone, and another may take its place. Calls out fail, and calls in are cancelled. */
  abandon(reason: string): void {
    for (const { reject } of this.waiting.values()) reject(new ClosedError(reason));
    this.waiting.clear();
    for (const id of this.running.keys()) this.cancel(id);
  }

  /** The other end has gone for good. */
  close(reason: string): void {
    this.closedBecause = reason;
    this.abandon(reason);
  }

  private cancel(id: number): void {
    const call = this.running.get(id);
    this.running.delete(id);
    call?.controller?.abort();
  }

  private run({ name, args, id, cancellable }: Request): Promise<void> | void {
    if (id === undefined) return this.attempt(name, args, undefined, () => undefined, this.onError);
    const call = { controller: cancellable ? new AbortController() : undefined };
    this.running.set(id, call);
    if (this.closedBecause !== undefined) this.cancel(id);
    const reply = (envelope: Reply): void => {
      // A page that has been loaded again uses the same ids.
      if (this.running.get(id) !== call) return;
      this.post(envelope);
      this.running.delete(id);
    };
    return this.attempt(
      name,
      args,
      call.controller?.signal,
      (value) => reply({ reply: id, value }),
      (error) => reply(failure(id, error)),
    );
  }

  /** A plain result is passed on at once, so that it keeps its place among other messages. */
  private attempt(
    name: string,
    args: unknown[],
    signal: AbortSignal | undefined,
    done: (value: unknown) => void,
    failed: (error: unknown) => void,
  ): Promise<void> | void {
    try {
      const value = this.answer(name, args, signal);
      return value instanceof Promise ? value.then(done).catch(failed) : done(value);
    } catch (error) {
      failed(error);
    }
  }
}

/** Answers with the functions of an object. That of a cancellable call gets the signal as its last argument. */
export function answerFrom<Local extends Calls<Local>>(calls: Local): Answer {
  return (name, args, signal) => {
    if (!Object.hasOwn(calls, name)) throw new Error(`There is no call named ${name}.`);
    return Reflect.apply(calls[name as keyof Local], calls, signal ? [...args, signal] : args);
  };
}
