// How to have tmux list the processes of a session's panes, with nothing but what a system comes with.
import { type Replies, textOf } from './protocol.js';
import { quoted } from './words.js';

const MAX_ROWS = 2000;
const MAX_ROW_LENGTH = 300;
const PANE_PIDS = '#{W:#{P:#{pane_pid} }}';

export interface SessionProcesses {
  /** The process of each pane, or undefined for one that tmux keeps after its program has ended. */
  panes: Map<number, number | undefined>;
  /** What `ps` printed of them and their descendants. */
  lines: string[];
}

/** Keeps the panes' descendants, and makes one line of them, so that none can pass for the end of a reply. */
const descendants = (mark: string): string =>
  [
    `BEGIN { split("${PANE_PIDS}", roots); for (i in roots) wanted[roots[i]] = 1 }`,
    `{ gsub(/[|\\001-\\037]/, " "); parent[$1] = $2; id[NR] = $1; row[NR] = substr($0, 1, ${MAX_ROW_LENGTH}) }`,
    'END { for (i = 1; i <= NR; i++) {',
    'p = id[i]; for (up = 0; up < 64 && !(p in wanted) && (p in parent); up++) p = parent[p];',
    `if (p in wanted) { if (++count > ${MAX_ROWS}) exit; printf "|%s", row[i] } }`,
    `printf "|${mark}" }`,
  ].join(' ');

/**
 * `columns` gives the options of `ps`, for a column that may hold the ignored signals. The answer ends in `mark`, by which
 * one that an earlier question left in `buffer` is known.
 */
export function processCommands(
  columns: (ignored: string) => string,
  buffer: string,
  mark: string,
): string[] {
  const script = [
    'exec </dev/null >/dev/null 2>&1; export LC_ALL=C',
    'tmux=tmux ignored=state; [ -e /proc/self/stat ] && ignored=sigignore',
    '[ -x /proc/#{pid}/exe ] && tmux=/proc/#{pid}/exe',
    // Keys wait behind this, so it gets a second at most.
    `{ { ps -A -ww ${columns('$ignored')} | awk '${descendants(mark)}' | $tmux load-buffer -b ${buffer} -; echo; } & { sleep 1; echo; } & } | read line`,
  ].join('; ');
  return [
    // Unlike `run-shell`, this shows nothing in a pane, however the script ends.
    `if-shell ${quoted(script)} ""`,
    `list-panes -s -F ${quoted('#{pane_id} #{pane_pid} #{pane_dead}')}`,
    `show-buffer -b ${buffer}`,
    `delete-buffer -b ${buffer}`,
  ];
}

export function parseProcesses(
  [, panes, [listing = '']]: Replies,
  mark: string,
): SessionProcesses | undefined {
  const lines = listing.split('|');
  if (lines.pop() !== mark) return undefined;
  return {
    panes: new Map(
      panes.flatMap((line) => {
        const [, id, pid, isDead] = /^%(\d{1,9}) (\d{1,12}) ([01])$/.exec(line) ?? [];
        return id ? [[Number(id), isDead === '1' ? undefined : Number(pid)]] : [];
      }),
    ),
    lines: lines.slice(0, MAX_ROWS + 1).map((line) => textOf(line)),
  };
}
