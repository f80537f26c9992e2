import { describe, expect, test } from "vitest";
import { SystemWalker } from "../../src/checks/system-walker.ts";
import { eventsOfLabel } from "../../src/language/label.ts";
import { analysisOf, answer, errorsOf } from "./harness.ts";

/** Takes the moves with these labels, and tells the active leaves and variables, and all that was logged. */
function after(lines, moves, declarations = "input a, b, c") {
  const analysis = analysisOf(`${declarations}\nchart C {\n${lines.replaceAll(" | ", "\n")}\n}`);
  expect(errorsOf(analysis)).toEqual([]);
  const walker = new SystemWalker(analysis.design.systems.get(""));
  let [{ state, move }] = walker.starts();
  const logs = [...(move.logs ?? [])];
  for (const label of moves) {
    const options = walker.next(state);
    const option = options.find(({ move }) => move.label === label || move.choices.includes(label));
    expect(option, `${label} among ${options.map(({ move }) => move.label)}`).toBeDefined();
    logs.push(...(option.move.logs ?? []));
    state = option.state;
  }
  const { active, variables } = walker.view(state);
  const { states } = analysis.project.charts[0];
  const leaves = states.filter(({ id }) => active.includes(id) && !states.some(({ parent }) => parent === id));
  return [...leaves.map(({ name }) => name), ...variables.map(({ name, value }) => `${name}=${value}`), ...logs].join(
    " ",
  );
}

describe("history", () => {
  const chart = (kind) => `state Out | state In { | ${kind} H | state One | state Two { | state X | state Y | } | }
    Out -> H: a | H -> Two: / log("default") | X -> Y: b | In -> Out: c`;

  test("follows its default the first time", () => expect(after(chart("history"), ["a"])).toBe("X default"));
  test("that is shallow restores the child only", () =>
    expect(after(chart("history"), ["a", "b", "c", "a"])).toBe("X default"));
  test("that is deep restores all", () => expect(after(chart("deep history"), ["a", "b", "c", "a"])).toBe("Y default"));
});

describe("regions", () => {
  const both = `state Idle | fork F | join J | state End
    parallel P { | state L { | state L1 | state L2 | final L3 | } | state R { | state R1 | state R2 | final R3 | } | }
    Idle -> F: a | F -> L2 | F -> R1 | R1 -> R2: b`;

  test("are entered together by a fork", () => expect(after(both, ["a"])).toBe("L2 R1"));
  test("are left by a join once all its sources are active", () => {
    expect(after(`${both} | L2 -> J | R2 -> J | J -> End`, ["a"])).toBe("L2 R1");
    expect(after(`${both} | L2 -> J | R2 -> J | J -> End`, ["a", "b"])).toBe("End");
  });
  test("are done when all of them are", () => {
    const done = `${both} | L2 -> L3: c | R2 -> R3: a | P -> End: onDone`;
    expect([after(done, ["a", "b", "c"]), after(done, ["a", "b", "c", "a"])]).toEqual(["L3 R2", "End"]);
  });
});

test.each([
  ["P -> B: a", "B in out in"],
  ["local P -> B: a", "B in"],
  ["internal P: a", "A in"],
])("%s leaves and enters what it should", (transition, expected) => {
  expect(
    after(`state P { | entry / log("in") | exit / log("out") | state A | state B | } | ${transition}`, ["a"]),
  ).toBe(expected);
});

test("a choice sees the action before it", () => {
  expect(
    after(
      "var n = 0 | state S | choice Q | state Low | state High | S -> Q: a / n = 5 | Q -> High: [n > 3] | Q -> Low: [else]",
      ["a"],
    ),
  ).toBe("High n=5");
});

test("raised and done events carry values", () => {
  const chart = `var n = 0 | state P { | state A | final Z { | entry / return n + 1 | } | } | state End
    internal A: a / raise got(2, 3) | A -> Z: got(x, y) / n = x * y | P -> End: onDone(r) / log(_event.name, r)`;
  expect(after(chart, ["a"])).toBe("End n=6 done.state.P 7");
});

test("a descriptor stands for the events that extend it", () => {
  const chart = 'state S | internal S: error / log("error", _event.name) | internal S: * / log("other")';
  expect(after(chart, ["error.disk", "errors"], "input error.disk, errors")).toBe("S error error.disk other");
});

describe("an informal chart", () => {
  test.each([
    ["user clicks OK / save the file", ["user clicks OK"]],
    ["Go[ready()]/act()", ["Go"]],
    ["emit(FOO)", ["emit(FOO)"]],
    ["initialize()", ["initialize"]],
    ["read/write fails", ["read/write fails"]],
    ["GET /orders", ["GET /orders"]],
    ["timeout, retry", ["timeout", "retry"]],
    ["after 5s", []],
    ["after a while", ["after a while"]],
    ["[x / y > 1] / go", []],
  ])("takes %s to wait for %j", (label, events) => expect(eventsOfLabel(label, true)).toEqual(events));

  test("runs on prose", () => {
    const chart =
      "informal | state A | choice Q | state B | state D | A -> Q: user clicks OK / tell the server | Q -> B: in stock | Q -> D: sold out";
    const input = 'input "user clicks OK"';
    expect(after(chart, ["in stock is true"], input)).toBe("B tell the server");
    expect(after(chart, ["in stock is false"], input)).toBe("D tell the server");
  });
});

test("a join waits for each of its triggers", () => {
  const chart = "parallel P { | state L | state R | } | join J | state End | L -> J: a | R -> J: b | J -> End";
  expect([after(chart, ["a"]), after(chart, ["b"]), after(chart, ["b", "a"])]).toEqual(["L R", "L R", "End"]);
});

const verdictOf = (lines, check) =>
  answer(`input a, a.b\nchart C {\n${lines.replaceAll(" | ", "\n")}\n}\ncheck: ${check}`).verdict;

test.each([
  ["a timer beside a bare arrow", "A -> B | A -> Bad: after 5s"],
  ["the second of two arrows on one event", "A -> B: a | A -> Bad: a"],
  ["an arrow whose event an earlier one lists too", "A -> B: a.b, a | A -> Bad: a"],
  ["an event that extends another's name", "A -> B: a | A -> Bad: a.b"],
])("in an informal chart, %s can fire", (_, arrows) => {
  expect(verdictOf(`informal | state A | state B | state Bad | ${arrows}`, "reachable in(Bad)")).toBe("pass");
});

test("timers that are due together are one step under Statemate only", () => {
  const chart =
    "parallel P { | state L { | state L1 | state L2 | } | state R { | state R1 | state R2 | } | } | L1 -> L2: after 1s | R1 -> R2: after 1s";
  expect([chart, `semantics statemate | ${chart}`].map((each) => verdictOf(each, "always in(L2) == in(R2)"))).toEqual([
    "fail",
    "pass",
  ]);
});

test("events raised with one delay keep their order", () => {
  const chart =
    "state A { | entry / raise x after 1s; raise y after 1s | } | state B | state Bad | A -> B: x | A -> Bad: y";
  expect(verdictOf(chart, "always !in(Bad)")).toBe("pass");
});

test("a step tells only the free choices that it asked", () => {
  const chart =
    "parallel P { | state L { | state A | choice Q | state B | } | state R | } | A -> Q: a | Q -> A: [again] | Q -> B | internal R: b";
  const walker = new SystemWalker(
    analysisOf(`input a, b\nchart C {\n${chart.replaceAll(" | ", "\n")}\n}`).design.systems.get(""),
  );
  const moves = walker.next(walker.starts()[0].state).map(({ move }) => [move.label, ...move.choices].join(", "));
  expect(moves).toEqual(["a, again is true", "a, again is false", "b"]);
});
