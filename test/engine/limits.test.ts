import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TAU } from "../../src/engine/network.ts";
import { search } from "../../src/engine/search.ts";
import {
  BLOCKED,
  commands,
  cycle,
  goto,
  increment,
  interleave,
  lazy,
  lockstep,
  pick,
  range,
  table,
  variable,
} from "./build.ts";
import { AMPLE } from "./reference.ts";

const DEADLOCK = { kind: "deadlock" };
const SECOND = { ...AMPLE, seconds: 1 };
const vast = interleave(range(40).map((i) => cycle(3, 2 + i)));

// A clock that moves five milliseconds whenever it is read.
let now = 0;
beforeEach(() => {
  vi.spyOn(performance, "now").mockImplementation(() => (now += 5));
});
afterEach(() => vi.restoreAllMocks());

test.each([
  ["a vast network", vast, DEADLOCK],
  ["an endless leaf with endless events", lazy((state) => [2 + state, state + 1]), DEADLOCK],
  ["an endless closure", cycle(1, 2), { kind: "trace", specification: lazy((state) => [TAU, state + 1]) }],
  ["a vast synchronisation", lockstep(range(40).map(() => table([2, 0, 2, 0]))), DEADLOCK],
  ["a vast pick", commands([variable(0, 2 ** 31 - 1)], [pick(0, 0, 2 ** 31 - 1, BLOCKED)]), DEADLOCK],
])("time stops %s", (_, network, goal) => {
  const { ending, seconds } = search(network, goal, SECOND);
  expect(ending).toEqual({ kind: "stopped", limit: "time", cut: [] });
  expect(seconds).toBeLessThan(1.1);
});

test("time is checked after every row, since one may be slow", () => {
  const slow = (state) => {
    now += 400;
    return [2, state + 1];
  };
  expect(search(interleave(range(50).map(() => lazy(slow))), DEADLOCK, SECOND).seconds).toBeLessThan(1.5);
});

test("when time runs out after a long step, that is the ending", () => {
  const network = commands([variable(0, 2 ** 30)], [increment(0), goto(1)]);
  expect(search(network, DEADLOCK, SECOND).ending).toEqual({ kind: "long-step", path: [{ event: TAU, rule: 1 }] });
});

test("progress comes about ten times a second", () => {
  const reports = [];
  const outcome = search(vast, DEADLOCK, SECOND, (progress) => reports.push(progress.states));
  expect(reports.length).toBeGreaterThanOrEqual(8);
  expect(reports.length).toBeLessThanOrEqual(10);
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBeLessThanOrEqual(outcome.states);
});

test("memory stops a search, which has made fair use of it", () => {
  const bytes = 8 << 20;
  const { ending, states } = search(vast, DEADLOCK, { seconds: Infinity, bytes });
  expect(ending).toEqual({ kind: "stopped", limit: "memory", cut: [] });
  expect(states).toBeLessThan(bytes / 12);
  expect(states).toBeGreaterThan(bytes / 64);
  expect(search(vast, DEADLOCK, { ...AMPLE, bytes: 0 }).ending.limit).toBe("memory");
});

test("a failed allocation is a lack of memory", () => {
  class Scarce extends Int32Array {
    constructor(...given) {
      if (given[0] > 1 << 18) throw new RangeError("Array buffer allocation failed");
      super(...given);
    }
  }
  vi.stubGlobal("Int32Array", Scarce);
  const { ending } = search(vast, DEADLOCK, AMPLE);
  vi.unstubAllGlobals();
  expect(ending).toEqual({ kind: "stopped", limit: "memory", cut: [] });
});
