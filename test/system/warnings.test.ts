import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findWarnings } from "../../src/checks/warnings.ts";
import { analysisOf, chart, resultsOf } from "./harness.ts";

const LIMITS = { seconds: 20, bytes: 2 ** 28 };

/** Each warning as its code and the name or the label of its element. */
function warned(body, limits = LIMITS) {
  const analysis = analysisOf(body);
  const elements = analysis.project.charts.flatMap(({ states, transitions }) => [...states, ...transitions]);
  return findWarnings(analysis, limits).map(({ code, origin }) => {
    const { name, label } = elements.find(({ id }) => id === origin.element) ?? {};
    return `${code} ${name ?? label}`;
  });
}

const messagesOf = (body) => findWarnings(analysisOf(body), LIMITS).map(({ message }) => message);

test("an unreachable state is told once, and not what lies in it or beyond it", () => {
  const island = ["state Beyond", "state Lost {", "state X", "state Y", "}", "X -> Y: go", "Lost -> Beyond: go"];
  const ring = ["state P", "state Q", "P -> Q: go", "Q -> P: go"];
  expect(warned(`input go\n${chart("C", "state A", "A -> A: go", ...island, ...ring)}`)).toEqual([
    "unreachable-state Lost",
    "unreachable-state P",
  ]);
});

test("a chart that is being drawn gets none", () => {
  const states = ["state A", "state B", "state C", "state D", "state E"];
  expect(warned(chart("C", ...states))).toEqual([]);
  expect(warned(chart("C", ...states, "A -> B: undeclared"))).toEqual([]);
});

test("a dead transition is told from a shadowed one, which names the winner", () => {
  const body = (...lines) =>
    `input a: 0..1\n${chart("C", "state A {", "state In", "}", "state B", "B -> A: a", ...lines)}`;
  expect(messagesOf(body("A -> B: a", "A -> A: a(7)"))).toEqual([expect.stringMatching(/its guard refuse it/)]);
  expect(messagesOf(body("A -> B: a [else]", "A -> A: a(x) [x == 1]"))).toEqual([
    expect.stringContaining("the transition from A to B, which comes earlier"),
  ]);
  expect(messagesOf(body("A -> A: a", "In -> B: a"))).toEqual([expect.stringContaining("which starts further in")]);
  expect(warned(body("A -> B", "A -> A: [true]"))).toEqual(["shadowed-transition [true]"]);
  expect(warned(body("A -> B: after 1s", "A -> A: after 1s [true]"))).toEqual(["shadowed-transition after 1s [true]"]);
  expect(warned(body("A -> B: a [lucky]", "A -> A: a"))).toEqual([]);
});

test("a state that steps pass through is reached, and a condition on it says that it cannot see it", () => {
  const body = `input go\n${chart("C", "state A", "state Bad {", "state In", "}", "A -> Bad: go", "Bad -> A")}`;
  expect(warned(body)).toEqual([]);
  const [always, reachable] = resultsOf(analysisOf(`${body}check: always !in(In)\ncheck: reachable in(Bad)`));
  expect([always.vacuous, reachable.details[0]]).toEqual([
    expect.stringMatching(/^In is only passed through/),
    expect.stringMatching(/^Bad is only passed through/),
  ]);
});

test("a message that is always discarded, or never taken, is told where it is sent", () => {
  const charts = chart("A", "state S", "final T", "S -> T: / send m") + chart("B", "final S", "state U", "U -> S: m");
  for (const queue of ["", " queue 1"])
    expect(warned(`channel m${queue}\n${charts}`)).toEqual(["unreachable-state U", "unhandled-message / send m"]);
});

test("a chart that is stuck for good is told, if the rest goes on", () => {
  const stops = chart("A", "state S", "state Stuck", "S -> Stuck: go");
  expect(warned(`input go\n${stops}`)).toEqual([]);
  expect(warned(`input go, tick\n${stops}${chart("B", "state T", "T -> T: tick")}`)).toEqual(["stuck-chart Stuck"]);
});

test("two writes in one step are a race under Statemate", () => {
  const regions = ["parallel P {", "state A", "state B", "}", "internal A: go / x = 1", "internal B: go / x = 2"];
  const codes = (...first) =>
    new Set(warned(`input go\n${chart("C", ...first, "var x = 0", ...regions)}`).map((text) => text.split(" ")[0]));
  expect(codes("semantics statemate")).toEqual(new Set(["write-race"]));
});

test("never is said only after a full search of every system that runs the chart", () => {
  const counter = chart("C", "var n = 0", "state A", "final Far", "A -> Far: go [n == 300]", "A -> A: go / n++");
  expect(warned(`input go\n${counter}`, { seconds: 20, bytes: 100_000 })).toEqual([]);
  const charts = chart("A", "final S", "S -> S: m(2)") + chart("One", "final S", "S -> S: go / send m(1)");
  const [one, two] = ["system X {\nrun A, One\n}\n", "system Y {\nrun A, Two\n}\n"];
  const body = `input go\n${charts}${chart("Two", "final S", "S -> S: go / send m(2)")}`;
  expect(warned(body + one)).toContain("dead-transition m(2)");
  expect(warned(body + one + two)).toEqual([]);
});

test.each(readdirSync("public/examples").filter((name) => name.endsWith(".ctrace")))("%s has no warning", (name) =>
  expect(messagesOf(readFileSync(`public/examples/${name}`, "utf8"))).toEqual([]),
);
