import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { findElectron } from '../../src/cli/launch/electron.js';
import { linuxDriver } from '../../src/platform/gpu/devices.js';
import { type Display, noGpuSwitches } from '../../src/platform/gpu/routes.js';
import { packageVersion } from '../measure.js';

/** Programs paint this to say that they are ready. */
export const MARKER = 0xff00ff;

export function paint(color: number, cells = 20): string {
  return `\x1b[48;2;${color >> 16};${(color >> 8) & 0xff};${color & 0xff}m${' '.repeat(cells)}\x1b[m`;
}

export interface Terminal {
  readonly name: string;
  /** The command line that runs a program in a window of that size. */
  command(program: string[], cols: number, rows: number): string[];
}

const AS_ROOT = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
export const PACKAGED = resolve('release/linux-unpacked/candela');
const ELECTRON = await findElectron();

/** Set CANDELA_BENCH_SOURCE=1 to measure the checkout without packaging it. */
export const CANDELA_COMMAND = process.env.CANDELA_BENCH_SOURCE
  ? [ELECTRON, ...AS_ROOT, resolve('.'), '--']
  : [PACKAGED, ...AS_ROOT];

export function candela(name = 'Candela', ...settings: string[]): Terminal {
  return {
    name,
    command(program, cols, rows) {
      const overrides = [`window.columns=${cols}`, `window.rows=${rows}`, ...settings].flatMap((each) => [
        '-o',
        each,
      ]);
      return [...CANDELA_COMMAND, ...overrides, '-e', ...program];
    },
  };
}

function electronApp(name: string, file: string, switches: string[] = []): Terminal {
  const main = resolve('bench/window/peers', file);
  return {
    name,
    command: (program, cols, rows) => [
      ELECTRON,
      ...AS_ROOT,
      ...switches,
      main,
      '--',
      JSON.stringify({ program, cols, rows }),
    ],
  };
}

/** What Candela passes on this machine. Without a GPU they make any Electron app lighter and quicker. */
function sameSwitches(display: Display): string[] {
  return (linuxDriver() ? [] : noGpuSwitches(display)).map(
    ([name, value]) => `--${name}${value ? `=${value}` : ''}`,
  );
}

const SAME_SWITCHES = sameSwitches('x11');

export const EMPTY_WINDOW = electronApp('Empty Electron window', 'empty.js');
export const TUNED_EMPTY_WINDOW = electronApp(
  "The same, with Candela's GPU switches",
  'empty.js',
  SAME_SWITCHES,
);
export const XTERM_JS = electronApp(`xterm.js ${packageVersion('@xterm/xterm')}`, 'xterm.js', SAME_SWITCHES);

/** It answers each key with the next colour. With `hertz` it also repaints one cell so often. */
export function barePage(display: Display, hertz = 0): Terminal {
  const { name, command } = electronApp('A bare Electron page', 'bare.js', sameSwitches(display));
  return { name, command: (_, cols, rows) => command([String(hertz)], cols, rows) };
}

const withVersion = (name: string, command: string[]): string =>
  `${name} ${/\d+(\.\d+)+/.exec(execFileSync(command[0], [...command.slice(1), '--version'], { encoding: 'utf8' }))?.[0]}`;

/** Debian's is years old, so this installs conda-forge's. */
function alacrittyCommand(): string[] {
  const prefix = join(homedir(), '.cache/candela/alacritty');
  if (!existsSync(prefix))
    execFileSync('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', 'alacritty']);
  const record = readdirSync(join(prefix, 'conda-meta')).find((name) => name.startsWith('alacritty-')) ?? '';
  const { extracted_package_dir: folder } = JSON.parse(
    readFileSync(join(prefix, 'conda-meta', record), 'utf8'),
  );
  // Installing rewrites paths inside the program, which breaks it. The package cache has it as it was built.
  return [join(folder, 'bin/alacritty')];
}

const ALACRITTY_COMMAND = alacrittyCommand();

export const ALACRITTY: Terminal = {
  name: withVersion('Alacritty', ALACRITTY_COMMAND),
  command: (program, cols, rows) => [
    ...ALACRITTY_COMMAND,
    ...['-o', `window.dimensions.columns=${cols}`, '-o', `window.dimensions.lines=${rows}`],
    ...['-e', ...program],
  ],
};

export const FOOT: Terminal = {
  name: withVersion('foot', ['foot']),
  command: (program, cols, rows) => ['foot', `--window-size-chars=${cols}x${rows}`, ...program],
};

export const KITTY: Terminal = {
  name: withVersion('kitty', ['kitty']),
  command(program, cols, rows) {
    const settings = [
      'remember_window_size=no',
      `initial_window_width=${cols}c`,
      `initial_window_height=${rows}c`,
    ];
    return ['kitty', ...settings.flatMap((each) => ['-o', each]), ...program];
  },
};
