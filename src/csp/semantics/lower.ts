import type { Lts, Network } from "../../engine/network.ts";
import type { Process } from "../values/value.ts";
import { movesOf, type Universe } from "./moves.ts";

/** Runs a piece of evaluation with a fresh budget, and gives its mistakes a place. */
export type Run = <T>(work: () => T) => T;

/** The parallels, hidings and renamings at the top of a state never go away, so the engine can take them over. */
export function lower(universe: Universe, process: Process, run: Run): Network {
  const { head } = process;
  const parts = (): Network[] => process.items.map((part) => lower(universe, part as Process, run));
  universe.heap.spend(100);
  if (head.kind === "parallel")
    return { kind: "parallel", parts: parts(), groups: (event) => run(() => head.groups(event)) };
  if (head.kind === "relabel")
    return { kind: "relabel", part: parts()[0], images: (event) => run(() => head.images(event)) };
  return { kind: "table", lts: table(universe, process, run) };
}

function table(universe: Universe, start: Process, run: Run): Lts {
  const states = [start];
  const numbers = new Map([[start, 0]]);
  return {
    row(state: number): number[] {
      const row: number[] = [];
      for (const { event, target } of run(() => movesOf(universe, states[state]))) {
        if (!numbers.has(target)) numbers.set(target, states.push(target) - 1);
        row.push(event, numbers.get(target)!);
      }
      return row;
    },
  };
}
