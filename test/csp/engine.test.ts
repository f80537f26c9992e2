import fc from "fast-check";
import { expect, test } from "vitest";
import type { Process, Script } from "../../src/csp/script.ts";
import { TAU } from "../../src/engine/network.ts";
import type { PathStep } from "../../src/engine/question.ts";
import { search } from "../../src/engine/search.ts";
import { PRELUDE, processes } from "./random.ts";
import { after, HERE, load, onTauCycle, reachable, tauClosure } from "./reference.ts";

const LIMITS = { seconds: 30, bytes: 2 ** 28 };
const RUNS = { seed: 7, numRuns: 300 };

const replay = (script: Script, start: Process, path: PathStep[]) =>
  path.reduce((states, { event }) => [...new Set(after(script, states, event))], [start]);

test("the engine finds the deadlocks of the plain semantics, by a shortest path", () => {
  fc.assert(
    fc.property(processes(3), (text) => {
      const script = load(PRELUDE);
      const process = script.process(text, HERE);
      const isStuck = (state: Process) => script.transitions(state).length === 0;
      const nearest = [...reachable(script, process)].find(([state]) => isStuck(state));
      const { ending } = search(script.network(process), { kind: "deadlock" }, LIMITS);
      expect(ending.kind).toBe(nearest ? "found" : "exhausted");
      if (ending.kind !== "found") return;
      expect(ending.path).toHaveLength(nearest![1]);
      expect(replay(script, process, ending.path).some(isStuck)).toBe(true);
    }),
    RUNS,
  );
});

test("the engine finds the divergences of the plain semantics", () => {
  fc.assert(
    fc.property(processes(3), (text) => {
      const script = load(PRELUDE);
      const process = script.process(`${text} \\ {| a, d |}`, HERE);
      const diverges = [...reachable(script, process).keys()].some((state) => onTauCycle(script, state));
      const { ending } = search(script.network(process), { kind: "divergence", orDeadlock: false }, LIMITS);
      expect(ending.kind).toBe(diverges ? "found" : "exhausted");
    }),
    RUNS,
  );
});

function refinesInTraces(script: Script, specification: Process, implementation: Process) {
  const seen = new Map<Process, Set<Process>[]>();
  const pending: [Process, Set<Process>][] = [[implementation, tauClosure(script, [specification])]];
  for (const [state, allowed] of pending) {
    if (allowed.size === 0) return false;
    const known = seen.get(state) ?? [];
    if (known.some((set) => [...set].every((member) => allowed.has(member)))) continue;
    seen.set(state, [...known, allowed]);
    for (const { event, target } of script.transitions(state)) {
      pending.push([target, event === TAU ? allowed : tauClosure(script, after(script, allowed, event))]);
    }
  }
  return true;
}

test("the engine agrees with a naive trace refinement, and its counterexamples replay", () => {
  fc.assert(
    fc.property(processes(2), processes(2), (left, right) => {
      const script = load(PRELUDE);
      const [specification, implementation] = [left, right].map((text) => script.process(text, HERE));
      const goal = { kind: "trace", specification: script.network(specification) } as const;
      const { ending } = search(script.network(implementation), goal, LIMITS);
      expect(ending.kind).toBe(refinesInTraces(script, specification, implementation) ? "exhausted" : "found");
      if (ending.kind === "found") expect(replay(script, implementation, ending.path)).not.toEqual([]);
    }),
    RUNS,
  );
});

test("a replicated parallel is lowered to one node, through names, conditions and local definitions", () => {
  const script = load(`
    channel c : {0..4}
    Cell(i) = c.i -> c.(i + 1) -> Cell(i)
    Row(n) = let Ids = {0..n - 1} within if n == 0 then STOP else || i : Ids @ [{c.i, c.(i + 1)}] Cell(i)`);
  const network = script.network(script.process("Row(4) \\ {c.1}", HERE));
  const row = network.kind === "relabel" ? network.part : network;
  expect(row).toMatchObject({ kind: "parallel", parts: Array(4).fill({ kind: "table" }) });
  expect(row.kind === "parallel" && row.groups(script.eventNumber("c.2")!)).toEqual([[1, 2]]);
  expect(search(network, { kind: "deadlock" }, LIMITS).states).toBe(16);
});
