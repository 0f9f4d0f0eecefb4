import { SPACER } from '../storage/cell.js';
import type { Cells } from '../storage/cells.js';
import type { LinkTable } from '../storage/links.js';
import type { Position } from '../position.js';
import { linkIdOf } from '../storage/style.js';
import type { TextRange } from '../selection/text-range.js';
import type { Transcript } from '../transcript.js';

export interface Destination {
  target: string;
  /** The text names a file, so the link hides nothing. */
  isPath?: boolean;
  /** What runs, for which `target` is only a label. */
  command?: string[];
}

/** The UTF-16 units `start` up to `end` of some text lead somewhere. */
export interface LinkMatch extends Destination {
  start: number;
  end: number;
}

/** Finds links in the text of one logical line, or of a long stretch of it. Only one at index `at` matters. */
export type LinkDetector = (text: string, at: number) => Iterable<LinkMatch>;

export interface FoundLink extends Destination {
  range: TextRange;
  /** For an OSC 8 link with an `id=`: the number that its other pieces on the screen also carry. */
  sharedNumber?: number;
}

/** How far detectors see to each side of a position, in columns. It is also the limit on an OSC 8 target. */
const REACH = 8192;

const URL_START =
  /(?:https?|ftps?|sftp|ssh|git|file|gemini|gopher|ircs?):\/\/|mailto:|magnet:\?|www\.(?=[\w-]+\.)/.source;
const URL_CHARACTER =
  /[^\s<>"`«»‹›\u2018-\u201f\u2026\u2500-\u259f\u27e8\u27e9\u3001-\u3011\u3014-\u301f\uff01-\uff1f\uff3b\uff3d\uff5b-\uff5d\uff5f-\uff64]/
    .source;
/** A comma or semicolon before another URL separates the two. */
const URL_PATTERN = `(?<![a-z0-9])(?:${URL_START})(?:(?![,;](?:${URL_START}))${URL_CHARACTER})+`;
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

/** Leaves out the sentence around a URL: a bracket that it did not open, a closing quote, final punctuation. */
function trimUrl(url: string, quoted: boolean): string {
  const open: Record<string, number> = { '(': 0, '[': 0, '{': 0 };
  let end = 0;
  for (; end < url.length && !(quoted && url[end] === "'"); end++) {
    if (url[end] in open) open[url[end]]++;
    else if (url[end] in OPENERS && open[OPENERS[url[end]]]-- === 0) break;
  }
  while (end > 0 && ".,;:!?'*([{".includes(url[end - 1])) end--;
  return url.slice(0, end);
}

export function* detectUrls(text: string): Generator<LinkMatch> {
  const pattern = new RegExp(URL_PATTERN, 'giu');
  for (let match; (match = pattern.exec(text));) {
    const url = trimUrl(match[0], text[match.index - 1] === "'");
    const end = match.index + url.length;
    // What was trimmed may hold the next URL, as in Markdown's [url](url).
    pattern.lastIndex = end;
    if (/^([a-z]+(:\/*)?)$/i.test(url)) continue;
    yield { start: match.index, end, target: /^www\./i.test(url) ? `https://${url}` : url };
  }
}

/** `a/` and `b/`, and those of git's `diff.mnemonicPrefix`. */
export const DIFF_PREFIX = /^[abciow12]\/(?=[^/])/;

/** The path that a `file:` URL names, on whichever machine. */
export function pathIn(url: string): string | undefined {
  try {
    const path = decodeURIComponent(/^file:\/\/[^/]*(\/[^#?]*)/i.exec(url)?.[1] ?? '');
    return path && !/\p{Cc}/u.test(path) ? path.replace(/^\/(?=[a-z]:)/i, '') : undefined;
  } catch {
    return undefined;
  }
}

/** Text with the column of each of its UTF-16 units, and last the column after it. */
export function textWithColumns(
  cells: Cells,
  from = 0,
  to = cells.length,
): { text: string; columns: number[] } {
  let text = '';
  const columns: number[] = [];
  for (let col = from; col < to; col++) {
    text += cells.textAt(col);
    while (columns.length < text.length) columns.push(col);
  }
  columns.push(cells.codeAt(to) & SPACER ? cells.endOf(to) : to);
  return { text, columns };
}

/** The link at a position: the program's own (OSC 8), or else the first that a detector finds there. */
export function findLink(
  source: { transcript: Transcript; links: LinkTable },
  { line, offset }: Position,
  detectors: readonly LinkDetector[],
): FoundLink | undefined {
  const cells = source.transcript.line(line)?.cells;
  if (!cells || offset >= cells.length) return undefined;
  const range = (start: number, end: number): TextRange => ({
    start: { line, offset: start },
    end: { line, offset: end },
  });

  const number = linkIdOf(cells.attrsAt(offset));
  const link = source.links.get(number);
  if (link) {
    let [start, end] = [offset, offset + 1];
    while (start > 0 && linkIdOf(cells.attrsAt(start - 1)) === number) start--;
    while (linkIdOf(cells.attrsAt(end)) === number) end++;
    const shown = cells.text(start, end).replace(/^(\.{1,2}\/)+|\/$/g, '');
    // As `ls --hyperlink` makes them.
    const isPath = pathIn(link.target)
      ?.replace(/\/$/, '')
      .endsWith(shown.startsWith('/') ? shown : `/${shown}`);
    return {
      target: link.target,
      range: range(start, end),
      sharedNumber: link.id ? number : undefined,
      ...(isPath && { isPath }),
    };
  }

  const to = Math.min(cells.length, offset + REACH);
  const { text, columns } = textWithColumns(cells, Math.max(0, offset - REACH), to);
  const at = columns.findLastIndex((column) => column <= offset);
  for (const detect of detectors) {
    for (const { start, end, ...destination } of detect(text, at)) {
      const cutShort = end === text.length && to < cells.length;
      if (columns[start] <= offset && offset < columns[end] && !cutShort) {
        return { ...destination, range: range(columns[start], columns[end]) };
      }
    }
  }
  return undefined;
}
