import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { runCheck } from "../../src/checks/run.ts";
import { simulate } from "../../src/checks/simulate.ts";
import { eventsOf } from "../../src/checks/trace.ts";
import { emptyProject } from "../../src/model/project.ts";
import { synthesise } from "../../src/synthesis/synthesise.ts";
import { anyScenario, branchesOf, localScenario, scenarioOf } from "./scenarios.ts";

function systemOf(scenario) {
  const checks = [{ id: "check", name: "", kind: "deadlock", system: "", text: "" }];
  const analysis = analyse({ ...emptyProject(""), charts: synthesise(scenario), checks });
  expect(analysis.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return analysis;
}

const deadlockOf = (scenario) => runCheck(systemOf(scenario), "check", { seconds: Infinity, bytes: 2 ** 26 });
const isSmall = ({ lifelines, interactions }) => lifelines.length > 0 && branchesOf(interactions).length <= 10;

function canRun(analysis, events, keys = []) {
  const { trace, moves, starts } = simulate(analysis, { system: "" }, keys);
  if (keys.length === 0) return [trace.steps[0], ...starts].some(({ key }) => canRun(analysis, events, [key]));
  const next = events[eventsOf(trace).length];
  const fits = ({ kind, label }) => kind !== "event" || label === next;
  return next === undefined || moves.filter(fits).some(({ key }) => canRun(analysis, events, [...keys, key]));
}

test("every way through a diagram is a run of its charts", () => {
  const property = fc.property(anyScenario.filter(isSmall), (scenario) => {
    const analysis = systemOf(scenario);
    for (const branch of branchesOf(scenario.interactions)) {
      const events = branch.map(({ label }) => label);
      expect(canRun(analysis, events), String(events)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
});

test("a diagram with only local choices never gets stuck", () => {
  const property = fc.property(localScenario, (scenario) => {
    expect(deadlockOf(scenario)).toMatchObject({ verdict: "pass" });
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test("messages of one name reach the right lifeline", () => {
  const scenario = scenarioOf("A -> B: hello\nB -> A: hello\nA -> B: ack\nB -> A: ok\nC -> B: ack\nA -> C: ack");
  expect(deadlockOf(scenario).verdict).toBe("pass");
});

test("a choice that two lifelines can start shows as a deadlock", () => {
  const scenario = scenarioOf("alt {\nShop -> Buyer: offer\n} else {\nBuyer -> Shop: cancel\n}");
  expect(deadlockOf(scenario).verdict).toBe("fail");
});

test("prose, values and keywords in labels make charts that run", () => {
  const labels = ["GET /a (f(x), -1, true)", "send", "200 OK", "show(real one)", 'show("a\\b")', "é", "__proto__", ""];
  expect(deadlockOf(scenarioOf(labels.map((label) => `A -> B: ${label}`).join("\n"))).verdict).toBe("pass");
});
