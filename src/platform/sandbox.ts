// Chromium's sandbox on Linux needs user namespaces, or a helper that runs as root. With neither, it aborts.
import { spawnSync } from 'node:child_process';
import { realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quoteWord } from './shell-quote.js';
import { isInAppImage } from './launch-environment.js';
import { systemValue } from './system-files.js';

export interface SandboxProblem {
  cause: string;
  /** For `sh`. It mends the problem for good. */
  command: string;
}

export interface SandboxSystem {
  /** Electron's binary. */
  binary: string;
  /** The AppImage that it is in, whose folder has another name each time and can hold nothing setuid. */
  image?: string;
  sysctl(name: string): string | undefined;
}

const SETUID = 0o4000;
/** Ubuntu lets anyone make a namespace, but denies the rights in it that mapping a user needs. */
const PROBE = ['--user', '--map-root-user', 'true'];

const helperOf = (binary: string): string => join(dirname(binary), 'chrome-sandbox');

function hasSetuidHelper(binary: string): boolean {
  const helper = statSync(helperOf(binary), { throwIfNoEntry: false });
  return helper?.uid === 0 && (helper.mode & SETUID) !== 0;
}

function allowsNamespaces({ binary, sysctl }: SandboxSystem): boolean {
  const { status, error } = spawnSync('unshare', PROBE, { stdio: 'ignore' });
  // With no `unshare` to ask, Chromium has the last word.
  if (status === 0 || error) return true;
  if (!isRestrictedByAppArmor(sysctl)) return false;
  // A profile belongs to one program, and to what that starts.
  const script = `process.exit(require('child_process').spawnSync('unshare', ${JSON.stringify(PROBE)}).status ?? 1)`;
  const env = { PATH: process.env.PATH, ELECTRON_RUN_AS_NODE: '1' };
  return spawnSync(binary, ['-e', script], { env, stdio: 'ignore' }).status === 0;
}

function isRestrictedByAppArmor(sysctl: SandboxSystem['sysctl']): boolean {
  return sysctl('kernel.apparmor_restrict_unprivileged_userns') === '1';
}

function profileCommand(program: string): string {
  // Loading this at the top would slow every launch.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const name = `candela-${createHash('sha256').update(program).digest('hex').slice(0, 8)}`;
  const path = program.replace(/[\\"*?[\]{}^@]/g, '\\$&');
  const profile = `abi <abi/4.0>, profile ${name} "${path}" flags=(unconfined) { userns, }`;
  const file = `/etc/apparmor.d/${name}`;
  return `printf '%s\\n' ${quoteWord(profile)} | sudo tee ${file} && sudo apparmor_parser -r ${file}`;
}

/** What to tell a user who is denied namespaces. */
export function describeDenial({ binary, image, sysctl }: SandboxSystem): SandboxProblem {
  const needs = "Chromium's sandbox needs user namespaces";
  if (isRestrictedByAppArmor(sysctl)) {
    return {
      cause: `${needs}, which AppArmor allows only to programs with a profile`,
      command: profileCommand(image ?? binary),
    };
  }
  if (image) {
    const isSwitchedOff = sysctl('kernel.unprivileged_userns_clone') === '0';
    const setting = isSwitchedOff ? 'kernel.unprivileged_userns_clone=1' : 'user.max_user_namespaces=10000';
    return {
      cause: `${needs}, which this system denies`,
      command: `echo ${setting} | sudo tee /etc/sysctl.d/60-candela.conf && sudo sysctl ${setting}`,
    };
  }
  const helper = quoteWord(helperOf(binary));
  return {
    cause: `${needs}, which this system denies, or else a helper that belongs to root`,
    command: `sudo chown root:root ${helper} && sudo chmod 4755 ${helper}`,
  };
}

/** Undefined when an ordinary user can start this Electron with its sandbox. */
export function findSandboxProblem(electron: string, env: NodeJS.ProcessEnv): SandboxProblem | undefined {
  const binary = realpathSync(electron);
  const system: SandboxSystem = {
    binary,
    image: isInAppImage(env, binary) ? env.APPIMAGE : undefined,
    sysctl: (name) => systemValue(`/proc/sys/${name.replace('.', '/')}`),
  };
  return hasSetuidHelper(binary) || allowsNamespaces(system) ? undefined : describeDenial(system);
}
