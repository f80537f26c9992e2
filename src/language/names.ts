/** The source of a pattern for one identifier; use it with the `u` flag. */
export const IDENTIFIER = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*";

const WHOLE_IDENTIFIER = new RegExp(`^${IDENTIFIER}$`, "u");

export const isIdentifier = (text: string): boolean => WHOLE_IDENTIFIER.test(text);

/** The nearest identifier to a phrase: `Web server` gives `WebServer`. */
export function toIdentifier(phrase: string): string {
  const joined = phrase.trim().replace(/[^\p{L}\p{M}\p{N}_]+(.?)/gu, (_gap, next: string) => next.toUpperCase());
  return isIdentifier(joined) ? joined : `_${joined}`;
}

export const capitalised = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

export const lowerFirst = (name: string): string => name.replace(/^./u, (first) => first.toLowerCase());

/** `wanted`, or the first of `wanted2`, `wanted3` and so on that is free. */
export function freshName(wanted: string, taken: { has(name: string): boolean }): string {
  let name = wanted;
  for (let suffix = 2; taken.has(name); suffix++) name = `${wanted}${suffix}`;
  return name;
}

/** The candidate that `name` is most likely a slip for, if any is close. */
export function closestName(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Math.min(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= least) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

/** A sentence to append to a message about an unknown name, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const closest = closestName(name, candidates);
  return closest === undefined ? "" : ` Did you mean ${closest}?`;
}

/** Insertions, deletions, substitutions and swaps of neighbours each count one. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
