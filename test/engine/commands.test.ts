import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_GOTOS } from "../../src/engine/commands.ts";
import { search } from "../../src/engine/search.ts";
import { commandGoals, commandNetworks } from "./arbitrary.ts";
import {
  assign,
  BLOCKED,
  choose,
  commands,
  cycle,
  FAULT,
  goto,
  increment,
  label,
  op,
  pick,
  range,
  read,
  sequence,
  variable,
  when,
} from "./build.ts";
import { AMPLE, commandSystem, expectAgreement } from "./reference.ts";

const DEADLOCK = { kind: "deadlock" };
const is = (v, value) => op(read(v), "==", value);
const countTo = (v, max) => when(op(read(v), "<", max), increment(v));
const agrees = (network, goal) => expectAgreement(commandSystem(network), goal, search(network, goal, AMPLE));

test("random command networks agree with a plain interpreter", () => {
  fc.assert(fc.property(commandNetworks, commandGoals, agrees), { seed: 3, numRuns: 600 });
});

test("they agree late in a search too, when rules are inlined", () => {
  const late = ({ variables, blocks, rules, start }) => {
    const [clock, open] = [variables.length, blocks.length];
    const all = [...blocks, when(is(clock, 510), sequence()), countTo(clock, 510)];
    return commands(
      [...variables, variable(0, 510)],
      all,
      [...rules.map((rule) => [open, ...rule]), [open + 1]],
      start,
    );
  };
  fc.assert(fc.property(commandNetworks.map(late), commandGoals, agrees), { seed: 4, numRuns: 80 });
});

test("a test for one of many values holds for just those", () => {
  const values = fc.uniqueArray(fc.integer({ min: -70, max: 70 }), { minLength: 2, maxLength: 30 });
  const property = fc.property(values, (some) => {
    const guard = some.map((value) => is(0, value)).reduce((any, one) => op(any, "||", one));
    const cases = some.map((value) => ({ value, body: assign(1, 1) }));
    const blocks = [pick(0, -70, 70), when(guard, assign(1, 2)), { kind: "switch", on: read(0), cases }];
    const network = commands([variable(-70, 70), variable(0, 2)], blocks, [[1], [2]], [0]);
    expect(search(network, { kind: "state", test: 0 }, AMPLE).states).toBe(141 + 2 * some.length);
    agrees(network, { kind: "state", test: op(is(1, 2), "&&", is(0, some[0])) });
  });
  fc.assert(property, { seed: 5, numRuns: 30 });
});

test("a state of a hundred words keeps every variable apart", () => {
  const variables = range(100).map(() => variable(-(2 ** 31), 2 ** 31 - 1));
  const raise = (v) => when(op(read(v), "<", 0), assign(v, 2 ** 31 - 1 - v));
  const network = commands(variables, [0, 1, 31, 32, 50, 64, 98, 99].map(raise));
  agrees(network, DEADLOCK);
  agrees(network, { kind: "state", test: op(is(99, 2 ** 31 - 100), "&&", is(0, 2 ** 31 - 1)) });
  agrees(network, { kind: "trace", specification: cycle(3, 2) });
});

test("the specification's node may spill into a new word", () => {
  const network = commands([variable(0, 2 ** 30)], [sequence(label(2), assign(0, op(op(read(0), "+", 1), "%", 7)))]);
  expect(search(network, { kind: "trace", specification: cycle(3000, 2) }, AMPLE).states).toBe(21_000);
});

test("thousands of blocks, cases and nested tests need no deep stack", () => {
  const size = 3000;
  const cases = range(size).map((value) => ({ value, body: goto(value + 1) }));
  const blocks = [{ kind: "switch", on: read(0), cases }, ...range(size).map((i) => assign(0, i + 1))];
  expect(search(commands([variable(0, size)], blocks, [[0]]), DEADLOCK, AMPLE).ending.path).toHaveLength(size);

  const ladder = range(20_000).reduce((no, i) => when(is(0, i), assign(0, i + 1), no), BLOCKED);
  const test = range(20_000).reduce((any, i) => op(any, "||", is(0, i + 3)), 0);
  const { ending } = search(commands([variable(0, 20_000)], [ladder]), { kind: "state", test }, AMPLE);
  expect(ending.path).toHaveLength(3);
});

test("a loop that forks at every turn gives each way its own scratch values", () => {
  const loop = when(op(read(1), "<", 20_000), choose(sequence(increment(1), goto(1)), assign(0, read(1))));
  const network = commands([variable(0, 20_000), variable(0, 20_000, true)], [assign(1, 0), loop], [], [0, 1]);
  expect(search(network, { kind: "deadlock", ended: 1 }, AMPLE).states).toBe(20_000);
});

test("a step may take MAX_GOTOS gotos and no more", () => {
  const spin = (gotos) => {
    const loop = when(op(read(0), "<", gotos), sequence(increment(0), goto(1)), sequence());
    const network = commands([variable(0, gotos, true)], [assign(0, 0), loop], [[0, 1]]);
    return search(network, DEADLOCK, AMPLE).ending.kind;
  };
  expect([spin(MAX_GOTOS), spin(MAX_GOTOS + 1)]).toEqual(["exhausted", "long-step"]);
});

test("a long step is no deadlock, and is reported only when nothing else is", () => {
  const network = commands([variable(0, 3)], [countTo(0, 3), when(op(2, "<=", read(0)), sequence(label(7), goto(1)))]);
  agrees(network, DEADLOCK);
  expect(search(network, { kind: "state", test: is(0, 3) }, AMPLE).ending.what).toBe("state");
  expect(search(commands([], [goto(0)], [], [0]), DEADLOCK, AMPLE).ending).toEqual({ kind: "long-step", path: [] });
});

test("a deadlock beats a fault out of the same layer, however far apart they lie in it", () => {
  const network = commands(
    [variable(0, 999)],
    [pick(0, 0, 999), when(is(0, 0), FAULT, when(op(read(0), "<", 999), sequence()))],
    [[1]],
    [0],
  );
  expect(search(network, DEADLOCK, AMPLE).ending).toEqual({ kind: "found", what: "deadlock", path: [] });
});

test("a fault at the start has an empty path", () => {
  const { ending } = search(commands([], [choose(sequence(), FAULT)], [], [0]), DEADLOCK, AMPLE);
  expect(ending).toEqual({ kind: "found", what: "fault", path: [] });
});

test("a bound either asks for more room or is named in the ending", () => {
  const ending = (widen) => {
    const count = when(op(read(0), "<", 5), increment(0), { kind: "bound", bound: 4, widen });
    return search(commands([variable(0, 5)], [count]), DEADLOCK, AMPLE).ending;
  };
  expect(ending(true)).toEqual({ kind: "widen", bound: 4 });
  expect(ending(false)).toEqual({ kind: "exhausted", cut: [4] });
});
