export type Envelope =
  { name: string; args: unknown[]; id?: number } | { reply: number; value?: unknown; error?: string };

type Calls<T> = Record<keyof T, (...args: never[]) => unknown>;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One end of the link between main and a window: calls out to `Remote`, and answers to calls in. */
export class Channel<Remote extends Calls<Remote>> {
  private readonly waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  private nextId = 1;

  constructor(
    private readonly post: (envelope: Envelope) => void,
    private readonly answer: (name: string, args: unknown[]) => unknown,
    /** Hears of the failure of a call that nobody waits for. */
    private readonly onError: (error: unknown) => void,
  ) {}

  send<Name extends keyof Remote & string>(name: Name, ...args: Parameters<Remote[Name]>): void {
    this.post({ name, args });
  }

  call<Name extends keyof Remote & string>(
    name: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.waiting.set(id, { resolve, reject });
      this.post({ name, args, id });
    });
  }

  async receive(envelope: Envelope): Promise<void> {
    if ('reply' in envelope) {
      const caller = this.waiting.get(envelope.reply);
      this.waiting.delete(envelope.reply);
      if (envelope.error === undefined) caller?.resolve(envelope.value as never);
      else caller?.reject(new Error(envelope.error));
      return;
    }
    const { name, args, id } = envelope;
    try {
      const value = await this.answer(name, args);
      if (id !== undefined) this.post({ reply: id, value });
    } catch (error) {
      if (id === undefined) this.onError(error);
      else this.post({ reply: id, error: messageOf(error) });
    }
  }

  /** Fails every call that still waits, once the other end is gone. */
  abandon(reason: string): void {
    for (const { reject } of this.waiting.values()) reject(new Error(reason));
    this.waiting.clear();
  }
}
