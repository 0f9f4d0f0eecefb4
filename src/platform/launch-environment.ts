// Electron adds, changes and removes variables in its own process. Programs must get the user's own.
import manifest from '../../package.json' with { type: 'json' };
import { desktopVariables } from './desktop-variables.js';

type Environment = NodeJS.ProcessEnv;

/** A launcher's copy of the whole environment: `NAME=VALUE\0...` in base64, over variables numbered from 0. */
const RECORD = 'CANDELA_LAUNCH_ENV_';
/** Windows holds 32,767 characters in a variable. */
const RECORD_PART = /.{1,30000}/g;
/** The launchers for macOS and Windows cannot copy it all, and save under these names what Electron removes. */
const SAVED = 'CANDELA_SAVED_';

/** The fuses of a packaged app make Electron remove these. */
const REMOVED = ['NODE_OPTIONS', 'NODE_EXTRA_CA_CERTS'];
/** Electron's browser process sets these on Linux. */
const ADDED = [
  'CHROME_DESKTOP',
  'FC_FONTATIONS',
  'GDK_BACKEND',
  'NO_AT_BRIDGE',
  'ORIGINAL_XDG_CURRENT_DESKTOP',
];
/** An AppImage's runtime sets these. `ARGV0` makes zsh misname each program that it starts. */
const APPIMAGE = ['APPDIR', 'APPIMAGE', 'ARGV0', 'OWD'];

const isCarrier = (name: string): boolean => name.startsWith(RECORD) || name.startsWith(SAVED);

function without(env: Environment, drops: (name: string) => boolean): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) => value !== undefined && !drops(name)),
  );
}

/** What `npm start` adds would reach every shell, where it breaks nvm and misdirects npm. */
function withoutNpm(env: Environment): Environment {
  // npm names an editor when the user has not.
  const isNpms = (name: string): boolean =>
    /^(npm_|(INIT_CWD|NODE|COLOR)$)/.test(name) ||
    (name === 'EDITOR' && /^vi$|\\notepad\.exe$/.test(env[name] ?? ''));
  const kept = without(env, isNpms);
  // npm puts its folders first, and this one last among them.
  for (const name of Object.keys(kept))
    if (/^path$/i.test(name)) kept[name] = kept[name]?.replace(/^.*node-gyp-bin[:;]/, '');
  return kept;
}

/** The environment to start Electron with: the user's, and a record of it. */
export function environmentForElectron(given: Environment): Environment {
  const env = without(given.npm_package_name === manifest.name ? withoutNpm(given) : given, isCarrier);
  const text = Object.entries(env).map(([name, value]) => `${name}=${value}\0`);
  const parts = Buffer.from(text.join('')).toString('base64').match(RECORD_PART) ?? [];
  const record = Object.fromEntries(parts.map((part, index) => [RECORD + index, part]));
  return { ...env, ELECTRON_RUN_AS_NODE: undefined, ...record };
}

function recordIn(env: Environment): Environment | undefined {
  let encoded = '';
  for (let index = 0; env[RECORD + index]; index++) encoded += env[RECORD + index];
  if (!encoded) return undefined;
  const entries = Buffer.from(encoded, 'base64')
    .toString()
    .matchAll(/([^\0][^=\0]*)=([^\0]*)\0/g);
  return Object.fromEntries([...entries].map(([, name, value]) => [name, value]));
}

/** With no record, the changes that Electron is known to make are undone. */
function estimate(env: Environment, isBrowser: boolean): Environment {
  const saved = REMOVED.map((name) => [name, env[SAVED + name] || env[name]]);
  const restored = {
    ...env,
    ...Object.fromEntries(saved),
    ELECTRON_RUN_AS_NODE: undefined,
    XDG_CURRENT_DESKTOP: env.ORIGINAL_XDG_CURRENT_DESKTOP ?? env.XDG_CURRENT_DESKTOP,
    // Chromium's way of saying that there was none, which would keep programs from finding a bus.
    ...(env.DBUS_SESSION_BUS_ADDRESS === 'disabled:' && { DBUS_SESSION_BUS_ADDRESS: undefined }),
  };
  return without(restored, (name) => isBrowser && ADDED.includes(name));
}

/** The variables may be those of another AppImage, from which this was started. */
export function isInAppImage({ APPDIR }: Environment, program: string): boolean {
  return Boolean(APPDIR) && program.startsWith(`${APPDIR}/`);
}

/** The environment as it was before Electron started from `execPath`. */
export function environmentBeforeElectron(
  env: Environment,
  execPath: string,
  isBrowser: boolean,
): Environment {
  const before = recordIn(env) ?? estimate(env, isBrowser);
  const isOurImage = isInAppImage(before, execPath);
  return without(before, (name) => isCarrier(name) || (isOurImage && APPIMAGE.includes(name)));
}

/** The environment of a launcher in another process, from the whole of its record. */
export function environmentInRecord(record: string, execPath: string): Environment {
  return environmentBeforeElectron({ [`${RECORD}0`]: record }, execPath, false);
}

let launchedWith: Environment | undefined;

/** What the user launched this process with. The first call takes the record out of `process.env`. */
export function launchEnvironment(): Environment {
  const { env, execPath, platform, versions } = process;
  if (!versions.electron) return env;
  if (launchedWith) return launchedWith;
  const isBrowser = !env.ELECTRON_RUN_AS_NODE;
  const fromDesktop = isBrowser && !recordIn(env) ? desktopVariables(REMOVED, platform, env) : {};
  launchedWith = { ...fromDesktop, ...environmentBeforeElectron(env, execPath, isBrowser) };
  for (const name of Object.keys(env).filter(isCarrier)) Reflect.deleteProperty(env, name);
  return launchedWith;
}
