import { existsSync } from 'node:fs';
import manifest from '../../package.json' with { type: 'json' };

/** Electron sets or changes these in its own process. */
const ELECTRON_VARIABLES = ['CHROME_DESKTOP', 'FC_FONTATIONS', 'GDK_BACKEND', 'NO_AT_BRIDGE'];
/** The variable that carries the user's own value of one past Electron's start. */
const savedAs = (name: string): string => `CANDELA_SAVED_${name}`;

/** These describe the terminal that Candela was started from, and would mislead programs inside it. */
const OUTER_TERMINAL =
  /^(COLUMNS|LINES|COLORFGBG|TERMCAP|TERM_SESSION_ID|WINDOWID|TMUX|TMUX_PANE|STY|VTE_VERSION|XTERM_VERSION|LC_TERMINAL(_VERSION)?|WT_(SESSION|PROFILE_ID)|ITERM_(SESSION_ID|PROFILE)|KITTY_(WINDOW_ID|PID|LISTEN_ON|PUBLIC_KEY)|WEZTERM_(PANE|UNIX_SOCKET)|ALACRITTY_(WINDOW_ID|SOCKET|LOG)|GHOSTTY_(RESOURCES_DIR|BIN_DIR)|KONSOLE_(VERSION|DBUS_\w+)|GNOME_TERMINAL_\w+)$/;

/** Programs that see this name choose features by the version, and this one matches what we support. */
const BORROWED_VERSIONS = new Map([['WezTerm', '20230712-072601']]);

/** What `npm start` adds would reach every shell, where it breaks nvm and misdirects npm. */
function withoutNpm(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const undo = ([name, value]: [string, string | undefined]): [string, string | undefined] => {
    if (/^(npm_|INIT_CWD$)/.test(name)) return [name, undefined];
    // npm puts its folders first, and this one last among them.
    return [name, /^path$/i.test(name) ? value?.replace(/^.*node-gyp-bin[:;]/, '') : value];
  };
  return Object.fromEntries(Object.entries(env).map(undo));
}

/** The environment to start Electron with. */
export function environmentForElectron(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const saved = Object.fromEntries(ELECTRON_VARIABLES.map((name) => [savedAs(name), env[name]]));
  return {
    ...(env.npm_package_name === manifest.name ? withoutNpm(env) : env),
    ELECTRON_RUN_AS_NODE: undefined,
    ...saved,
  };
}

/** The environment as it was before Electron started. */
export function environmentBeforeElectron(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    ...env,
    ...Object.fromEntries(ELECTRON_VARIABLES.map((name) => [name, env[savedAs(name)]])),
    ...Object.fromEntries(ELECTRON_VARIABLES.map((name) => [savedAs(name), undefined])),
    // Chromium's way of saying that there was none, which would keep programs from finding a bus.
    ...(env.DBUS_SESSION_BUS_ADDRESS === 'disabled:' && { DBUS_SESSION_BUS_ADDRESS: undefined }),
    XDG_CURRENT_DESKTOP: env.ORIGINAL_XDG_CURRENT_DESKTOP ?? env.XDG_CURRENT_DESKTOP,
    ORIGINAL_XDG_CURRENT_DESKTOP: undefined,
  };
}

/** An app started from the Dock has no locale, and its shells would then mangle UTF-8. */
function macLocale(): string {
  const locale = `${Intl.DateTimeFormat().resolvedOptions().locale.replace('-', '_')}.UTF-8`;
  return existsSync(`/usr/share/locale/${locale}`) ? locale : 'en_US.UTF-8';
}

export interface EnvironmentOptions {
  platform: NodeJS.Platform;
  inherited: NodeJS.ProcessEnv;
  cwd: string;
  termProgram?: string;
  /** Applied last; `undefined` removes a variable. */
  changes?: NodeJS.ProcessEnv;
}

export function childEnvironment(options: EnvironmentOptions): Record<string, string> {
  const { platform, inherited, cwd, changes = {} } = options;
  const termProgram = options.termProgram || 'Candela';
  const own = {
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
    TERM_PROGRAM: termProgram,
    TERM_PROGRAM_VERSION: BORROWED_VERSIONS.get(termProgram) ?? manifest.version,
    ...(platform !== 'win32' && { PWD: cwd }),
    ...(platform === 'darwin' && !inherited.LANG && { LANG: macLocale() }),
  };
  const entries = [
    ...Object.entries(inherited).filter(([name]) => !OUTER_TERMINAL.test(name)),
    ...Object.entries(own),
    ...Object.entries(changes),
  ];
  const latest = new Map(
    entries.map((entry) => [platform === 'win32' ? entry[0].toUpperCase() : entry[0], entry]),
  );
  return Object.fromEntries(
    [...latest.values()].filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}
