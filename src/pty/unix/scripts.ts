import { readFileSync, readlinkSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { scriptLogsIn } from '../foreign-programs.js';
import { isShellName, programName } from '../launch/shell.js';

/** Where bash, dash and zsh keep the script that they are running. */
const DESCRIPTORS = [255, 10, 11];
const MAX_SCRIPT_BYTES = 64 * 1024;
const MAX_REMEMBERED = 64;

/** Each script is read once, as it starts: by the next look its disk may have stopped answering. */
const verdicts = new Map<string, boolean>();

function verdictOn(pid: number, descriptor: number, args: string[]): boolean {
  const link = `/proc/${pid}/fd/${descriptor}`;
  try {
    const path = readlinkSync(link);
    if (!args.some((word) => basename(word) === basename(path))) return false;
    const key = `${pid} ${path}`;
    if (!verdicts.has(key)) {
      if (verdicts.size >= MAX_REMEMBERED) verdicts.clear();
      const found = statSync(link);
      verdicts.set(
        key,
        found.isFile() && found.size <= MAX_SCRIPT_BYTES && scriptLogsIn(readFileSync(link, 'utf8')),
      );
    }
    return verdicts.get(key) === true;
  } catch {
    // It has no such descriptor, has ended, or is another user's.
    return false;
  }
}

/** Whether a Linux process is a shell whose script has ssh in it, which may come and go between two looks. */
export function runsLoginScript(pid: number, [program = '', ...args]: string[]): boolean {
  return isShellName(programName(program)) && DESCRIPTORS.some((each) => verdictOn(pid, each, args));
}
