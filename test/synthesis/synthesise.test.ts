import fc from "fast-check";
import { expect, test } from "vitest";
import { printProject } from "../../src/model/file/print.ts";
import { emptyProject } from "../../src/model/project.ts";
import { synthesise } from "../../src/synthesis/synthesise.ts";
import { anyScenario, branchesOf, scenarioOf } from "./scenarios.ts";

function chartsText(body) {
  const { text } = printProject({ ...emptyProject(""), charts: synthesise(scenarioOf(body)) });
  return text.slice(text.indexOf("chart"));
}

const labelsOf = (body) => synthesise(scenarioOf(body)).map((chart) => chart.transitions.map(({ label }) => label));

/** The runs of a flat chart up to a final state, read from its labels alone. */
function runsOf(chart, state = chart.states.find(({ initial }) => initial)) {
  const runs = chart.transitions
    .filter(({ source }) => source === state.id)
    .flatMap(({ label, target }) => {
      const events = [...label.matchAll(/^(\w+)|send (\w+)/g)].map(([, got, sent]) => (got ? `?${got}` : `!${sent}`));
      const next = chart.states.find(({ id }) => id === target);
      return runsOf(chart, next).map((rest) => [...events, ...rest]);
    });
  return state.kind === "final" ? [[], ...runs] : runs;
}

test("a chart has the runs of its lifeline, each in exactly one way", () => {
  const property = fc.property(anyScenario, (scenario) => {
    for (const [index, chart] of synthesise(scenario).entries()) {
      const { id } = scenario.lifelines[index];
      const projected = branchesOf(scenario.interactions).map((branch) =>
        branch.flatMap(({ from, to, label }) => (from === id ? `!${label}` : to === id ? `?${label}` : [])).join(),
      );
      expect(runsOf(chart).map(String).sort()).toEqual([...new Set(projected)].sort());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("a decision can go every way and never sticks", () => {
  const property = fc.property(anyScenario, (scenario) => {
    for (const chart of synthesise(scenario)) {
      for (const state of chart.states) {
        const leaving = chart.transitions.filter(({ source }) => source === state.id);
        const guards = leaving.flatMap(({ label }) => /^\[(.*?)\]/.exec(label)?.[1] ?? []);
        if (guards.length === 0) continue;
        expect(new Set(guards).size).toBe(leaving.length);
        expect(guards.pop()).toBe("else");
        for (const guard of guards) expect(guard).toMatch(/^(?!true$)\w+$/);
      }
    }
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test("the decider uses the guards, and the others go by what they receive", () => {
  const text = chartsText(`
    Patient -> Pharmacist: session(prescription)
    Pharmacist -> Pharmacist: look it up
    alt [in stock] {
      Pharmacist -> Patient: fill
      Pharmacist -> "Audit log": record(1, true)
    } else [sold out] {
      Pharmacist -> Patient: reject
    }`);
  expect(text).toBe(`chart Patient {
  initial state Start
  state AwaitingFillOrReject
  final Done
  Start -> AwaitingFillOrReject: / send session("prescription")
  AwaitingFillOrReject -> Done: fill
  AwaitingFillOrReject -> Done: reject
}

chart Pharmacist {
  initial state AwaitingSession
  state Deciding
  final Done
  AwaitingSession -> Deciding: session("prescription") / send lookItUp
  Deciding -> Done: [inStock] / send fill; send record(1, true)
  Deciding -> Done: [else] / send reject
}

chart AuditLog {
  initial final DoneUnlessRecord
  final Done
  DoneUnlessRecord -> Done: record(1, true)
}
`);
});

test("operands that start alike are decided by whoever first differs", () => {
  const body = "alt [n >= 3] {\nA -> B: ask\nB -> A: yes\n} else {\nA -> B: ask\nB -> A: no\n}";
  expect(labelsOf(body)).toEqual([
    ["/ send ask", "yes", "no"],
    ["ask", "[nAtLeast3] / send yes", "[else] / send no"],
  ]);
});

test("an empty operand keeps its guard", () => {
  expect(labelsOf("alt [busy] {\n} else {\nA -> B: go\n}")[0]).toEqual(["[busy]", "[else] / send go"]);
});

test("a guard is not mistaken for a value of the same name", () => {
  const [labels] = labelsOf("alt [forged] {\nA -> B: show(forged)\n} else {\nA -> B: show(real)\n}");
  expect(labels[0]).toBe('[isForged] / send show("forged")');
});

test("one name between different lifelines, or with different payloads, gives different channels", () => {
  const [a, b] = labelsOf("A -> B: ack\nA -> C: ack\nC -> B: ack\nA -> B: put\nA -> B: put(1)");
  expect(a).toEqual(["/ send ackFromAToB; send ackToC; send put; send put2(1)"]);
  expect(b).toEqual(["ackFromAToB", "ackFromCToB", "put", "put2(1)"]);
});

test("a name that only two lifelines use stays one channel, in both directions", () => {
  expect(labelsOf("A -> B: hello(a)\nB -> A: hello(b)")[1]).toEqual(['hello("a") / send hello("b")']);
});

test("any label becomes a message", () => {
  const [, labels] = labelsOf('A -> B\nA -> B: send\nA -> B: GET /a (f(x, y), "p, q")\nA -> B: 200 OK\nA -> B: ping()');
  expect(labels).toEqual(["message", "sendMessage", 'GETA("f(x, y)", "p, q")', "_200OK", "ping"]);
});

test("charts get names of their own", () => {
  const charts = synthesise(scenarioOf('lifeline "Web server"\nlifeline WebServer\nlifeline S'));
  expect(charts.map(({ name }) => name)).toEqual(["WebServer", "WebServer2", "S2"]);
});

test("a long diagram works, and one past the limits is refused", () => {
  expect(labelsOf("A -> B: x\n".repeat(1000))[1]).toHaveLength(1000);
  expect(() => labelsOf("A -> B: x\n".repeat(1001))).toThrow("more than 1000 messages");
  const either = "alt {\nA -> B: a\n} else {\nA -> B: b\n}\n";
  const optional = `alt {\n${either}} else {\n}\n`;
  expect(() => labelsOf(`${optional.repeat(20)}A -> B: a\n${either.repeat(20)}`)).toThrow("more than 1000 states");
});
