import { spawnSync } from 'node:child_process';
import { notifyOfFailedLaunch } from '../../platform/launch-failure.js';
import { findSandboxProblem } from '../../platform/sandbox.js';
import { CommandError } from '../errors.js';

const QUESTION = '[r]un that now, start [o]nce without the sandbox, or [q]uit? ';

async function ask(): Promise<string> {
  const { createInterface } = await import('node:readline/promises');
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D end the question with no answer.
  const closed = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  const answer = await Promise.race([lines.question(QUESTION), closed]).catch(() => '');
  lines.close();
  return answer.trim().toLowerCase();
}

/** On Linux, whether Electron is to start with its sandbox. It goes without only as root, or when the user agrees. */
export async function settleSandbox(electron: string): Promise<boolean> {
  if (process.getuid?.() === 0) {
    if (process.stderr.isTTY) console.error("candela: Chromium's sandbox is off, as it does not run as root");
    return false;
  }
  for (;;) {
    const problem = findSandboxProblem(electron, process.env);
    if (!problem) return true;
    const advice = `${problem.cause}.\nTo mend it, run: ${problem.command}`;
    if (!process.stdin.isTTY || !process.stderr.isTTY) {
      notifyOfFailedLaunch(`${problem.cause}. Start it from a terminal to mend that.`);
      throw new CommandError(`${advice}\nOr start once without the sandbox, with --no-sandbox.`);
    }
    console.error(`candela: ${advice}`);
    const answer = await ask();
    if (/^o(nce)?$/.test(answer)) return false;
    if (!/^r(un)?$/.test(answer)) throw new CommandError('not started');
    spawnSync('sh', ['-c', problem.command], { stdio: ['inherit', 'ignore', 'inherit'] });
  }
}
