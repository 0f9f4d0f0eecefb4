import { useLayoutEffect, useState } from 'preact/hooks';

/** A list of listeners. */
export class Signal<Args extends unknown[]> {
  private readonly listeners = new Set<(...args: Args) => void>();

  /** Returns a function that stops it. */
  listen(listener: (...args: Args) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  emit(...args: Args): void {
    for (const listener of this.listeners) listener(...args);
  }
}

/** A value whose listeners hear of each change. */
export class Store<T> extends Signal<[value: T, previous: T]> {
  constructor(private current: T) {
    super();
  }

  get value(): T {
    return this.current;
  }

  set(value: T): void {
    const previous = this.current;
    this.current = value;
    if (value !== previous) this.emit(value, previous);
  }
}

/** Reads a store, and renders again when it changes. */
export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(() => store.value);
  useLayoutEffect(() => {
    setSeen(() => store.value);
    return store.listen((value) => setSeen(() => value));
  }, [store]);
  return store.value;
}
