import { describe, expect, test } from "vitest";
import { SystemWalker } from "../../src/checks/system-walker.ts";
import { analysisOf, answer, block, errorsOf } from "./harness.ts";

/** Every run of up to `length` events that cannot be made longer within that. */
function runs(text, length = 6) {
  const analysis = analysisOf(`kiltera K\n${block(text)}`);
  expect(errorsOf(analysis)).toEqual([]);
  const walker = new SystemWalker(analysis.design.systems.get(""));
  const from = (state, events) => {
    const options = events.length < length ? walker.next(state) : [];
    if (options.length === 0) return [events.join(" ")];
    return options.flatMap(({ move, state }) => from(state, move.kind === "event" ? [...events, move.label] : events));
  };
  return [...new Set(walker.starts().flatMap(({ state }) => from(state, [])))].sort();
}

describe("an else", () => {
  const nested = (elseIndent) => `process P[out]:
  choose a in {true, false} -> choose b in {true, false} -> send (a, b) to out ->
  if a then
    if b then
      send (true, true) to out
${elseIndent}else
      send (false, false) to out`;
  const reported = (text) =>
    runs(text)
      .filter((run) => run.endsWith(" out.false.false"))
      .map((run) => run.split(" ")[0]);

  test("belongs to the if in its own column", () => {
    expect(reported(nested("  "))).toEqual(["out.false.false", "out.false.true"]);
    expect(reported(nested("    "))).toEqual(["out.true.false"]);
  });

  test("does so with tabs and CRLF too", () => {
    expect(reported(nested("  ").replaceAll("  ", "\t").replaceAll("\n", "\r\n"))).toEqual(reported(nested("  ")));
  });

  test("on one line belongs to the nearest if", () => {
    expect(runs("process P[out]: if true then if false then send 1 to out else send 2 to out")).toEqual(["out.2"]);
  });

  test("in no if's column is refused", () => {
    expect(errorsOf(analysisOf(`kiltera K\n${block(nested("   "))}`))).toMatchObject([
      { code: "syntax", message: expect.stringContaining("column") },
    ]);
  });
});

test("a synchronous send waits for a receiver whose pattern it fits", () => {
  const taker = 'process R[c, out]: receive ("coin", n) from c -> send n to out';
  expect(runs(`process S[c]: sync send ("coin", 2) to c\n${taker}`)).toEqual(["c.coin.2 out.2"]);
  expect(runs(`process S[c]: sync send ("slug", 2) to c\n${taker}`)).toEqual([""]);
});

test("plain sends are a bag", () => {
  const text =
    "process S[c, go]: send 1 to c -> send 2 to c -> sync send to go\nprocess R[c, go, out]: receive from go -> receive x from c -> send x to out";
  expect(runs(text)).toEqual(["c.1 c.2 go out.1", "c.1 c.2 go out.2"]);
});

test("a bag that only fills is named", () => {
  const { verdict, sentence } = answer(
    `kiltera K\n${block("process S[c]: send to c -> S\nprocess R[c]: receive from c -> R")}\ncheck: deadlock free`,
  );
  expect([verdict, sentence]).toEqual([
    "unknown",
    expect.stringContaining("c messages that are sent and not yet taken keeps growing"),
  ]);
});

test("one message goes to one receiver", () => {
  const text =
    "process S[c]: sync send to c\nprocess R[c, out](n): receive from c -> send n to out\nrun par\n  S[c]\n  R[c, out](1)\n  R[c, out](2)";
  expect(runs(text)).toEqual(["c out.1", "c out.2"]);
});

test("ports bind by position", () => {
  expect(runs("process Swap[a, b](n): send n to a -> Swap[b, a](1 - n)\nrun Swap[left, right](0)", 3)).toEqual([
    "left.0 right.1 left.0",
  ]);
});

test("the first branch of a listener to fire cancels the rest", () => {
  const text = `process S[a, b]:
  choose
    sync send to a -> sync send to b
    sync send to b
process R[a, b, out]:
  when
    receive from a ->
      send "a" to out
    receive from b -> send "b" to out`;
  expect(runs(text)).toEqual(["a out.a", "b out.b"]);
});

test("a name may hold one type in one branch and another in the next", () => {
  const text = `process S[a, b]: sync send 1 to a -> sync send "x" to b
process R[a, b, out]:
  when
    receive v from a -> total := v + 1 -> send total to out -> R
    receive v from b where v = "x" -> done`;
  expect(runs(text)).toEqual(["a.1 out.2 b.x"]);
});
