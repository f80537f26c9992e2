import { describe, expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { eventsOf } from "../../src/checks/trace.ts";
import { translate } from "../../src/checks/translate.ts";
import { analysisOf, answer, block, chart, resultsOf, textProject } from "./harness.ts";

/** The result of the one check, whose assertion in the CSPm preview must have the same verdict. */
function agreed(body) {
  const analysis = analysisOf(body);
  const [result] = resultsOf(analysis);
  const preview = analyse(textProject("cspm", translate(analysis).previews.cspm.text));
  expect(preview.diagnostics).toEqual([]);
  expect(resultsOf(preview).map(({ verdict }) => verdict)).toEqual([result.verdict]);
  return result;
}

/** The code of the one problem with a check, and the text at its place. */
function mistake(body, text) {
  const [{ code, origin }] = analysisOf(body).diagnostics.filter(({ origin }) => origin.field === "text");
  return [code, text.slice(origin.span?.start, origin.span?.end)];
}

describe("precedence", () => {
  const shop = (shipped) =>
    `type Way = air | sea\ninput pay: 0..2\n${chart("Shop", "state S", `S -> S: pay(o) / send ship(${shipped}, air)`)}`;

  test("ties the two events by a name", () => {
    const check = "check: never ship(order, _) before pay(order)";
    expect(agreed(shop("o") + check)).toMatchObject({ verdict: "pass", vacuous: undefined });
    expect(agreed(`${shop("2")}check: never ship before pay`).verdict).toBe("pass");
    const { sentence, trace } = agreed(shop("2") + check);
    expect([sentence, eventsOf(trace)]).toEqual([
      "Shop sends ship.2.air before any pay(order) where order is 2.",
      ["pay.0", "ship.2.air"],
    ]);
  });

  test("matches literals, sees hidden events, and is vacuous if the first never happens", () => {
    const on = (text) => agreed(`${shop("o")}system S {\nrun Shop\nhide all\n}\ncheck on S: never ${text}`);
    expect(on("ship(1, air) before pay(2)").verdict).toBe("fail");
    expect(on("pay(1) before pay(0)").sentence).toBe("Shop accepts pay.1 before any pay(0).");
    expect(on("ship(_, sea) before pay(2)").vacuous).toBe("It holds only because ship(_, sea) never happens.");
  });

  test.each([
    ["shp before pay", "unknown-name", "shp"],
    ["ship after pay", "syntax", "after"],
    ["ship(o) before pay", "arguments", "ship(o)"],
    ["ship(true, _) before pay", "type", "true"],
    ["ship(order, _) before pay(oder)", "untied", "order"],
    ["pay before ship(_, aur)", "untied", "aur"],
  ])("refuses %s", (text, code, place) =>
    expect(mistake(`${shop("o")}check: never ${text}`, text)).toEqual([code, place]),
  );
});

describe("once", () => {
  const till = (last) =>
    `input go\nchannel charge: (0..29, 1..2) queue 1\n${chart(
      "Till",
      "var n = 0",
      "state S",
      "final Done",
      "S -> S: go [n < 20] / send charge(n, 1); n++",
      `S -> Done: go / send charge(${last}, 2)`,
    )}${chart("Bank", "final Open", "Open -> Open: charge")}`;

  test("counts each key apart, however many there are", () => {
    expect(agreed(`${till(20)}check: once charge(key, _)`)).toMatchObject({ verdict: "pass", vacuous: undefined });
    expect(agreed(`${till(17)}check: once charge(key, sum)`).verdict).toBe("pass");
    expect(agreed(`${till(17)}check: once charge(key, _)`).sentence).toBe(
      "Till sends charge.17.2, which is the second charge(key, _) where key is 17.",
    );
  });

  test("with a bare name allows one in all", () =>
    expect(eventsOf(agreed(`${till(20)}check: once charge`).trace)).toEqual(["go", "charge.0.1", "go", "charge.1.1"]));
});

describe("conformance", () => {
  const spec = chart("Spec", "state Idle", "state Paid", "Idle -> Paid: coin", "Paid -> Idle: push / send tea");
  const machine = (more) =>
    chart("Machine", "state A", "state B", "A -> B: coin / send beep", "B -> A: push / send tea", more);

  test("compares two charts on the events that the second knows, with their inputs open", () => {
    expect(agreed(`${spec}${machine("B -> B: kick")}check on Machine: behaves as Spec`)).toMatchObject({
      verdict: "pass",
      vacuous: undefined,
    });
    const { sentence, trace } = agreed(`${spec}${machine("A -> A: kick / send tea")}check: behaves as Spec`);
    expect([sentence, eventsOf(trace)]).toEqual([
      "Machine sends tea first, but Spec allows only coin there.",
      ["kick", "tea"],
    ]);
  });

  test("lets a free choice of the specification go either way", () => {
    const moody = chart("Spec", "state S", "S -> S: ask [kind] / send yes", "S -> S: ask / send no");
    const fixed = chart("Fixed", "state S", "S -> S: ask / send no");
    const verdicts = ["Fixed: behaves as Spec", "Spec: behaves as Fixed"].map(
      (check) => agreed(`${moody}${fixed}check on ${check}`).verdict,
    );
    expect(verdicts).toEqual(["pass", "fail"]);
  });

  test("takes a message between two charts of a system as an input of the specification", () => {
    const buyer = (does) => chart("Buyer", "state A", "final B", `A -> B: / ${does}`);
    const system = "system Shop {\nrun Buyer, Machine\n}\ncheck on Shop: behaves as Spec";
    const on = (does) => agreed(spec + machine("B -> B: coin") + buyer(does) + system).verdict;
    expect([on("send coin; send push"), on("send coin; send coin")]).toEqual(["pass", "fail"]);
  });

  test("compares the order of messages and not their timing, through timers and instances", () => {
    const beeper = (name, delay) =>
      chart(name, "var param id = 0", "state A", "final B", `A -> B: after ${delay} / send beep`);
    const body = `${beeper("Slow", "3s")}${beeper("Quick", "1s")}system Two {\nrun Slow(1), Slow(2)\n}\n`;
    expect(["Slow1", "Two"].map((on) => agreed(`${body}check on ${on}: behaves as Quick`).verdict)).toEqual([
      "pass",
      "fail",
    ]);
    expect(agreed(`${body}check on Two: once beep`).sentence).toMatch(/beep a second time/);
  });

  test("is vacuous with no event in common, and unknown if the specification goes wrong", () => {
    const against = (label) =>
      answer(`${machine("")}${chart("Other", "var n: 0..1 = 0", "state S", label)}check on Machine: behaves as Other`);
    expect(against("S -> S: ping").vacuous).toMatch(/never does anything/);
    expect(against("S -> S: coin / n++")).toMatchObject({
      verdict: "unknown",
      sentence: expect.stringContaining("Other goes wrong"),
    });
  });
});

test("a specification that speaks of a hidden event gets a warning", () => {
  const body = `input a\n${chart("C", "state A", "A -> A: a / send leak")}system T {\nrun C\nhide leak\n}\n`;
  const specs = `cspm Q\n${block("SPEC = a -> REST\nREST = SPEC [] leak -> STOP\nPLAIN = a -> PLAIN")}\n`;
  const codes = (check) => analysisOf(`${body}${specs}check on T: ${check}`).diagnostics.map(({ code }) => code);
  expect(["refines SPEC", "behaves as C", "refines PLAIN"].map(codes)).toEqual([
    ["hidden-event"],
    ["hidden-event"],
    [],
  ]);
});

test("a check that runs a chart with an omission is unknown, until that is assumed harmless", () => {
  const charts = (line) => chart("A", `${line}: <invoke> in S`, "final S") + chart("B", "final S");
  const body = (line) =>
    `${charts(line)}check: deadlock free\ncheck on B: deadlock free\ncspm Q\n${block("assert STOP [T= System [] STOP")}`;
  const analysis = analysisOf(body("omitted"));
  expect(analysis.diagnostics).toMatchObject([{ severity: "warning", code: "unsupported" }]);
  const unknown = { verdict: "unknown", cause: "unsupported", sentence: expect.stringContaining("<invoke> in S") };
  expect(resultsOf(analysis)).toMatchObject([unknown, { verdict: "pass" }, unknown]);
  expect(answer(body("assumed harmless"))).toMatchObject({
    verdict: "pass",
    details: ["Assumes that what A leaves out does no harm: <invoke> in S."],
  });
});
