import { expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { simulate } from "../../src/checks/simulate.ts";
import { translate } from "../../src/checks/translate.ts";
import { analysisOf, chart, resultsOf, textProject } from "./harness.ts";

// Three charts on which the two semantics part. Each is given the one event e.

const region = (name, ...states) => [`state ${name} {`, ...states.map((state) => `state ${state}`), "}"];
const regions = (first, second) => ["parallel P {", ...region("A", ...first), ...region("B", ...second), "}"];

const LEVELS = [...region("P", "a", "b"), "state X", "a -> b: e", "P -> X: e"];
const WRITES = [
  "var x = 0",
  "var y = 0",
  ...regions(["a0", "a1"], ["b0", "b1"]),
  "a0 -> a1: e / x = 1",
  "b0 -> b1: e / y = x",
];
const RAISES = [
  ...regions(["a0", "a1"], ["b0", "b1", "b2"]),
  "a0 -> a1: e / raise f; raise g",
  "b0 -> b1: f",
  "b1 -> b2: g",
];

test.each([
  ["Statemate", "the higher scope wins", LEVELS, "in(X)", "in(b)"],
  ["SCXML", "the deeper source wins", LEVELS, "in(b)", "in(a) && in(X)"],
  ["Statemate", "reads see the old values", WRITES, "x == 1 && y == 0", "y == 1"],
  ["SCXML", "reads see earlier writes", WRITES, "x == 1 && y == 1", "x == 1 && y == 0"],
  ["Statemate", "a raised event lasts for one step", RAISES, "in(a1) && in(b1)", "in(b2)"],
  ["SCXML", "raised events wait their turn", RAISES, "in(a1) && in(b2)", "in(b1)"],
])("in %s %s", (semantics, _, lines, after, never) => {
  const drawn = chart("C", semantics === "Statemate" ? "semantics statemate" : "", ...lines);
  const analysis = analysisOf(`input e\n${drawn}check: reachable ${after}\ncheck: reachable ${never}`);
  const preview = analyse(textProject("cspm", translate(analysis).previews.cspm.text));
  for (const each of [analysis, preview])
    expect(resultsOf(each).map(({ verdict }) => verdict)).toEqual(["pass", "fail"]);
  // The witness is the start and e, and the simulator has no other way to take e.
  const keys = resultsOf(analysis)[0].trace.steps.map(({ key }) => key);
  expect(simulate(analysis, { system: "" }, keys.slice(0, -1)).moves.map(({ key }) => key)).toEqual(keys.slice(1));
});
