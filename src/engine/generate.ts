/** Runs generated source with the given names in scope. Only numbers and names of our own may go into it. */
export function evaluate<T>(source: string, scope: Record<string, unknown> = {}): T {
  return new Function(...Object.keys(scope), `"use strict";${source}`)(...Object.values(scope));
}

/** A piece of source for each of `0 .. count - 1`. */
export function unroll(count: number, piece: (index: number) => string, separator = ""): string {
  return Array.from({ length: count }, (_, index) => piece(index)).join(separator);
}

/** Code that depends only on the width of a state is generated once, so that later searches find it optimised. */
export function perWidth<T>(source: (width: number) => string): (width: number) => T {
  const made = new Map<number, T>();
  return (width) => {
    if (!made.has(width)) made.set(width, evaluate<T>(source(width)));
    return made.get(width)!;
  };
}
