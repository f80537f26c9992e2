import { Mistake } from "./diagnostic.ts";
import type { Tokens } from "./tokens.ts";
import { MAX_INT } from "./type.ts";

const UNITS = new Map([
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
  ["ms", 1],
]);

/** `500ms`, `1.5s`, `2min` or `TIMEOUT s`, in milliseconds, which a bare number is too. `whole` reads a constant. */
export function parseDuration(tokens: Tokens, whole: () => number): number {
  const first = tokens.peek();
  const amount =
    first.kind === "number" && !/^[-+*%]$/.test(tokens.peek(1).text) ? Number(tokens.next().text) : whole();
  const unit = tokens.peek().kind === "name" && UNITS.has(tokens.peek().text) ? UNITS.get(tokens.next().text)! : 1;
  const milliseconds = Math.round(amount * unit);
  if (milliseconds >= 0 && milliseconds <= MAX_INT && Math.abs(milliseconds - amount * unit) < 1e-6)
    return milliseconds;
  throw new Mistake("duration", "A delay must be whole milliseconds, from 0 to 24 days.", tokens.originSince(first));
}

export function showDuration(milliseconds: number): string {
  const [name, unit] = [...UNITS].find(([, size]) => milliseconds >= size && milliseconds % size === 0) ?? ["ms", 1];
  return `${milliseconds / unit}${name}`;
}
