import fc from "fast-check";
import { parseProject } from "../../src/model/file/parse.ts";

const LIFELINES = ["A", "B", "C"];
const lifeline = fc.constantFrom(...LIFELINES);
const GUARDS = ["", "[valid]", "[in stock]", "[else]", "[n > 3]", "[a]", "[true]"];
const guard = fc.constantFrom(...GUARDS);

export const scenarioOf = (body) => parseProject(`countertrace 1\nscenario S {\n${body}\n}`).project.scenarios[0];

const altText = (operands) => `alt ${operands.map(([test, body]) => `${test} {\n${body}\n}`).join(" else ")}`;

/** Any diagram, with few labels so that operands often look alike. A label names its two lifelines. */
export const anyScenario = fc
  .letrec((tie) => ({
    list: fc.array(fc.oneof({ maxDepth: 2 }, tie("message"), tie("message"), tie("alt")), { maxLength: 3 }),
    message: fc
      .tuple(lifeline, lifeline, fc.constantFrom("a", "b"))
      .map(([from, to, name]) => `${from} -> ${to}: ${name}${from}${to}`),
    alt: fc.array(fc.tuple(guard, tie("list").map(lines)), { minLength: 1, maxLength: 3 }).map(altText),
  }))
  .list.map((list) => scenarioOf(lines(list)))
  .filter((scenario) => branchCount(scenario.interactions) <= 200);

function lines(list) {
  return list.join("\n");
}

/** A diagram whose choices are all local: only whoever got the last message may send, and no two labels are alike. */
export const localScenario = fc.noShrink(fc.gen()).map((draw) => {
  let count = 0;
  const upTo = (max) => draw(fc.nat, max);
  const message = (from, to) => `${from} -> ${to}: m${count++}${from}${to}`;
  function turns(first, last, depth) {
    const list = [];
    let holder = first;
    for (let left = upTo(3); left > 0; left--) {
      const [from, to] = [holder, LIFELINES[upTo(2)]];
      const operand = () => [GUARDS[upTo(GUARDS.length - 1)], turns(from, to, depth - 1)];
      list.push(depth > 0 && upTo(1) ? altText(Array.from({ length: 2 + upTo(1) }, operand)) : message(from, to));
      holder = to;
    }
    return lines(last && last !== holder ? [...list, message(holder, last)] : list);
  }
  return scenarioOf(lines([message("B", "A"), turns("A", undefined, 2)]));
});

function branchCount(interactions) {
  const ways = ({ operands }) => operands?.reduce((sum, operand) => sum + branchCount(operand.interactions), 0) ?? 1;
  return interactions.reduce((product, interaction) => product * ways(interaction), 1);
}

/** Every way through a diagram, as a list of messages. */
export function branchesOf(interactions) {
  return interactions.reduce(
    (heads, interaction) => {
      const tails = interaction.operands?.flatMap((operand) => branchesOf(operand.interactions)) ?? [[interaction]];
      return heads.flatMap((head) => tails.map((tail) => [...head, ...tail]));
    },
    [[]],
  );
}
