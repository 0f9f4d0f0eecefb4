// Programs whose output names the files of another machine, a container or another root.

const setOf = (names: string): Set<string> => new Set(names.split(/\s+/));

const LOGINS =
  setOf(`ssh slogin autossh dbclient plink mosh mosh-client et tsh telnet rlogin rsh pdsh pssh parallel-ssh
  clush dsh`);
const OTHERS =
  setOf(`kubectl oc docker docker-compose podman podman-compose nerdctl crictl ctr lxc lxc-attach incus
  machinectl systemd-nspawn nsenter chroot schroot multipass lima limactl adb virsh session-manager-plugin picocom minicom`);
/** To these an argument is a file, a target, a package or text. Any other program may run it, as `xargs` and `watch` do. */
const TAKE_NAMES =
  setOf(`cd pushd ls tree cat bat less more head tail wc diff cp mv rm mkdir echo printf grep egrep rg ag
  ack man which type git hg svn rsync scp make gmake ninja cmake just cargo go npm pnpm yarn pip pytest vi vim nvim nano
  emacs code apt apt-get dnf pacman brew systemctl journalctl`);
/** These speak a protocol through ssh, and print about this machine's files. */
const CARRIERS = setOf('git git-lfs hg svn rsync scp sftp cargo');
const FIND_RUNS = /^(-(exec|ok)(dir)?|-x|-X|--exec(-batch)?)$/;
const PARALLEL_ELSEWHERE = /^(-S|--(sshlogin|slf|onall|nonall))/;
const LEADS_COMMAND =
  /^(sudo|doas|env|exec|time|timeout|nice|nohup|xargs|watch|sshpass|do|then|else|if|while|until)$|[=\\]/;
const MAX_COMMAND_LENGTH = 4096;

const nameOf = (word: string): string => word.replace(/^.*[/\\]|\.exe$/gi, '').toLowerCase();

/** One that is only ever run to reach another machine, where `docker` may just be asked for its version. */
export const isLoginProgram = (name: string): boolean => LOGINS.has(nameOf(name));

export const isForeignProgram = (name: string): boolean => isLoginProgram(name) || OTHERS.has(nameOf(name));

export const isCarrier = (name: string): boolean => CARRIERS.has(name);

/** `tests/docker` is no program. */
const mayBeProgram = (word: string): boolean => !/[/\\]/.test(word) || /bin[/\\][^/\\]+$|\.exe$/i.test(word);

type Sought = (name: string) => boolean;

function commandRuns([first = '', ...args]: string[], isSought: Sought): boolean {
  const name = nameOf(first);
  if (isSought(first)) return true;
  if (name === 'parallel' && args.some((word) => PARALLEL_ELSEWHERE.test(word))) return true;
  if (/^(find|fd|fdfind)$/.test(name))
    return args.some((word, at) => FIND_RUNS.test(word) && commandRuns(args.slice(at + 1), isSought));
  return !TAKE_NAMES.has(name) && args.some((word) => isSought(word) && mayBeProgram(word));
}

/** Quotes hold a sentence as often as a script, so there only a word in a command's place counts. */
const withoutProse = (quoted: string): string =>
  quoted.replace(/([^;|&(`\s]+)[^;|&(`\n]*/g, (all, first: string) =>
    LEADS_COMMAND.test(first) ? all : first,
  );

function lineRuns(line: string, isSought: Sought): boolean {
  return line
    .slice(0, MAX_COMMAND_LENGTH)
    .replace(/"([^"]*)"|'([^']*)'/g, (quoted) => withoutProse(quoted.slice(1, -1)))
    .replace(/['"]|\\\n|\$?\{[^\s{}]*\}|\d*>&\d*/g, '')
    .split(/[;|&(){`\n]/)
    .map((command) =>
      command.split(/\s+/).filter((word) => !/^(\w+=.*|do|then|else|if|while|until|time|!|)$/.test(word)),
    )
    .some((words) => commandRuns(words, isSought));
}

/** Whether a command line, as typed at a shell, may run such a program. */
export const runsForeignProgram = (line: string): boolean => lineRuns(line, isForeignProgram);

export const scriptLogsIn = (script: string): boolean =>
  script.split('\n').some((line) => lineRuns(line.replace(/(^|\s)#.*/, ''), isLoginProgram));
