export interface Command {
  name: string;
  /** What follows `candela NAME`. */
  usage: string;
  summary: string;
  /** Options and their meanings, for `candela NAME --help`. */
  options?: [flag: string, meaning: string][];
  /** `run` returns the exit status, or throws CommandError. */
  load(): Promise<{ run(args: string[]): number | Promise<number> }>;
}

/** What runs when the first argument names no command. */
export const LAUNCH: Command = {
  name: '',
  usage: '[--config FILE] [-o KEY=VALUE]... [--cwd DIR] [-e PROGRAM ARG...]',
  summary: 'Open a terminal window',
  options: [
    ['--config FILE', 'Read this configuration file'],
    ['-o KEY=VALUE', 'Set a configuration key; a bare word is a string'],
    ['--cwd DIR', 'Start in this directory'],
    ['-e PROGRAM ARG...', "Run this in place of the shell, and exit with the program's status"],
    ['--version', 'Print the version'],
  ],
  load: () => import('./launch.js'),
};

export const COMMANDS: Command[] = [];
