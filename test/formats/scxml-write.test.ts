import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { writeScxml } from "../../src/formats/scxml/write.ts";
import { printProject } from "../../src/model/file/print.ts";
import { explore, traceDifference } from "../system/graph.ts";
import { chart, projectOf } from "../system/harness.ts";
import { projectFor, systems } from "../system/random.ts";
import { reference } from "../system/reference.ts";
import { Endless } from "../system/reference-chart.ts";
import { simulated } from "../system/simulated.ts";
import { configurations, imported } from "./imports.ts";

const written = (project) => writeScxml(project, project.charts[0]);

/** The reference tells this much sooner than the simulator does. */
function isSmall(system) {
  try {
    return explore(reference(system), JSON.stringify, 60) !== undefined;
  } catch (thrown) {
    if (thrown instanceof Endless) return false;
    throw thrown;
  }
}

/** With the environment free to send what the chart does not, and the passing of time as an event. */
function graphOf(project, most = 120) {
  const { graph } = simulated(analyse(project, { builtInChecks: true }), most);
  for (const edge of graph?.nodes.flatMap(({ edges }) => edges) ?? []) edge.event ??= edge.seconds || undefined;
  return graph;
}

test.each([
  ["regions", { concurrent: true }],
  ["faults", { concurrent: true, risky: true }],
  ["timers", { concurrent: true, timed: true }],
])("random charts with %s keep their traces through an export and an import", (_, options) => {
  const property = fc.property(systems(options), (system) => {
    fc.pre(isSmall(system));
    const project = projectFor(system);
    project.declarations = ["input go, k", "input put, m, p: 0..2"].map((text, i) => ({ id: `D${i}`, text }));
    const before = graphOf(project);
    const { text, diagnostics } = written(project);
    fc.pre(before?.nodes.length > 3 && diagnostics.every(({ message }) => message.includes("free choice")));
    const copy = imported(text);
    expect(copy.omissions, text).toEqual([]);
    expect(traceDifference(before, graphOf(copy.project, Infinity)), text).toBeUndefined();
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 15) });
});

test("names, types, notes, omissions and layout come back", () => {
  const project = projectOf(`project "Till"
type Coin = "small" | "large"
input coin: Coin
${chart(
  "Till",
  "omitted: <invoke> in Idle, line 3",
  "note at 5 6\n| Two <lines>\n| & more",
  "var class: 0..3 = 0",
  'initial state "Not busy"',
  "state Busy {\n initial state Inner\n}",
  '"Not busy" -> Busy: coin [_event.data == "large"] / class = class + 1',
)}
layout {
  Till at 10 20
  Till."Not busy" at 30 40
  Till.Busy folded
  Till: "Not busy" -> Busy via 1 -2
}`);
  const { text, diagnostics } = written(project);
  expect(diagnostics).toEqual([]);
  expect(printProject(imported(text).project).text).toBe(printProject(project).text.replaceAll("class", "class2"));
});

test("an empty history takes the actions of its parent's start", () => {
  const body = [
    "state A",
    "state B {\n start S\n history H\n state C\n state D\n}",
    "A -> H: go",
    "S -> C: / raise on",
    "C -> D: on",
  ];
  const { project } = imported(written(projectOf(chart("M", ...body))).text);
  expect(configurations(project, "go")).toEqual(["A", "D", "D"]);
});

test("a wildcard does not take the event that stands for a timer", () => {
  const body = [
    "parallel P {\n state L {\n state A\n state B\n}\n state R {\n state C\n state D\n}\n}",
    "A -> B: after 1s",
    "C -> D: *",
  ];
  expect(configurations(imported(written(projectOf(chart("M", ...body))).text).project)).toEqual(["A C", "B C"]);
});

test("its expressions are ECMAScript that gives the same values", () => {
  const values = [
    "-7 / 2",
    "(1, 2).1",
    "{a: 1} == {a: 1}",
    "{...{a: 1, b: 2}, a: 3}.a",
    "length(append(remove([1, 2], 0), 5))",
    "replace([1], 0, abs(-4))[0]",
  ];
  const { text } = written(projectOf(chart("M", ...values.map((value, i) => `var v${i} = ${value}`), "state A")));
  const scripts = [...text.matchAll(/expr="(.*?)"/g)].map(([, script]) => new Function(`return ${script}`)());
  expect(scripts).toEqual([-3, 2, true, 3, 2, 4]);
});

test.each([
  [["semantics statemate", "state A"], "Statemate"],
  [["state A", 'A -> A: "two words"'], "two_words"],
  [["state A", "A -> A: go [lucky]"], "free choice"],
  [["state A", "A -> A: go / missing = 1"], "left out"],
])("%s gives a warning", (body, words) => {
  expect(written(projectOf(chart("M", ...body))).diagnostics).toMatchObject([
    { code: "unsupported", message: expect.stringContaining(words) },
  ]);
});
