// Finds where a pane's own history ends among tmux's lines. Text that repeats fits in many places, and then there is no answer.

/** Logical lines, oldest first. The screen's first one is whole, even if it starts in history. */
export interface Lines {
  history: string[];
  screen: string[];
}

/** What tmux's counts say. A place is the number of tmux's lines that come before the pane's screen. */
export interface Counts {
  /** Where they put the pane's screen, if they can. */
  expected: number[];
  allow(place: number): boolean;
}

/** So many different lines in a row are no coincidence. */
const CONVINCING_LINES = 8;
/** Fewer than that need tmux's counts as well, and fewer than this say nothing. */
const LEAST_LINES = 2;
/** tmux and Candela differ now and then, as when a shell redraws its prompt after a resize. */
const MOST_FOREIGN_SHARE = 0.05;

/** tmux and Candela disagree about tabs and trailing blanks. */
const essence = (line: string): string => line.replace(/\s/g, '');

/** For each count of lines from the start, how many of their last ones are also the last of all. This is the Z algorithm. */
function endMatches(lines: readonly (string | undefined)[]): Int32Array {
  const reversed = lines.toReversed();
  const lengths = new Int32Array(lines.length + 1);
  for (let at = 1, start = 0, end = 0; at < lines.length; at++) {
    let length = at < end ? Math.min(lengths[at - start], end - at) : 0;
    while (at + length < lines.length && reversed[length] === reversed[at + length]) length++;
    lengths[at] = length;
    if (at + length > end) [start, end] = [at, at + length];
  }
  return lengths.reverse();
}

/** The pane's history and then its screen, up to the last line with text, which may be unfinished. */
interface Own {
  lines: string[];
  top: number;
}

/** How the pane's text fits among other lines, with its screen's top at `place`. */
interface Fit {
  place: number;
  /** The pane's lines that agree. */
  from: number;
  to: number;
}

/** The fit at every place. */
function fitsAmong({ lines, top }: Own, others: string[]): Fit[] {
  const behind = endMatches([...others, undefined, ...lines.slice(0, top)]);
  const agrees = (at: number, other = ''): boolean =>
    at === lines.length - 1 ? other.startsWith(lines[at]) : other === lines[at];
  return Array.from({ length: others.length + 1 }, (_, place) => {
    let to = top;
    while (to < lines.length && agrees(to, others[place + to - top])) to++;
    return { place, from: top - behind[place], to };
  });
}

/** How many of the other lines come before the ones that agree. */
const linesBefore = ({ top }: Own, { place, from }: Fit): number => place - (top - from);
/** tmux may have only the end of its oldest line. */
const reachesBack = (own: Own, fit: Fit): boolean => fit.from === 0 || linesBefore(own, fit) <= 1;
const isExact = (own: Own, fit: Fit): boolean => reachesBack(own, fit) && fit.to === own.lines.length;
const textOf = ({ lines }: Own, { from, to }: Fit): string[] => lines.slice(from, to).filter(Boolean);

/** How many of the lines that agree the pane has only once. */
function rareLines(own: Own, fit: Fit): number {
  const times = new Map<string, number>();
  for (const line of own.lines) times.set(line, (times.get(line) ?? 0) + 1);
  return textOf(own, fit).filter((line) => times.get(line) === 1).length;
}

/** The one place that tmux's counts name and the text bears out. A program may have written over the screen since. */
function counted(own: Own, fits: Fit[], { expected }: Counts): Fit | undefined {
  const found = [...new Set(expected)]
    .flatMap((place) => fits[place] ?? [])
    .filter((fit) => fit.from === 0 || linesBefore(own, fit) === 0)
    .filter((fit) => fit.to === own.lines.length || rareLines(own, fit) > 0);
  return found.length === 1 ? found[0] : undefined;
}

/** The place that fits better than any other. */
function best(own: Own, fits: Fit[]): Fit | undefined {
  const withText = [0];
  own.lines.forEach((line, at) => withText.push(withText[at] + Number(line !== '')));
  const enough = fits.filter(
    (fit) => withText[fit.to] - withText[fit.from] >= (isExact(own, fit) ? LEAST_LINES : CONVINCING_LINES),
  );
  // A fit that ends with tmux's history is no worse for being short.
  const start = (fit: Fit): number => (reachesBack(own, fit) ? 0 : fit.from);
  const order = (a: Fit, b: Fit): number => start(a) - start(b) || b.to - a.to;
  const [first, second] = enough.sort(order);
  return second && order(first, second) === 0 ? undefined : first;
}

/** Text that has come twice, on either side, may have come a third time in between. */
function repeats(own: Own, fits: Fit[], fit: Fit): boolean {
  const covers = ({ from, to }: Fit): boolean => from <= fit.from && to >= fit.to;
  const earlier = fitsAmong(own, own.lines).slice(0, own.top);
  return earlier.some(covers) || fits.some((other) => other !== fit && covers(other));
}

/** What tmux has before the true place is, nearly all of it, what the pane has too. */
function followsOurs({ lines, top }: Own, theirs: string[], { place }: Fit): boolean {
  const known = new Set(lines);
  const before = theirs.slice(Math.max(1, place - top), place).filter(Boolean);
  return before.filter((line) => !known.has(line)).length <= MOST_FOREIGN_SHARE * before.length;
}

/**
 * How many of tmux's lines come before the pane's screen, or undefined if that is in doubt. It is more than tmux's
 * history has if a taller screen has taken some back.
 */
export function knownLines(ours: Lines, theirs: Lines, counts: Counts): number | undefined {
  const screen = ours.screen.map(essence);
  const lines = [...ours.history.map(essence), ...screen.slice(0, screen.findLastIndex(Boolean) + 1)];
  const own = { lines, top: ours.history.length };
  const others = [...theirs.history, ...theirs.screen].map(essence);
  const fits = fitsAmong(own, others);
  const proven = counted(own, fits, counts);
  if (proven) return proven.place;

  const fit = best(own, fits);
  if (!fit || repeats(own, fits, fit)) return undefined;
  if (new Set(textOf(own, fit)).size >= CONVINCING_LINES)
    return followsOurs(own, others, fit) ? fit.place : undefined;
  // Where nothing seems to have happened, a prompt is enough.
  const isLikely =
    isExact(own, fit) && rareLines(own, fit) >= (fit.place === theirs.history.length ? 1 : LEAST_LINES);
  return isLikely && counts.allow(fit.place) ? fit.place : undefined;
}
