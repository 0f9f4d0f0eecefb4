import type { Position } from '../../../grid/position.js';
import type { Command, CommandLog } from '../../../vt/state/commands.js';

const SEARCH_COMMAND = /\bctl\b.*\ssearch\s/;

/** The first line that lies wholly after a mark. One that has been evicted is above every line. */
const lineAfter = (mark: Position | undefined): number => (mark ? mark.line + Math.sign(mark.offset) : 0);

/** Gives the command of each of the lines `first` to `last`. Ask from the newest up, and before the next output. */
export function commandsOfLines(
  log: CommandLog,
  first: number,
  last: number,
): (line: number) => Command | undefined {
  const commands = log.between(first, last);
  const locate = log.locator();
  return (line) => {
    while (lineAfter(locate(commands.at(-1)?.prompt)) > line) commands.pop();
    const command = commands.at(-1);
    return command?.end && lineAfter(locate(command.end)) <= line ? undefined : command;
  };
}

/** Whether a running `ctl search` was typed on a line. It would always find itself there. */
export function asksForSearch(log: CommandLog): (line: number) => boolean {
  const { running } = log;
  if (!running?.text || !SEARCH_COMMAND.test(running.text)) return () => false;
  const [from = 0, to = 0] = [running.prompt, running.output].map(log.locator()).map((at) => at?.line);
  return (line) => line >= from && line < to;
}
