const MAX_COMPARED_LENGTH = 64;

/** Edits between two words, counting a swap of neighbours as one. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(
        rows[i - 1][j] + 1,
        row[j - 1] + 1,
        rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
      );
      if (a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] && i > 1)
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

/** "Rosé Pine", "rose-pine" and "RosePine" are one name. */
export function foldName(name: string): string {
  return name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\u0300-\u036f\s._-]/g, '');
}

/** The candidate that `word` most likely misspells or shortens. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_COMPARED_LENGTH) return undefined;
  const wanted = foldName(word);
  const limit = Math.max(1, Math.floor(wanted.length / 3));
  let best: { candidate: string; cost: number } | undefined;
  for (const candidate of candidates) {
    const simple = foldName(candidate);
    const isPart = wanted.length > 2 && simple.includes(wanted);
    if (Math.abs(simple.length - wanted.length) > limit && !isPart) continue;
    const distance = editDistance(wanted, simple);
    if (distance > limit && !isPart) continue;
    if (!best || distance < best.cost) best = { candidate, cost: distance };
  }
  return best?.candidate;
}

/** `; did you mean "size"?`, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const match = closest(word, candidates);
  return match === undefined ? '' : `; did you mean "${match}"?`;
}
