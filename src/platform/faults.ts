// The way to the log for code that has no caller to tell. Each thread sets its own.

let record: (where: string, error: Error) => void = (where, error) =>
  console.error(`candela: ${where}:`, error);

export function recordFaultsWith(next: typeof record): void {
  record = next;
}

/** For an unexpected error after which the work goes on in another way. */
export function reportFault(where: string, error: unknown): void {
  record(where, error instanceof Error ? error : new Error(String(error)));
}
