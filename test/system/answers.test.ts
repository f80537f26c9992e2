import { describe, expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { simulate } from "../../src/checks/simulate.ts";
import { eventsOf } from "../../src/checks/trace.ts";
import { translate } from "../../src/checks/translate.ts";
import { analysisOf, answer, block, chart, projectOf, resultsOf, textProject } from "./harness.ts";

const DEADLOCK = "check: deadlock free";

describe("deadlock", () => {
  const waits = (name, hears, sends, end = "state") =>
    chart(name, "state Start", `${end} End`, `Start -> End: ${hears} / send ${sends}`);

  test("says who waits for what", () => {
    const { sentence, trace } = answer(waits("A", "a", "b") + waits("B", "b", "a") + DEADLOCK);
    expect(sentence).toBe("The system gets stuck: A waits for a and B waits for b.");
    expect(eventsOf(trace)).toEqual([]);
  });

  test("is none when every chart is in a final state", () => {
    const system = (end) => `input go\n${waits("A", "go", "b", "final")}${waits("B", "b", "out", end)}${DEADLOCK}`;
    expect([answer(system("final")).verdict, answer(system("state")).verdict]).toEqual(["pass", "fail"]);
  });

  test("names the guard that refuses a message", () => {
    const { details } = answer(`${waits("A", "", "job(2)")}${waits("B", "job(n) [n < 2]", "out")}${DEADLOCK}`);
    expect(details).toContain("B cannot take job.2: n < 2 is false.");
  });

  test("a full queue blocks its sender, and an unhandled head is discarded", () => {
    const sender = chart("A", "state Start", "final End", "Start -> End: / send m(1); send m(2); send m(3)");
    const { trace } = answer(
      `channel m: 1..3 queue 1\n${sender}${waits("B", "m(2)", "got")}check: reachable in(B.End)`,
    );
    expect(trace.steps.map(({ kind, label }) => `${kind} ${label}`)).toEqual([
      "start Start",
      "event m.1",
      "discard m.1",
      "event m.2",
      "delivery m.2",
    ]);
  });
});

describe("a step", () => {
  test("is atomic, and its messages carry the values that they were sent with", () => {
    const body = `input go\n${chart("C", "var n = 0", "state A", "final B", "A -> B: go / n = 1; send m(n); n = 2; send m(n)")}`;
    const spec = `cspm S\n${block("SPEC = go -> m.1 -> m.2 -> STOP")}\n`;
    expect(
      resultsOf(analysisOf(`${body}${spec}check: always n != 1\ncheck: refines SPEC`)).map(({ verdict }) => verdict),
    ).toEqual(["pass", "pass"]);
  });

  test("that leaves a range fails every check that could pass", () => {
    const body = `input go\n${chart("C", "var n: 0..2 = 0", "state A", "A -> A: go / n++")}`;
    for (const { verdict, sentence, trace } of resultsOf(
      analysisOf(`${body}${DEADLOCK}\ncheck: always true\ncheck: refines RUN(Events)`),
    )) {
      expect([verdict, sentence, eventsOf(trace)]).toEqual([
        "fail",
        "C goes wrong: n would become 3, outside 0..2.",
        ["go", "go", "go"],
      ]);
    }
  });

  test("that never ends is a failure, and a long one is not", () => {
    expect(answer(chart("C", "state A", "state B", "A -> B", "B -> A") + DEADLOCK).sentence).toBe(
      "C goes wrong: its step never ends.",
    );
    expect(
      answer(chart("C", "var i = 0", "state A", "final B", "A -> A: [i < 3000] / i++", "A -> B") + DEADLOCK).verdict,
    ).toBe("pass");
  });

  test.each([
    ["A -> A: / send tick", "fail"],
    ["A -> A: / raise f(i)", "fail"],
    ["A -> A: f / raise f; raise g; raise f", "fail"],
    ["A -> A: f / raise f; raise f; send tick(i); i = (i + 1) % 5", "fail"],
    ["A -> A: [i < 100] / send tick; i++", "unknown"],
    // It ends only when h is reached, long after the queue has passed its bound.
    [`A -> A: g / ${"raise f; ".repeat(70)}raise h\nA -> A: f / raise f; raise f\nA -> B: h\nB -> B: f`, "unknown"],
  ])("that keeps sending or raising fails only if it is shown to repeat: %#", (loop, verdict) => {
    const start = `Start -> A: go / raise ${loop.includes("raise h") ? "g" : "f"}`;
    const result = answer(
      `input go\n${chart("C", "var i = 0", "state Start", "final A", "final B", start, loop)}${DEADLOCK}`,
    );
    expect([result.verdict, /never ends/.test(result.sentence)]).toEqual([verdict, verdict === "fail"]);
  });
});

describe("an integer with no range", () => {
  const counter = (guard, check) =>
    answer(`input go\n${chart("C", "var n = 0", "state A", `A -> A: go ${guard} / n += 7`)}${check}`);

  test("gets as many bits as it needs", () =>
    expect(counter("[n < 70000]", "check: always n <= 70000")).toMatchObject({ verdict: "pass", states: 10_001 }));

  test("that keeps growing is named, and the verdict is unknown", () => {
    expect(counter("", DEADLOCK)).toMatchObject({
      verdict: "unknown",
      cause: "bound",
      sentence: expect.stringContaining("C.n keeps growing"),
    });
  });

  test("hides no failure that lies within the bound", () =>
    expect(counter("", "check: always n != 700").trace.steps).toHaveLength(101));
});

test("a search that is cut short is unknown", () => {
  const charts = [..."ABCDEFGH"].map((name) =>
    chart(name, "var n: 0..9 = 0", "state S", `S -> S: go / n = (n + 1) % 10`),
  );
  const analysis = analysisOf(`input go\n${charts.join("")}${DEADLOCK}`);
  expect(resultsOf(analysis, { seconds: 0.05, bytes: 2 ** 30 })[0]).toMatchObject({
    verdict: "unknown",
    cause: "time",
  });
  expect(resultsOf(analysis, { seconds: 60, bytes: 2 ** 20 })[0]).toMatchObject({
    verdict: "unknown",
    cause: "memory",
  });
});

test("a pass is vacuous when its subject never happens", () => {
  const body = `input go\n${chart("C", "var n = 0", "state A", "state B", "state Never", "A -> B: go")}system S {\n run C\n hide go\n}\n`;
  const checks = [
    "always !in(Never) || n > 0",
    "always !(in(B) && in(Never))",
    "always !(in(A) && in(B))",
    "always !in(Never)",
    "refines STOP",
  ];
  const results = resultsOf(analysisOf(body + checks.map((check) => `check on S: ${check}`).join("\n")));
  expect(results.map(({ verdict, vacuous }) => [verdict, vacuous?.match(/because (\S+)/)[1]])).toEqual([
    ["pass", "in(Never)"],
    ["pass", "in(Never)"],
    ["pass", undefined],
    ["pass", undefined],
    ["pass", "the"],
  ]);
});

test("a broken invariant names its false part", () => {
  const body = `input go\n${chart("C", "var n = 0", "state A", "state B", "A -> B: go / n = 5")}`;
  expect(answer(`${body}check: always n >= 0 && (in(A) || n < 3)`).sentence).toBe(
    "After go, C is in B and C.n is 5, so in(A) || n < 3 is false.",
  );
});

test("a CSPm model sees a system by name, and its assertion plays on the charts", () => {
  const body = `input go\n${chart("C", "state A", "A -> A: go / send out")}`;
  const [direct, derived] = resultsOf(
    analysisOf(`${body}cspm S\n${block("assert RUN({go}) [T= System\nassert RUN({go}) [T= System \\ {out}")}`),
  );
  expect([direct.verdict, direct.trace.lifelines[0].kind, derived.verdict]).toEqual(["fail", "chart", "pass"]);
});

test("names that CSPm or kiltera reserve, or cannot spell, keep their verdicts in the previews", () => {
  const body = `input STOP, done, café\ntype T = head | "two words" | __proto__\n${chart(
    "constructor",
    "var to: T = head",
    'state "if -- </b>"',
    "state STOP",
    '"if -- </b>" -> STOP: STOP / to = "two words"; send let(to)',
    'STOP -> "if -- </b>": café / to = __proto__',
    "STOP -> STOP: done",
  )}${DEADLOCK}\ncheck: always to != __proto__`;
  const analysis = analysisOf(body);
  const { cspm, kiltera } = translate(analysis).previews;
  const verdicts = (some) => resultsOf(some).map(({ verdict }) => verdict);
  expect(verdicts(analysis)).toEqual(["pass", "fail"]);
  expect(verdicts(analyse(textProject("cspm", cspm.text)))).toEqual(["pass", "fail"]);
  expect(verdicts(analysisOf(`input STOP, done, café\nkiltera K\n${block(kiltera.text)}\n${DEADLOCK}`))).toEqual([
    "pass",
  ]);
});

test("a project with no checks of its own is checked for deadlock in an open environment", () => {
  const analysis = analyse(projectOf(chart("C", "state On", "state Off", "On -> Off: flip", "Off -> On: flip")), {
    builtInChecks: true,
  });
  expect(resultsOf(analysis)).toMatchObject([
    { verdict: "pass", details: ["Assumes that the environment may send flip at any time."] },
  ]);
});

test("the simulator follows a counterexample by its keys, and stops where an edit parts from it", () => {
  const body = (label) => `input go\n${chart("C", "state A", "state B", `A -> B: go [lucky] / ${label}`)}${DEADLOCK}`;
  const { trace } = answer(body("send x; send y"));
  const keys = trace.steps.map(({ key }) => key);
  const again = (label) => simulate(analysisOf(body(label)), { system: "" }, keys);
  expect(eventsOf(again("send x; send y").trace)).toEqual(["go", "x", "y"]);
  expect(again("send x; send z")).toMatchObject({
    problem: expect.stringContaining("Step 3"),
    moves: [{ label: "z" }],
  });
});
