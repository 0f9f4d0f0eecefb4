// Which programs a hang-up would end, from the processes of any system.
import { isShellName, programName } from './launch/shell.js';

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** Only compared with another row's. */
  terminal: string;
  /** The group in the foreground of its terminal. */
  foreground: number;
  /** As `ps` shows it: `T` for stopped, `Z` for ended. */
  state: string;
  name: string;
  /** Without the program's own name. */
  args: string[];
  /** The mask of the signals that it ignores, where the system tells. */
  ignored?: number;
}

/** A pane's own process and at least the nearest of its descendants. */
export interface ProcessTable {
  /** Undefined once it has ended. */
  own: number | undefined;
  rows: ProcessRow[];
}

/** What only shells can know, as far as their marks have told. */
export interface ShellWord {
  /** The process of each job of a shell. A child that is not among them has been disowned, or serves the prompt. */
  jobs?: ReadonlyMap<number, readonly number[]>;
  /** A command that has begun and not ended. `shell` is the pane's own unless given. */
  running?: { shell?: number; name: string };
}

export const SIGTSTP_BIT = 1 << 19;
const SIGHUP_BIT = 1;
const MAX_NESTING = 16;
const MAX_NAME_LENGTH = 60;
/** At a prompt these have job control, and so ignore Ctrl+Z. */
const JOB_CONTROLLING = /^(a|ba|da|fi|k|mk|z)?sh$/;
/** These only wait for what they have started. */
const WRAPPER = /^(sudo|doas|su|runuser|login)$/;
const PROMPT_HELPER = /^gitstatusd/;

/** The columns that `parsePs` reads. `ignored` names that of the ignored signals, or any other where there is none. */
export const psColumns = (ignored = 'state'): string =>
  ['pid', 'ppid', 'pgid', 'tty', 'tpgid', 'state', ignored, 'args'].map((name) => `-o ${name}=`).join(' ');

export function parsePs(lines: string[]): ProcessRow[] {
  return lines.flatMap((line) => {
    const [pid, parent, group, terminal, foreground, state, mask, program, ...args] = line.trim().split(/ +/);
    if (program === undefined) return [];
    const ignored = /[\da-f]{8}$/.exec(mask)?.[0];
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      terminal,
      foreground: Number(foreground),
      state: state[0],
      name: programName(program),
      args,
      ignored: ignored === undefined ? undefined : parseInt(ignored, 16),
    };
  });
}

const ignores = ({ ignored }: ProcessRow, bit: number): boolean | undefined =>
  ignored === undefined ? undefined : (ignored & bit) !== 0;

/** What a shell was told to run in place of a prompt: a script's path, or '' for a command. */
function scriptOf({ name, args }: ProcessRow): string | undefined {
  // `ps` does not show where an argument ends, so no word after one of these is taken for a script.
  let mayBeValue = false;
  for (const [at, word] of args.entries()) {
    if (/^(-NoExit|--init-command.*)$/i.test(word) || (name === 'fish' && word === '-C')) return undefined;
    if (/^(-[a-z]*c[a-z]*|--command.*|-Command)$/.test(word)) return '';
    mayBeValue ||= /^--(rcfile|init-file)$/.test(word);
    if (!mayBeValue && !/^[-+]/.test(word) && !/^[-+][oO]$/.test(args[at - 1] ?? '')) return word;
  }
  return undefined;
}

/** The names of the programs that would end with the pane, the foreground's first. Undefined if the table cannot tell. */
export function programsOf({ own, rows }: ProcessTable, word: ShellWord = {}): string[] | undefined {
  if (own === undefined) return [];
  const living = rows.filter(({ state }) => state !== 'Z');
  const childrenOf = ({ pid }: ProcessRow): ProcessRow[] =>
    living.filter((row) => row.parent === pid && row.pid !== own);

  function hasForeground(row: ProcessRow, depth = 0): boolean {
    if (row.group === row.foreground) return true;
    const below = depth < MAX_NESTING ? childrenOf(row) : [];
    return below.some((child) => child.terminal === row.terminal && hasForeground(child, depth + 1));
  }

  function isInteractive(row: ProcessRow, parent?: ProcessRow): boolean {
    if (!isShellName(row.name) || scriptOf(row) !== undefined) return false;
    const controlsJobs = ignores(row, SIGTSTP_BIT);
    // A subshell has the arguments of the shell that it was forked from.
    if (controlsJobs === undefined) return parent?.name !== row.name || `${parent.args}` !== `${row.args}`;
    return controlsJobs || !JOB_CONTROLLING.test(row.name);
  }

  function nameOf(row: ProcessRow): string {
    if (!isShellName(row.name)) return row.name;
    const script = scriptOf(row);
    if (script) return programName(script);
    return childrenOf(row).find(({ name }) => !isShellName(name))?.name ?? row.name;
  }

  function endsWith(shell: ProcessRow, job: ProcessRow[]): boolean {
    if (job.every((row) => ignores(row, SIGHUP_BIT) || PROMPT_HELPER.test(nameOf(row)))) return false;
    const listed = word.jobs?.get(shell.pid);
    // The system hangs up on a stopped process that its shell has left behind.
    return job.some(
      ({ pid, group, state }) => state === 'T' || !listed?.every((id) => id !== pid && id !== group),
    );
  }

  function ofShell(shell: ProcessRow, depth: number): string[] {
    const groups = new Map<number, ProcessRow[]>();
    for (const child of childrenOf(shell))
      if (child.terminal === shell.terminal)
        groups.set(child.group, [...(groups.get(child.group) ?? []), child]);
    // Job control gives each command a group, so what shares the shell's is a substitution or serves the prompt.
    if (ignores(shell, SIGTSTP_BIT) !== false) groups.delete(shell.group);
    const jobs = [...groups.values()];
    const front = jobs.find((job) => job.some((row) => hasForeground(row)));
    const behind = jobs
      .filter((job) => job !== front && endsWith(shell, job))
      .map(([first]) => nameOf(first));
    if (front) {
      const isAlone = front.length === 1 && front[0].pid === front[0].group;
      return [...(isAlone ? of(front[0], shell, depth + 1) : [nameOf(front[0])]), ...behind];
    }
    const { running } = word;
    if (running && (running.shell ?? own) === shell.pid) return [running.name, ...behind];
    // Between two commands of a loop, the foreground is a group that has just ended.
    return shell.group === shell.foreground ? behind : [shell.name, ...behind];
  }

  function of(row: ProcessRow, parent: ProcessRow | undefined, depth: number): string[] {
    if (depth > MAX_NESTING) return [row.name];
    if (isInteractive(row, parent)) return ofShell(row, depth);
    const children = childrenOf(row);
    return WRAPPER.test(row.name) && children.length === 1 ? of(children[0], row, depth + 1) : [nameOf(row)];
  }

  const root = rows.find(({ pid }) => pid === own);
  if (!root) return undefined;
  const names = root.state === 'Z' ? [] : of(root, undefined, 0);
  return names.map((name) => name.replace(/\p{Cc}/gu, ' ').slice(0, MAX_NAME_LENGTH));
}
