import fc from "fast-check";
import { expect, test } from "vitest";
import { events, PRELUDE, processes } from "./random.ts";
import { behaviour, HERE, load } from "./reference.ts";

/** Laws of the failures-divergences model, for any processes P, Q and R and any sets A and B. */
const LAWS = [
  ["P [] Q", "Q [] P"],
  ["P [] (Q |~| R)", "(P [] Q) |~| (P [] R)"],
  ["P |~| P", "P"],
  ["SKIP ; P", "P"],
  ["P ; SKIP", "P"],
  ["(P ; Q) ; R", "let Rest = Q ; R within P ; Rest"],
  ["(P |~| Q) ; R", "(P ; R) |~| (Q ; R)"],
  ["P [| A |] Q", "Q [| A |] P"],
  ["(P [| A |] Q) [| A |] R", "[| A |] X : {(1, P), (2, Q), (3, R)} @ (let (_, Y) = X within Y)"],
  ["P ||| SKIP", "P"],
  ["P ||| Q", "P [| {} |] Q"],
  ["P [ A || B ] Q", "(P [| diff(Events, A) |] SKIP) [| inter(A, B) |] (Q [| diff(Events, B) |] SKIP)"],
  ["P \\ A \\ B", "P \\ union(A, B)"],
  ["(P ||| Q) \\ A", "(P \\ A) ||| (Q \\ A)"],
  ["(P ; Q) \\ A", "(P \\ A) ; (Q \\ A)"],
  ["P |\\ A", "P \\ diff(Events, A)"],
  ["P [[ a <- b, b <- a ]] [[ a <- b, b <- a ]]", "P"],
  ["P [[ d <- e ]]", "P [[ d.x <- e.x | x <- {0, 1} ]]"],
  ["P [ d <-> e ] Q", "(P [[ d <- spare ]] [| {| spare |} |] Q [[ e <- spare ]]) \\ {| spare |}"],
  ["P [> Q", "(P [] Q) |~| Q"],
  ["P /\\ STOP", "P"],
  ["STOP /\\ P", "P"],
  ["(a -> P) /\\ (b -> Q)", "a -> (P /\\ b -> Q) [] b -> Q"],
  ["P [| {} |> Q", "P"],
  ["(a -> P [] b -> Q) [| {a} |> R", "a -> R [] b -> (Q [| {a} |> R)"],
  ["d?x -> (if x == 0 then P else Q)", "d.0 -> P [] d.1 -> Q"],
  ["d$x -> (if x == 0 then P else Q)", "d.0 -> P |~| d.1 -> Q"],
  ["; X : <P, Q, R> @ X", "P ; Q ; R"],
  ["[ d <-> e ] X : <P, Q, R> @ X", "P [ d <-> e ] (Q [ d <-> e ] R)"],
  ["CHAOS(A)", "let C = STOP |~| ([] x : A @ x -> C) within C"],
  ["RUN(A)", "let C = [] x : A @ x -> C within C"],
  ["DIV", "Loop \\ {a}"],
];

test.each(LAWS)("%s = %s", (left, right) => {
  const part = processes(1);
  fc.assert(
    fc.property(part, part, part, events, events, (p, q, r, a, b) => {
      const script = load(`${PRELUDE}channel spare : {0..1}\nP = ${p}\nQ = ${q}\nR = ${r}\nA = ${a}\nB = ${b}`);
      const [actual, expected] = [left, right].map((text) => behaviour(script, script.process(text, HERE), 3));
      expect(actual).toEqual(expected);
    }),
    { seed: 11, numRuns: 20 },
  );
});
