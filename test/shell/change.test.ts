import fc from "fast-check";
import { expect, test } from "vitest";
import { changeBetween } from "../../src/app/editor/change.ts";

const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀", "😁"), maxLength: 12 });

test("applying the change gives the new text, and never splits a character", () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const change = changeBetween(before, after);
      expect(change.start).toBeLessThanOrEqual(change.end);
      expect(before.slice(0, change.start) + change.text + before.slice(change.end)).toBe(after);
      expect(change.text).not.toMatch(/\p{Surrogate}/u);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("the lines around a change are left alone", () => {
  expect(changeBetween("one\ntwo\nthree", "one\ntoo\nthree")).toEqual({ start: 4, end: 7, text: "too" });
});
