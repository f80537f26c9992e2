import { expect, test } from "vitest";
import { printProject } from "../../src/model/file/print.ts";
import { spanOf } from "../../src/model/file/source-map.ts";
import { analysisOf, block, resultsOf } from "./harness.ts";

/** Each diagnostic, as its code and the text of the file that it marks. */
function marks(body) {
  const analysis = analysisOf(body);
  const { text, map } = printProject(analysis.project);
  return analysis.diagnostics.map(({ code, origin }) => {
    const { start, end } = spanOf(map, origin);
    return [code, text.slice(start, end)];
  });
}

const chart = (label, rest = "") =>
  `type Colour = red | green\ninput go\ninput paint: Colour\nchannel out: 0..3\nchart C {\n var n: 0..3 = 0\n state A\n A -> A: ${label}\n}\n${rest}`;

test.each([
  ["go [n = 1]", "syntax", "="],
  ["go [n >] / n = 1", "syntax", "]"],
  ["go / beep", "syntax", "beep"],
  ["press the button", "syntax", "the"],
  ["go [n]", "type", "n"],
  ["go [n + true > 1]", "type", "true"],
  ["go / n = red", "type", "red"],
  ["go [!in(A)] / n = true", "type", "true"],
  ["go / m = 1", "unknown-name", "m"],
  ["go [in(B)]", "unknown-name", "in(B)"],
  ["go / send out(nn)", "unknown-name", "nn"],
  ["go / send out", "type", "out"],
  ["go(x) / n = x", "type", "x"],
  ["paint(_, _)", "type", "paint(_, _)"],
  ["paint(rde)", "unused-name", "rde"],
  ['paint(c) [c == "gren"]', "type", '"gren"'],
  ["paint(c) / c = red", "unknown-name", "c"],
  ["go / n = 1.5", "number", "1.5"],
  ["go / send list([1])", "unsupported", "list([1])"],
  ["go [lucky]", "free-choice", "lucky"],
  ["og", "never-sent", "og"],
])("the label %s is marked", (label, code, place) => expect(marks(chart(label))).toEqual([[code, place]]));

test.each([
  ["check: always C.m > 0", "unknown-name", "C.m"],
  ["check: always n + 1", "type", "n + 1"],
  ["check: reachable in(D.A)", "unknown-name", "in(D.A)"],
  ["check: refines SPEC", "unknown-name", "SPEC"],
  ["system S {\n run C, D\n}", "unknown-name", "D"],
  ["system S {\n run C\n hide all but ot\n}", "unknown-name", "ot"],
  ["const N = 1 / 0", "fault", "1 / 0"],
  ["channel c: 3..1", "empty-range", "3..1"],
  ["input big: int", "too-large", "big"],
  [`kiltera K\n${block("process P[a]:\n  send 1 to b")}`, "unknown-name", "b"],
  [`kiltera K\n${block("process P[a]:\n  wait 3 -> P")}`, "unsupported", "wait"],
  [`kiltera K\n${block("process P[a]: Q[a](1)\nprocess Q[a]: done")}`, "arguments", "Q[a](1)"],
  [`kiltera K\n${block("process P[go]: sync send 1 to go")}`, "type", "sync send 1 to go"],
])("%j is marked", (rest, code, place) => expect(marks(chart("go / send out(n)", rest))).toEqual([[code, place]]));

test("a wrong variable is marked once, not at each use", () => {
  expect(marks("input go\nchart C {\n var n: 0.. = 0\n state A\n A -> A: go [n < 1] / n++\n}")).toEqual([
    ["syntax", "="],
  ]);
});

test("a model with an error passes nothing, and a check with one stops no other", () => {
  const verdicts = (body) => resultsOf(analysisOf(body)).map(({ verdict }) => verdict);
  expect(verdicts(chart("go [n <", "check: deadlock free\ncheck: always true"))).toEqual(["unknown", "unknown"]);
  expect(verdicts(chart("go", "check: always n <\ncheck: deadlock free"))).toEqual(["unknown", "pass"]);
});

test("an event that nothing sends comes with the declaration that would send it", () => {
  const body = "chart C {\n var n = 0\n state A\n A -> A: coin(x) / n = x\n}\ncheck: deadlock free";
  const [{ fix }] = analysisOf(body).diagnostics;
  expect(resultsOf(analysisOf(body))[0].verdict).toBe("fail");
  expect(resultsOf(analysisOf(`${fix.declaration}\n${body}`))[0].verdict).toBe("pass");
});
