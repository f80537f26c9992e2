import type { Span } from "../../language/diagnostic.ts";

/** The one replacement in `before` that gives `after`, in whole lines, so that what surrounds it stays put. */
export function changeBetween(before: string, after: string): Span & { text: string } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head > 0 && before[head - 1] !== "\n") head--;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (tail > 0 && before.at(-tail) !== "\n") tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
