import type { Span } from '../../../grid/selection/text-range.js';
import type { FoundLine } from '../../../protocol/search.js';

type Shown = Pick<FoundLine, 'text' | 'spans'>;

/** An excerpt starts at most this far before its first match, which so stays in sight in a narrow list. */
const LEAD = 30;
const LENGTH = 240;

/** Without the blanks that only pad it. There is at least one span. */
export function wholeLine(text: string, spans: Span[]): Shown {
  return { text: text.slice(0, Math.max(text.trimEnd().length, spans[spans.length - 1].end)), spans };
}

/** What is around the first match, with an ellipsis where text is left out. */
export function excerptOf(line: string, spans: Span[]): Shown {
  const { text } = wholeLine(line, spans);
  const whole = (at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);
  const indent = Math.min(text.length - text.trimStart().length, spans[0].start);
  const from = whole(Math.max(indent, spans[0].start - LEAD));
  const to = whole(Math.min(text.length, from + LENGTH));
  const head = from > indent ? '…' : '';
  const shift = head.length - from;
  return {
    text: head + text.slice(from, to) + (to < text.length ? '…' : ''),
    spans: spans
      .filter(({ start }) => start < to)
      .map(({ start, end }) => ({ start: start + shift, end: Math.min(end, to) + shift })),
  };
}
