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

const SCREEN_HELP: Command['options'] = [
  ['--size COLSxROWS', 'The size of the screen (default 80x24)'],
  ['--format FORMAT', 'How to print it (default text)'],
  ['--history', 'Print the history above the screen'],
  ['-o KEY=VALUE', 'Set a configuration key; the configuration file is not read'],
];

export const COMMANDS: Command[] = [
  {
    name: 'render',
    usage: '[--size 80x24] [--format text] [--history] [-o KEY=VALUE]... FILE|-',
    summary: 'Feed bytes to a fresh terminal and print its last screen',
    options: SCREEN_HELP,
    load: () => import('./render.js'),
  },
  {
    name: 'run',
    usage:
      '[--size 80x24] [--format text] [--history] [--timeout SECONDS] [-o KEY=VALUE]... -- PROGRAM ARG...',
    summary: 'Run a program without a window, print its last screen and exit with its status',
    options: [...SCREEN_HELP, ['--timeout SECONDS', 'End the program after this long, and exit with 124']],
    load: () => import('./run.js'),
  },
  {
    name: 'config',
    usage: 'check [FILE] | path | defaults | schema | import [--name NAME] [--print] [--force] FILE',
    summary: 'Check, find or describe the configuration, or import a theme',
    options: [
      ['check [FILE]', 'Print each problem with its line, and exit 1 if there is one'],
      ['path', "Print the file's path"],
      ['defaults', 'Print every key with its description and default'],
      ['schema', 'Print the JSON Schema'],
      [
        'import FILE',
        'Save a theme of Alacritty, kitty, Ghostty, Windows Terminal or iTerm2 as one of yours',
      ],
      ['--name NAME', 'Name the imported theme, or pick one of several'],
      ['--print', 'Print the imported theme instead of saving it'],
      ['--force', 'Replace a theme of the same name'],
    ],
    load: () => import('./config.js'),
  },
  {
    name: 'fonts',
    usage: 'FILE',
    summary: "List a font file's names, axes and features",
    load: () => import('./fonts.js'),
  },
];
