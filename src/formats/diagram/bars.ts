import { isPseudo, type State } from "../../model/project.ts";
import { Graph } from "./graph.ts";
import type { Sketch } from "./sketch.ts";

/** The siblings of a fork that belong to the branch from `first` alone, or nothing if `first` does not. */
function branchOf(graph: Graph, fork: State, first: State): State[] | undefined {
  const sibling = (state: State): State => graph.path(state).find(({ parent }) => parent === fork.parent) ?? state;
  const inside = (state: State): State[] => [state, ...graph.childrenOf(state).flatMap(inside)];
  const branch = new Set([first]);
  for (const state of branch) {
    for (const next of inside(state).flatMap(graph.targets).map(sibling)) {
      if (next.parent === fork.parent && next !== fork && next.kind !== "join" && !next.initial) branch.add(next);
    }
  }
  const isShared = (state: State): boolean =>
    inside(state)
      .flatMap(graph.sources)
      .some((source) => !branch.has(sibling(source)) && !(state === first && source === fork));
  for (let size = 0; size !== branch.size; ) {
    size = branch.size;
    for (const state of branch) if (isShared(state)) branch.delete(state);
  }
  return branch.has(first) && first.parent === fork.parent && !isPseudo(first) && !first.initial
    ? [...branch]
    : undefined;
}

/** Puts the branches of a fork that was drawn with no regions into regions, if they are apart. */
function enclose(sketch: Sketch, graph: Graph, fork: State): boolean {
  const firsts = graph.targets(fork);
  if (graph.parentOf(fork)?.kind === "parallel") return false;
  const branches = firsts.map((first) => branchOf(graph, fork, first));
  if (branches.includes(undefined) || new Set(firsts).size < firsts.length) return false;
  const line = sketch.places.get(fork.id)!;
  const parallel = sketch.add(line, { name: "Regions", kind: "parallel", unnamed: true }, graph.parentOf(fork));
  for (const [index, branch] of branches.entries()) {
    const region = sketch.add(line, { name: "Region", kind: "state", unnamed: true }, parallel);
    for (const state of branch!) state.parent = region.id;
    firsts[index].initial = true;
  }
  return true;
}

/** Both notations draw a fork and a join as the same bar, and let it stand anywhere. */
export function settleBars(sketch: Sketch): void {
  let graph = new Graph(sketch.chart);
  const bars = sketch.chart.states.filter(({ kind }) => kind === "fork" || kind === "join");
  for (const bar of bars) {
    const [entries, exits] = [graph.into(bar).length, graph.out(bar).length];
    if (entries > 1 !== exits > 1) bar.kind = entries > 1 ? "join" : "fork";
  }
  for (const fork of bars.filter(({ kind }) => kind === "fork")) {
    if (graph.out(fork).length < 2 || graph.out(fork).some(({ label }) => /^[^/]/.test(label))) continue;
    if (enclose(sketch, graph, fork)) graph = new Graph(sketch.chart);
  }
}
