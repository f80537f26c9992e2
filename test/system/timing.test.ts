import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { runEvents } from "../../src/checks/run-events.ts";
import { simulate } from "../../src/checks/simulate.ts";
import { eventsOf } from "../../src/checks/trace.ts";
import { translate } from "../../src/checks/translate.ts";
import { analysisOf, block, chart, errorsOf, projectOf, resultsOf, textProject } from "./harness.ts";

/** The results, whose verdicts the CSPm preview must share. */
function checked(text) {
  const analysis = analysisOf(text);
  expect(errorsOf(analysis)).toEqual([]);
  const results = resultsOf(analysis);
  const preview = analyse(textProject("cspm", translate(analysis).previews.cspm.text));
  expect(resultsOf(preview).map(({ verdict }) => verdict)).toEqual(results.map(({ verdict }) => verdict));
  return results;
}

const verdictsOf = (text) => checked(text).map(({ verdict }) => verdict);

const labelsOf = ({ trace }) => trace.steps.slice(1).map(({ label }) => label);

const asking = (reply) => `channel reply ${reply}
${chart("Client", "state Asking {", "entry / send ask", "}", "final Served", "final Late", "Asking -> Served: reply", "Asking -> Late: after 4s")}
${chart("Server", "state Idle", "state Busy", "final Done", "Idle -> Busy: ask", "Busy -> Done: after 2s / send reply")}
check: reachable in(Late)
check: reachable in(Served)`;

test.each([
  ["", "fail", "pass"],
  ["queue 1", "pass", "pass"],
  ["delay 0..1s", "fail", "pass"],
  ["delay 0..2s", "pass", "pass"],
  ["delay 3s..4s", "pass", "fail"],
  ["loses 1 delay 0", "pass", "pass"],
])("after 2s of work, a reply through “%s” races a timeout of 4s", (reply, ...expected) => {
  expect(verdictsOf(asking(reply))).toEqual(expected);
});

test("time jumps only when nothing else could happen, and a long wait is one step of a trace", () => {
  const timers = ["state A", "state B", "state C", "A -> B: after 100ms", "B -> C: after 10s"];
  const [quiet, noisy] = [[], ["internal B: poke"]].map((more) =>
    analysisOf(`input poke\n${chart("T", ...timers, ...more)}check: always true\ncheck: reachable in(C)`),
  );
  expect([quiet, noisy].map((analysis) => resultsOf(analysis)[0].states)).toEqual([5, 104]);
  const { trace } = resultsOf(noisy)[1];
  expect(labelsOf({ trace })).toEqual(["100ms passes", "after 100ms", "10s passes", "after 10s"]);
  expect(trace.steps[2].timers).toMatchObject([{ name: "after 10s", left: "10s" }]);
  const keys = trace.steps.map(({ key }) => key);
  expect(simulate(noisy, { system: "" }, keys).trace).toEqual(trace);
  const { moves, trace: part } = simulate(noisy, { system: "" }, [...keys.slice(0, 3), "2500ms"]);
  expect(part.steps.at(-1).timers[0].left).toBe("7500ms");
  expect(moves.map(({ label }) => label)).toEqual(["poke", "100ms passes", "7500ms passes"]);
  expect(simulate(noisy, { system: "" }, [...keys.slice(0, 3), "10100ms"]).problem).toMatch(/no longer happen/);
});

const relay = (traits, condition) => `channel job: 1..2 ${traits}
${chart("Source", "final Sent {", "entry / send job(1); send job(2)", "}")}
${chart("Sink", "var got: 0..9999 = 0", "final On", "On -> On: job(x) / got = 10 * got + x")}
check: reachable ${condition}`;

test.each([
  ["queue 2", [1, 12]],
  ["queue 2 loses 1", [1, 2, 12]],
  ["reorders", [1, 2, 12, 21]],
  ["duplicates 1", [1, 11, 12, 112, 122]],
  ["queue 2 duplicates 1 reorders 1", [1, 2, 11, 12, 21, 22, 112, 121, 122, 211, 221]],
])("1 and 2 through “%s” arrive as %s", (traits, expected) => {
  const candidates = [1, 2, 11, 12, 21, 22, 111, 112, 121, 122, 211, 212, 221, 1122];
  const checks = candidates.map((got) => `got == ${got}`).join("\ncheck: reachable ");
  const results = resultsOf(analysisOf(relay(traits, checks)));
  expect(candidates.filter((_, i) => results[i].verdict === "pass")).toEqual(expected);
});

test("a fault is a labelled step, and an assumption", () => {
  const [result] = checked(relay("loses 1", "got == 2"));
  expect(labelsOf(result)).toEqual(["job.1", "job.1 is lost", "job.2", "job.2"]);
  expect(result.details).toEqual(["Assumes that job may lose a message once."]);
});

test("a crash keeps durable variables only, and is no way out of a deadlock", () => {
  const [stuck, kept, both, thrice] = checked(`crash S 2
${chart("S", "var durable starts: 0..9 = 0", "var fresh: 0..9 = 0", "state On {", "entry / starts++; fresh++", "}")}
check: deadlock free
check: reachable starts == 3
check: reachable fresh == 2
check: reachable starts == 4`);
  expect([stuck.verdict, labelsOf(stuck)]).toEqual(["fail", []]);
  expect(labelsOf(kept)).toEqual(["S crashes", "S crashes"]);
  expect(kept.details).toEqual(["Assumes that S may crash up to 2 times."]);
  expect([both.verdict, thrice.verdict]).toEqual(["fail", "fail"]);
  expect(verdictsOf(`crash S\n${chart("S", "state On")}check: deadlock free`)).toEqual(["fail"]);
});

test.each([
  ["", "fail"],
  ["when total + value <= 5", "pass"],
  ["when in(Empty)", "pass"],
  ["when value != 2", "fail"],
  ["queue 1 when value > 3", "pass"],
])("an input of coins “%s” keeps a till in range: %s", (guard, verdict) => {
  const till = ["var total: 0..5 = 0", "parallel Open {", "state Drawer {", "state Empty", "state Used", "}", "}"];
  const text = `input coin: 1..3 ${guard}
${chart("Till", ...till, "Empty -> Used: coin(c) / total += c", "Used -> Used: coin(c) / total += c")}check: always true`;
  expect(verdictsOf(text)).toEqual([verdict]);
});

const clients = (run, condition) => `input "user asks": 1..2
${chart("Client", "var param id: 1..2 = 1", "state Idle", "state In", 'Idle -> In: "user asks"(id) / send lock.take(id)')}
${chart("Lock", "var owner: 0..2 = 0", "state Free", "state Held", "Free -> Held: lock.take(owner)")}
system S {
run ${run}, Lock
hide "user asks", lock.take
}
check on S: reachable ${condition}`;

test("instances have their own parameters and states, and messages may have any name", () => {
  const [result] = checked(clients("Client(1), Client(2)", "owner == 2 && in(Client1.Idle) && in(Client2.In)"));
  expect(eventsOf(result.trace)).toEqual(["user asks.2", "lock.take.2"]);
  expect(result.trace.steps.map(({ hidden }) => hidden)).toEqual([false, true, true]);
  expect(verdictsOf(clients("a = Client(2), b = Client", "owner == 2 && in(a.Idle)"))).toEqual(["fail"]);

  const analysis = analysisOf(clients("Client(1), Client(2)", "true"));
  const { text } = translate(analysis).previews.kiltera;
  const rerun = projectOf(`input "user asks": 1..2\nkiltera K\n${block(text)}\ncheck: deadlock free`);
  expect(eventsOf(resultsOf(analyse(rerun))[0].trace).sort()).toEqual(["lock.take.1", "user asks.1", "user asks.2"]);
});

test.each([
  ["channel c queue 1 reorders", "length"],
  ["channel c queue 33 loses", "length"],
  ["channel c delay 1..3s", "duration"],
  ["channel c delay 3s..1s", "empty-range"],
  ["channel c loses -1", "number"],
  ["channel c when true", "syntax"],
  ["input c: 0..1 when value", "type"],
  ["input c when missing", "unknown-name"],
  ["input c queue 1 when x == 0", "input-guard"],
  ["input out when true", "input-guard"],
  ["crash Nobody", "unknown-name"],
  ["system S {\nrun A(1)\n}", "arguments"],
  ["system S {\nrun a = A, a = A\n}", "duplicate"],
])("%s is refused", (line, code) => {
  const text = `${line}\n${chart("A", "var x = 0", "state S", "S -> S: c / send out")}`;
  expect(errorsOf(analysisOf(text)).map((error) => error.code)).toEqual([code]);
});

test("a run sends its events in their time, and lets the timers run out", () => {
  const lamp = ["var level: 0..9 = 0", "state Off", "state On", "state Dim", "final Gone"];
  const arrows = ["Off -> On: press(level)", "On -> Dim: after 1s [level > 1]", "Dim -> Gone: after 1min"];
  const project = projectOf(chart("Lamp", ...lamp, ...arrows));
  const events = [
    { event: "noise" },
    { event: "press", data: 2 },
    { event: "noise", afterMs: 999 },
    { event: "noise", afterMs: 1 },
  ];
  expect(runEvents(project, events)).toEqual({
    diagnostics: [],
    initial: ["Off"],
    steps: ["Off", "On", "On", "Dim"].map((state) => ({ configuration: [state] })),
    final: ["Gone"],
  });
  const codes = (given, events) => runEvents(given, events).diagnostics.map(({ code }) => code);
  expect(codes(project, [{ event: "press", data: 10 }])).toEqual(["fault"]);
  expect(codes(project, [{ event: "press" }])).toEqual(["type"]);
  expect(codes(projectOf(chart("Blink", "state A", "A -> A: after 1s")), [])).toEqual(["endless-timers"]);
});

test("a log prints into the step that ran it", () => {
  const analysis = analysisOf(chart("A", "var x = 1", "state S {", 'entry / log("x is", x); x++; log(x)', "}"));
  expect(simulate(analysis, { system: "" }, []).trace.steps[0].logs).toEqual(["x is 1", "2"]);
});

test("kiltera that is left out, left waiting or hides a constant is told of", () => {
  const analysis = analysisOf(`type T = red | green
kiltera K\n${block("process P[c]: receive red from c\nprocess Q[d]: send to d")}
${chart("A", "final Done")}system S {\nrun A, P\n}\ncheck on S: deadlock free`);
  expect(analysis.diagnostics.map(({ code }) => code)).toEqual(["hidden-constant", "never-sent", "never-run"]);
  expect(resultsOf(analysis)[0]).toMatchObject({
    verdict: "pass",
    details: [expect.stringContaining("P waits for c for ever"), "Assumes that nothing sends c in this system."],
  });
});

test("the payment example charges twice, by a duplicate or else by a retry, and its twin does not", () => {
  const [flawed, fixed] = ["payment", "payment-fixed"].map((name) =>
    readFileSync(`public/examples/${name}.ctrace`, "utf8"),
  );
  const firstOf = (text) => labelsOf(resultsOf(analysisOf(text))[0]);
  expect(firstOf(flawed)).toContain("pay.1 is duplicated");
  expect(firstOf(flawed.replace(" duplicates 1", ""))).toContain("after 3s");
  expect(checked(fixed).map(({ verdict, vacuous }) => vacuous ?? verdict)).toEqual(["pass", "pass", "pass"]);
  expect(resultsOf(analysisOf(`${fixed}\ncrash Payments 1`))[0].verdict).toBe("fail");
});
