import { messageOf } from '../../protocol/channel.js';
import { checkQueryLength } from '../../protocol/find.js';
import type { FoundLine, SearchedPane } from '../../protocol/search.js';
import { CommandError, UsageError } from '../errors.js';
import { printable } from '../values.js';
import type { ControlClient } from './client.js';
import type { SEARCH_OPTIONS, ValuesOf } from './verbs.js';

/** As for grep, 1 means only that nothing was found. */
const FAILED = 2;
const LABEL = /^(.{39}).{2,}/su;

const label = (text: string): string => text.replace(LABEL, '$1…');

function localTime(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace('T', ' ');
}

function asText({ id, title, host }: SearchedPane, lines: FoundLine[]): string {
  const name = `${id} ${host && !title.startsWith(`${host}:`) ? `${host}: ` : ''}${label(title)}`;
  let head = '';
  const rows = lines.map(({ text, command, time }, at) => {
    // Most lines share these with the one before, and formatting them takes longer than the search.
    if (at === 0 || time !== lines[at - 1].time || command !== lines[at - 1].command)
      head = printable(
        [name, time && localTime(time), command && `[${label(command)}]`].filter(Boolean).join('  '),
      );
    return text ? `${head}  ${printable(text)}\n` : `${head}\n`;
  });
  return rows.join('');
}

function asJson({ id, window, tab, title, host }: SearchedPane, line: FoundLine): string {
  const json = JSON.stringify({
    pane: id,
    window: window.id,
    tab: tab.id,
    title,
    host: host ?? null,
    text: line.text,
    matches: line.spans,
    command: line.command ?? null,
    time: line.time === undefined ? null : new Date(line.time).toISOString(),
  });
  // JSON leaves DEL and the C1 controls as they are.
  return json.replace(/\p{Cc}/gu, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}

/** Resolves once the reader has taken the text, with false if it has gone. */
function print(text: string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}

export async function search(
  client: ControlClient,
  { regex = false, 'match-case': matchCase = false, json, pane }: ValuesOf<typeof SEARCH_OPTIONS>,
  text: string,
): Promise<number> {
  if (!text) throw new UsageError('give some text to search for');
  let [printed, hasGaps] = [0, false];
  try {
    checkQueryLength(text);
    const only = pane === undefined ? undefined : Number(pane);
    const cursor = await client.call('search', { query: { text, regex, matchCase }, pane: only });
    for (let found; (found = await client.call('nextFindings', cursor));) {
      const { pane: from, lines, problem, end } = found;
      if (problem) throw new Error(problem);
      if (end === 'unanswered') {
        hasGaps = true;
        console.error(`candela: pane ${from.id} does not answer`);
      }
      const output = json
        ? lines.map((line, at) => `${printed + at === 0 ? '[' : ','}\n  ${asJson(from, line)}`).join('')
        : asText(from, lines);
      printed += lines.length;
      if (!(await print(output))) return 0;
    }
    if (json && printed === 0) await print('[]\n');
  } catch (error) {
    throw new CommandError(printable(messageOf(error)), FAILED);
  } finally {
    if (json && printed > 0 && process.stdout.writable) await print('\n]\n');
  }
  return hasGaps ? FAILED : Number(printed === 0);
}
