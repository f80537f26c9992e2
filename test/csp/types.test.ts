import fc from "fast-check";
import { expect, test } from "vitest";
import { PRELUDE, processes } from "./random.ts";
import { HERE, load } from "./reference.ts";

const DECLARATIONS = `
datatype Colour = Red | Mix.{0..3}.Bool
nametype Wide = {0..1}.Bool
channel tick
channel n : {0..3}
channel paint : Colour.{0..3}
channel wide : Wide.{0..3}
id(x) = x
`;

function problems(definitions: string) {
  const text = DECLARATIONS + definitions;
  return load(text).diagnostics.map(({ message, origin }) => [
    text.slice(origin.span!.start, origin.span!.end),
    message,
  ]);
}

test.each([
  ["x = 1 + true", "true", "This has type Bool, but Int is needed here."],
  ["x = {1, Red}", "Red", "Red has type Colour, but Int is needed here."],
  ["x = head({1})", "{1}", "This has type {a}, but <b> is needed here."],
  ["x = member(true, {1})", "1", "This has type Int, but Bool is needed here."],
  ["f(0) = 1\nf(y) = <y>", "<y>", "This has type <a>, but Int is needed here."],
  ["f(x) = x(x)", "x", "x has type (a) -> b, but a is needed here."],
  ["x = id(1, 2)", "id(1, 2)", "id takes 1 argument, not 2."],
  ["(x, y) = (1, 2)\nz = not y", "y", "y has type Int, but Bool is needed here."],
  ["channel c : 3", "3", "This has type Int, but {a} is needed here."],
  ["P = n -> P", "n", "This event lacks a field of type Int."],
  ["P = paint.Mix.1 -> P", "paint.Mix.1", "This event lacks a field of type Bool."],
  ["P = tick!1 -> P", "tick!1", "This has type Event.Int, but Event is needed here."],
  ["P = n!Red -> P", "Red", "Red has type Colour, but Int is needed here."],
  ["P = paint?c?k -> n!c -> P", "c", "c has type Colour, but Int is needed here."],
  ["P(k) = n!k -> P(true)", "true", "This has type Bool, but Int is needed here."],
  ["P(k) = tick -> P", "P", "P has type (a) -> Proc, but Proc is needed here."],
  ["P = STOP \\ {n}", "n", "n has type Int=>Event, but Event is needed here."],
  ["P = STOP [[ n <- tick ]]", "tick", "tick has type Event, but Int=>Event is needed here."],
  ["P = ; x : {1} @ SKIP", "{1}", "This has type {a}, but <b> is needed here."],
  ["assert tick [T= STOP", "tick", "tick has type Event, but Proc is needed here."],
])("%j is refused", (definitions, place, message) => {
  expect(problems(definitions)).toEqual([[place, message]]);
});

test.each([
  "x = (id(1), id(true))",
  "x = (later(1), later(true))\nlater(y) = {y}",
  "P(w) = wide.w.0 -> P(1.true)",
  "P = wide?a?b?c -> n!a + c -> b & P",
  "P = wide?all -> wide!all -> P",
  "P(tag) = paint.tag.1.true.2 -> P(Mix)",
  "Copy(i, o) = i?x -> o!x -> Copy(i, o)\nP = Copy(n, n) ||| Copy(paint.Red, n) ||| Copy(wide, wide)",
  "S = union({| paint.Mix, tick |}, {n.k | Mix.k._ <- Colour})",
  "depth :: (Int, a) -> Int\ndepth(k, x) = if k == 0 then 0 else depth(k - 1, <x>)",
])("%j is accepted", (definitions) => {
  expect(problems(definitions)).toEqual([]);
});

test("random processes are accepted", () => {
  const script = load(PRELUDE);
  fc.assert(
    fc.property(processes(3), (text) => {
      expect(script.checkExpression(text, HERE)).toEqual([]);
    }),
    { seed: 5 },
  );
  expect(script.checkExpression("Flip(true)", HERE)).toMatchObject([{ code: "type" }]);
});

test("types that double with each definition, and a very long chain of definitions, do not stop a script loading", () => {
  const chain = (count: number, line: (i: number) => string) =>
    Array.from({ length: count }, (_, i) => line(i)).join("\n");
  expect(problems(`x0 = 0\n${chain(80, (i) => `x${i + 1} = (x${i}, x${i})`)}\nsame = x80 == x80`)).toEqual([]);
  expect(problems(`f0(x) = (x, x)\n${chain(40, (i) => `f${i + 1}(x) = f${i}(f${i}(x))`)}`)).toEqual([]);
  expect(problems(`${chain(10_000, (i) => `P${i} = tick -> P${i + 1}`)}\nP10000 = STOP`)).toEqual([]);
});
