import type { Position } from '../position.js';
import { historyTexts } from '../storage/history-texts.js';
import type { Transcript } from '../transcript.js';

const LINES_ABOVE = 8;
const MOST_LINES_BELOW = 64;
/** How far from its old place the text is looked for, in lines. It keeps the search to a few milliseconds. */
const REACH = 10_000;
/** This many letters and digits are taken to name one place, however they are wrapped. */
const PHRASE_LENGTH = 80;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');

/** The text around a place in history, by which to find the place after that text is printed anew. */
export class Landmark {
  private readonly depth: number;
  private readonly above: number;
  private readonly texts: string[];

  constructor(
    private readonly transcript: Transcript,
    readonly place: Position,
  ) {
    const { firstLine, history, screen } = transcript;
    const end = Math.min(place.line + Math.min(screen.rows, MOST_LINES_BELOW), history.endLine);
    this.depth = place.line - firstLine;
    this.above = Math.min(LINES_ABOVE, this.depth);
    this.texts = historyTexts(history, place.line - this.above, end);
  }

  /** Undefined when the text has not come back. */
  find(): Position | undefined {
    const { firstLine, history } = this.transcript;
    const expected = firstLine + this.depth;
    const read = (from: number, to: number): string[] =>
      historyTexts(history, from, Math.min(to, history.endLine));
    const there = read(expected - this.above, expected - this.above + this.texts.length);
    if (this.texts.every((text, index) => text === there[index])) return { ...this.place, line: expected };

    const first = Math.max(firstLine, Math.min(expected, history.endLine) - REACH);
    const texts = read(first, expected + REACH);
    const voted = this.vote(texts, expected - first);
    if (voted !== undefined) return { ...this.place, line: Math.max(firstLine, first + voted) };
    const rewrapped = this.findPhrase(texts, expected - first);
    return rewrapped === undefined ? undefined : { line: first + rewrapped, offset: 0 };
  }

  /** Each line that came back votes for where the place now is. Those nearest to the place count most. */
  private vote(texts: readonly string[], expected: number): number | undefined {
    const distances = new Map<string, number[]>();
    let possible = 0;
    const weight = (distance: number): number => 1 / (distance < 0 ? 8 - distance : 2 + distance);
    this.texts.forEach((text, index) => {
      if (!text) return;
      distances.set(text, [...(distances.get(text) ?? []), index - this.above]);
      possible += weight(index - this.above);
    });
    const votes = new Float64Array(texts.length);
    texts.forEach((text, index) => {
      for (const distance of distances.get(text) ?? []) {
        if (index - distance >= 0 && index - distance < votes.length)
          votes[index - distance] += weight(distance);
      }
    });
    let best = 0;
    votes.forEach((score, index) => {
      const isNearer = Math.abs(index - expected) < Math.abs(best - expected);
      if (score > votes[best] || (score === votes[best] && isNearer)) best = index;
    });
    return votes[best] > possible / 3 ? best : undefined;
  }

  /** A program that reprints for a new width breaks its lines in other places. */
  private findPhrase(texts: readonly string[], expected: number): number | undefined {
    const phrase = lettersOf(this.texts.slice(this.above).join('')).slice(0, PHRASE_LENGTH);
    const lines = texts.map(lettersOf);
    const all = lines.join('');
    let best: number | undefined;
    let found = phrase ? all.indexOf(phrase) : -1;
    for (let index = 0, end = 0; found >= 0; index++) {
      end += lines[index].length;
      if (found >= end) continue;
      if (best === undefined || Math.abs(index - expected) < Math.abs(best - expected)) best = index;
      found = all.indexOf(phrase, end);
    }
    return best;
  }
}
