/** A failure that the user can act on. It is printed as one line, without a stack. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly status = 1,
  ) {
    super(message);
  }
}

/** Bad arguments. The command's usage is printed after the message. */
export class UsageError extends CommandError {
  constructor(message: string) {
    super(message, 2);
  }
}
