import { type ChildProcess, execFile, spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { settlesWithin } from '../../platform/deadline.js';
import { sendSignal } from '../../platform/send-signal.js';
import { STOP_SIGNALS, statusAfter } from '../../pty/signals.js';
import { CommandError } from '../errors.js';
import { outputWriter } from '../host/line-feeds.js';
import { Opening, SSH_FAILED } from './opening.js';

/** A shared connection may hold on to the output of a session that was killed. */
const LAST_OUTPUT_MS = 1000;
const FAREWELL = /^(Shared connection|Connection) to \S+ closed\.\s*$/;
/** Where a host takes fewer sessions than is usual, ssh says this and then makes a connection of its own. */
const NO_ROOM =
  /^(mux_client_request_session: .* refused by peer|ControlSocket .* already exists, disabling multiplexing)\r*\n/gm;
/** What a full-screen program would have undone, had its connection lasted. */
const RESET_MODES =
  '\x1b7\x1b[<99u\x1b[?1049l\x1b[<99u\x1b7\x1b[r\x1b8\x1b[?1;1000;1002;1003;1004;1006;2004;2026l\x1b>\x1b[>4m\x1b[?25h\x1b[m';

export interface Ending {
  status: number;
  /** This process was told to stop. */
  stopped: boolean;
  /** The host would not run the command. */
  refused?: boolean;
}

/** At `~^Z` ssh suspends only itself. The shell is waiting for this process, which must then follow. */
function followSuspension(ssh: ChildProcess): void {
  const isRunning = (): boolean => ssh.exitCode === null && ssh.signalCode === null;
  const look = (): void => {
    if (!isRunning()) return;
    execFile('ps', ['-o', 'stat=', '-p', String(ssh.pid)], (_error, state) => {
      if (state.trim().startsWith('T')) sendSignal(process.pid, 'SIGTSTP');
      listen();
    });
  };
  const listen = (): void => void process.once('SIGCHLD', () => setImmediate(look));
  if (process.platform !== 'win32') listen();
}

async function endingOf(ssh: ChildProcess): Promise<Ending> {
  let signalled: NodeJS.Signals | undefined;
  const stop = (name: NodeJS.Signals): void => {
    signalled = name;
    // ssh may have been started deaf to a hang-up. Windows has told it of Ctrl+C already, and can only kill.
    if (process.platform !== 'win32' || name !== 'SIGINT')
      sendSignal(ssh, name === 'SIGHUP' ? 'SIGTERM' : name);
  };
  for (const name of STOP_SIGNALS) process.on(name, stop);
  followSuspension(ssh);
  try {
    const [code, signal] = await once(ssh, 'exit');
    return { status: code ?? statusAfter(signal), stopped: signalled !== undefined };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code === 'ENOENT'
      ? new CommandError('there is no ssh on the PATH; install OpenSSH', 127)
      : new CommandError(`cannot run ssh: ${message}`, 126);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}

/** The system's ssh, with the user's environment. */
export class Ssh {
  /** `hasProxy` is for a shared connection through a jump host, whose process must outlive this terminal. */
  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly hasProxy = false,
  ) {}

  /** Gives it this terminal. */
  run(args: string[]): Promise<Ending> {
    return endingOf(this.spawn(args, 'inherit'));
  }

  /** As `run`, watching for whether the host takes our command. */
  async watch(args: string[]): Promise<Ending> {
    const ssh = this.spawn(args, ['inherit', 'pipe', 'pipe']);
    const opening = new Opening(outputWriter(true));
    let farewell = '';
    ssh.stdout?.on('data', (bytes: Buffer) => opening.take(bytes));
    ssh.stderr?.on('data', (bytes: Buffer) => {
      if (FAREWELL.test(bytes.toString())) farewell = bytes.toString();
      else process.stderr.write(bytes.toString('latin1').replace(NO_ROOM, ''), 'latin1');
    });
    const ending = await endingOf(ssh);
    if (ending.stopped) ssh.stdout?.removeAllListeners('data');
    else if (ssh.stdout) await settlesWithin(finished(ssh.stdout), LAST_OUTPUT_MS);
    ssh.stdout?.destroy();
    ssh.stderr?.destroy();
    const refused = opening.end(ending.status) && !ending.stopped;
    if (opening.hasStarted && ending.status === SSH_FAILED) process.stdout.write(RESET_MODES);
    if (!refused) process.stderr.write(farewell);
    return { ...ending, refused };
  }

  private spawn(args: string[], stdio: StdioOptions): ChildProcess {
    const options = { env: this.env, stdio };
    return this.hasProxy
      ? spawn('/bin/sh', ['-c', 'trap "" HUP; exec ssh "$@"', 'ssh', ...args], options)
      : spawn('ssh', args, options);
  }
}
