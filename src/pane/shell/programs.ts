import { type ProcessTable, programsOf, type ShellWord } from '../../pty/programs.js';
import type { Foreground } from '../../pty/types.js';
import type { Job } from '../../vt/host.js';
import type { Pane } from '../pane.js';
import { commandName } from './marked-foreground.js';

const MAX_SHELLS = 16;
const [LF, CR] = [0x0a, 0x0d];
/** Its shell has become another, which may never mark the command's end. */
const REPLACES_SHELL = /(^|[;&]\s*)\s*exec\s/;

/** Tells what closing a pane would end, from its processes and from what its shells have said. */
export class Programs {
  /** The jobs of each shell at its last prompt, the innermost shell last. */
  private shells: { pid: number; jobs: Job[] }[] = [];
  /** A line has been entered since the last prompt, and may have started a job. */
  private isListOld = true;
  private hasMissedMarks = false;

  constructor(private readonly pane: Pane) {
    pane.on('input', (bytes) => void (this.isListOld ||= bytes.includes(CR) || bytes.includes(LF)));
    pane.on('terminal', (event) => {
      if (event.type === 'command-started') [this.isListOld, this.hasMissedMarks] = [true, false];
      if (event.type !== 'jobs') return;
      const known = this.shells.findIndex(({ pid }) => pid === event.shell);
      const outer = known < 0 ? this.shells.slice(1 - MAX_SHELLS) : this.shells.slice(0, known);
      this.shells = [...outer, { pid: event.shell, jobs: event.jobs }];
      this.isListOld = false;
    });
  }

  /** Some output was never seen, so earlier marks say nothing of the present. */
  noteGap(): void {
    this.hasMissedMarks = this.isListOld = true;
  }

  among(table: ProcessTable | undefined): string[] | undefined {
    return table && programsOf(table, this.word());
  }

  /** For a console, or a host, whose processes are out of sight. `found` is what the marks make of its foreground. */
  byMarks(found: Foreground): string[] | undefined {
    const { primary } = this.pane.terminal;
    const { isOnHost } = this.pane.whereabouts;
    const jobs = this.shells
      .flatMap((shell) => shell.jobs.map(({ text }) => commandName(text)))
      .filter((name) => name !== 'nohup');
    if (!found.isShell) return isOnHost && !primary.commands.running ? undefined : [found.name, ...jobs];
    // On a slow link, the mark of a command comes long after it has begun.
    return isOnHost && this.isListOld ? undefined : jobs;
  }

  private word(): ShellWord {
    const { running } = this.pane.terminal.primary.commands;
    const isBusy =
      running && !this.hasMissedMarks && !REPLACES_SHELL.test(running.text?.slice(0, 1024) ?? '');
    const shells = this.isListOld ? [] : this.shells;
    return {
      jobs: new Map(shells.map(({ pid, jobs }) => [pid, jobs.map((job) => job.pid)])),
      running: isBusy ? { shell: this.shells.at(-1)?.pid, name: commandName(running.text) } : undefined,
    };
  }
}
