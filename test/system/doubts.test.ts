import { describe, expect, test } from "vitest";
import { findWarnings } from "../../src/checks/warnings.ts";
import { analysisOf, answer, chart, LIMITS } from "./harness.ts";

const DEADLOCK = "check: deadlock free";

describe("steps that take no time", () => {
  const echo = chart("B", "state Y", "Y -> Y: ping / send pong");
  const caller = (start) =>
    chart("A", "state S", "state X", `S -> X: ${start} / send ping`, "X -> X: pong / send ping");
  const timer = chart("T", "state W", "state Bad", "W -> Bad: after 1s");

  test("flag a pass if time never passes, and explain the dead timeout", () => {
    const body = `${caller("") + echo + timer}check: always !in(T.Bad)`;
    const { verdict, vacuous, details } = answer(body);
    expect([verdict, vacuous]).toEqual(["pass", expect.stringContaining("time never passes")]);
    expect(details.join()).toContain("a chart's step takes none");
    expect(findWarnings(analysisOf(body), LIMITS)[0].message).toContain("no time passes in W");
  });

  test("flag a pass if they can hold a timer back later, but not if they wait for the environment", () => {
    expect(answer(`input go\n${caller("go") + echo + timer}${DEADLOCK}`).vacuous).toMatch(/p.ng and p.ng can repeat/);
    const delayed = chart("T", "state W", "state V", "W -> V: / raise late after 1s", "V -> V: late");
    expect(answer(`input go\n${caller("go") + echo + delayed}${DEADLOCK}`).vacuous).toMatch(/can repeat/);
    expect(answer(`input ping\n${echo + timer}${DEADLOCK}`)).toMatchObject({ verdict: "pass", vacuous: undefined });
  });
});

test("a chart that only discards a queued input is flagged, unless it has finished or takes some payload", () => {
  const on = (...lines) => answer(`input coin: 1..2 queue 1\n${chart("M", "state A", ...lines)}${DEADLOCK}`);
  expect(on("state Dead", "A -> Dead: coin").vacuous).toContain("M, in Dead, has no way to go on");
  expect(on("final Done", "A -> Done: coin")).toMatchObject({ verdict: "pass", vacuous: undefined });
  expect(on("A -> A: coin(2)")).toMatchObject({ verdict: "pass", vacuous: undefined });
});

test("a deadlock names the state, and the guard that refuses an input", () => {
  const { details } = answer(
    `input arm\n${chart("M", "var ok = false", "state A", "A -> A: arm [!ok] / ok = true")}${DEADLOCK}`,
  );
  expect(details.slice(0, 2)).toEqual(["M cannot take arm: !ok is false, as ok is true.", "M is in A."]);
});

test("a result assumes that a raised event does not come from outside, unless it is an input", () => {
  const body = chart("M", "state A", "final B", "A -> A: go / raise stop", "A -> B: stop") + DEADLOCK;
  const assumed = "Assumes that M gets stop only from itself, never from outside.";
  expect(answer(`input go\n${body}`).details).toContain(assumed);
  expect(answer(`input go, stop\n${body}`).details).not.toContain(assumed);
});

test("in a pattern, the name of a record's field is that field", () => {
  const sender = chart("M", "state A", "final B", "A -> B: / send charge({id: 1, n: 1}); send charge({id: 1, n: 2})");
  const verdicts = ["id", "n", "id, n", "whole", "id, 2"].map(
    (names) => answer(`type O = {id: 1..2, n: 1..2}\nchannel charge: O\n${sender}check: once charge(${names})`).verdict,
  );
  expect(verdicts).toEqual(["fail", "pass", "pass", "pass", "unknown"]);
});
