import fc from "fast-check";
import { TAU, TICK } from "../../src/engine/network.ts";
import * as b from "./build.ts";

export const EVENTS = [2, 3, 4, 5];
const visible = fc.constantFrom(...EVENTS);
const perEvent = (arbitrary) => fc.tuple(...EVENTS.map(() => arbitrary)).map((all) => (event) => all[event - 2]);
const weighted = (...options) => fc.oneof(...options.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const list = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength });

const event = weighted([12, visible], [1, fc.constant(TAU)], [1, fc.constant(TICK)]);
const table = fc.integer({ min: 1, max: 4 }).chain((size) => {
  const transition = fc.tuple(event, fc.nat(size - 1));
  const row = weighted([9, list(transition, 1, 4)], [1, fc.constant([])]);
  return list(row, size, size).map((rows) => b.table(...rows.map((transitions) => transitions.flat())));
});

export function networks(leaves) {
  if (leaves === 1) return table;
  const images = perEvent(weighted([5, list(visible, 1, 2)], [1, fc.constant([TAU])], [1, fc.constant([])]));
  const parallel = fc.integer({ min: 2, max: Math.min(3, leaves) }).chain((count) => {
    const groups = perEvent(list(fc.shuffledSubarray(b.range(count), { minLength: 1 }), 0, 3));
    const parts = b.range(count).map((i) => networks(Math.floor((leaves + i) / count)));
    return fc.tuple(fc.tuple(...parts), groups).map(([all, of]) => b.parallel(all, of));
  });
  const relabel = fc.tuple(fc.oneof(table, parallel), images).map(([part, of]) => b.relabel(part, of));
  return weighted([1, table], [5, parallel], [2, relabel]);
}

const anything = b.table([TICK, ...EVENTS].flatMap((e) => [e, 0]));
const specification = fc.oneof(
  networks(3),
  networks(2).map((part) => b.interleave([part, b.table(EVENTS.flatMap((e) => [e, 0]))])),
  fc.constant(anything),
);
const observe = perEvent(fc.constantFrom(TAU, ...EVENTS)).map((of) => (e) => (e === TICK ? TICK : of(e)));

export const goals = fc.oneof(
  fc.constant({ kind: "deadlock" }),
  fc.record({ kind: fc.constant("divergence"), orDeadlock: fc.boolean() }),
  fc.record({ kind: fc.constant("trace"), specification, observe: fc.option(observe, { nil: undefined }) }),
);

/** The variables in use, as `[least value, number of values]`. The last two are scratch. */
const USED = [
  [0, 4],
  [-2, 5],
  [7, 1],
  [1, 3],
  [0, 2],
  [0, 3],
  [-1, 3],
];
const STORED = 5;
const BLOCKS = 6;
const within = (term, [least, size]) => b.op(b.op(b.op(b.op(term, "%", size), "+", size), "%", size), "+", least);

function terms(readable, depth = 2) {
  const atom = weighted([1, fc.integer({ min: -2, max: 4 })], [2, fc.nat(readable - 1).map(b.read)]);
  if (depth === 0) return atom;
  const part = terms(readable, depth - 1);
  const operator = fc.constantFrom("+", "-", "*", "==", "!=", "<", "<=", "&&", "||");
  return weighted(
    [2, atom],
    [5, fc.tuple(part, operator, part).map((all) => b.op(...all))],
    [1, fc.tuple(part, fc.constantFrom("/", "%"), fc.constantFrom(2, 3, -2)).map((all) => b.op(...all))],
    [1, fc.record({ op: fc.constant("if"), test: part, yes: part, no: part })],
  );
}

const term = terms(USED.length);
const someVariable = fc.nat(USED.length - 1);
const plain = weighted(
  [4, fc.tuple(someVariable, term).map(([v, value]) => b.assign(v, within(value, USED[v])))],
  [2, someVariable.map((v) => b.assign(v, within(b.op(b.read(v), "+", 2), USED[v])))],
  [2, term.map((value) => b.label(within(value, [2, EVENTS.length])))],
);

/** Gotos lead to later blocks only, so that no step is endless. */
function bodies(block, depth) {
  const end = weighted(
    [20, fc.constant(b.sequence())],
    [8, fc.constant(b.BLOCKED)],
    [1, fc.constant(b.FAULT)],
    [1, fc.nat(2).map((bound) => ({ kind: "bound", bound, widen: false }))],
    ...(block < BLOCKS - 1 ? [[8, fc.integer({ min: block + 1, max: BLOCKS - 1 }).map(b.goto)]] : []),
  );
  const inner = depth === 0 ? end : bodies(block, depth - 1);
  const cases = (all) => all.map((body, value) => ({ value: value - 1, body }));
  const last = weighted(
    [2, end],
    [3, fc.tuple(term, inner, inner).map((all) => b.when(...all))],
    [1, fc.tuple(term, list(inner, 0, 3)).map(([on, all]) => ({ kind: "switch", on, cases: cases(all) }))],
    [1, list(inner, 0, 2).map((options) => b.choose(...options))],
    [
      1,
      fc
        .tuple(someVariable, inner)
        .map(([v, body]) => b.pick(v, USED[v][0], USED[v][0] + Math.min(1, USED[v][1] - 1), body)),
    ],
  );
  const step = weighted(
    [5, plain],
    [1, fc.tuple(term, plain, fc.oneof(plain, fc.constant(b.BLOCKED))).map((all) => b.when(...all))],
  );
  return fc.tuple(list(step, 0, 3), last).map(([steps, tail]) => b.sequence(...steps, tail));
}

/** Declared ranges may be far larger than the values in use, which spreads the variables over several words. */
const variables = fc.tuple(
  ...USED.map(([least, size], i) =>
    fc
      .constantFrom(least + size - 1, least + size - 1, 2 ** 20, 2 ** 31 - 1)
      .map((max) => b.variable(least, max, i >= STORED)),
  ),
);

export const commandNetworks = fc
  .tuple(
    variables,
    fc.tuple(...b.range(BLOCKS).map((block) => bodies(block, 1))),
    list(list(fc.nat(BLOCKS - 1), 1, 2), 1, 5),
  )
  .map(([declared, blocks, rules]) => {
    const clearScratch = b.sequence(b.assign(STORED, 0), b.assign(STORED + 1, 0));
    const all = [...blocks, clearScratch, b.pick(4, 0, 1)];
    return b.commands(
      declared,
      all,
      rules.map((rule) => [BLOCKS, ...rule]),
      [BLOCKS + 1],
    );
  });

export const commandGoals = fc.oneof(
  goals,
  fc.record({ kind: fc.constant("deadlock"), ended: terms(STORED) }),
  fc.tuple(terms(STORED), fc.nat(3)).map(([value, wanted]) => ({ kind: "state", test: b.op(value, "==", wanted) })),
);
