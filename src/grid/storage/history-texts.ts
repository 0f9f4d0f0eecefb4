import type { History } from './history.js';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The texts of the finished lines `from` up to `to`, without trailing blanks, straight from their pages. */
export function historyTexts(history: History, from: number, to: number): string[] {
  const texts: string[] = [];
  while (from + texts.length < to) {
    const line = from + texts.length;
    const page = history.pageOf(line);
    const bytes = page.textBetween(line, Math.min(page.endLine, to)).subarray(0, -1);
    for (const text of decoder.decode(bytes).split('\n')) texts.push(text.trimEnd());
  }
  return texts;
}
