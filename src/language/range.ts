import type { Range } from "./type.ts";

export type Arithmetic = "+" | "-" | "*" | "/" | "%";

/** A range that holds every result of the operator on values from `a` and `b`, a zero divisor aside. */
export function rangeOf(operator: Arithmetic, a: Range, b: Range): Range {
  const magnitude = ({ min, max }: Range): number => Math.max(-min, max);
  switch (operator) {
    case "+":
      return { min: a.min + b.min, max: a.max + b.max };
    case "-":
      return { min: a.min - b.max, max: a.max - b.min };
    case "*": {
      // Zero times an endless range is zero.
      const corners = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max].map((corner) => corner || 0);
      return { min: Math.min(...corners), max: Math.max(...corners) };
    }
    case "/":
      return b.min >= 0
        ? { min: Math.min(0, a.min), max: Math.max(0, a.max) }
        : { min: 0 - magnitude(a), max: magnitude(a) };
    case "%": {
      const largest = Math.max(0, magnitude(b) - 1);
      return { min: a.min < 0 ? 0 - largest : 0, max: a.max > 0 ? largest : 0 };
    }
  }
}
