import { expect, test } from "vitest";
import { explain } from "../../src/checks/explain.ts";
import { simulate } from "../../src/checks/simulate.ts";
import { analysisOf, chart } from "./harness.ts";

const SUBJECT = { system: "" };

/** What is said of the last of the transitions, after the moves whose keys have the given words. */
function why(transitions, ...moves) {
  const states = ["var n: 0..3 = 1", "state A {", "state In", "}", "state B"];
  const analysis = analysisOf(`input go\ninput put: 0..2\n${chart("C", ...states, ...transitions)}`);
  const keys = [simulate(analysis, SUBJECT, []).trace.steps[0].key];
  for (const words of moves)
    keys.push(simulate(analysis, SUBJECT, keys).moves.find(({ key }) => key.includes(words)).key);
  return explain(analysis, SUBJECT, keys, analysis.project.charts[0].transitions.at(-1).id);
}

test("a transition that fired, and whose source is then left", () =>
  expect(why(["A -> B: go"], "go")).toEqual([
    "It fired in the last step, go.",
    "It cannot fire next: C is in B, not in A.",
  ]));

test("another event", () =>
  expect(why(["A -> A: go", "A -> B: put(x) [x > n]"], "go")).toEqual([
    "It did not fire in the last step, go: that is not its event.",
    "It can fire next, on put.2.",
  ]));

test("the false part of a guard, with its values", () => {
  const after = (label) => why([`In -> In: put`, `A -> B: ${label}`], "put.1")[0].replace(/.*?: /, "");
  expect(after("put(x) [n < 3 && x > n]")).toBe("x > n is false, as the message is put.1 and n is 1.");
  expect(after("put(2) [n < 3]")).toBe("put.1 does not match its arguments.");
  expect(after("put [n < 3 && in(B)]")).toBe("in(B) is false.");
  expect(after("[n == 2]")).toBe("n == 2 is false, as n is 1.");
  expect(after("put")).toBe("it is enabled, but loses to the transition from In to In, which starts further in.");
});

test("a free choice that went the other way", () =>
  expect(why(["A -> A: go [!lucky]", "A -> B: go [lucky]"], "lucky is false")[0]).toMatch(
    /free choice, lucky is false/,
  ));

test("a chart that is sending", () =>
  expect(why(["A -> A: go / send out"], "go")[1]).toBe(
    "It cannot fire next: C is sending out, and takes nothing meanwhile.",
  ));

test("a timer's time left", () =>
  expect(why(["A -> B: after 2s"])[1]).toBe("It cannot fire next: its timer has 2s left."));

test("a timer that two transitions share", () =>
  expect(why(["A -> A: after 1s", "A -> B: after 1s"], "1000ms")).toEqual([
    "It did not fire in the last step, 1s passes: its timer has 1s left.",
    "It cannot fire next: it is enabled, but loses to the transition from A to A, which comes earlier.",
  ]));
