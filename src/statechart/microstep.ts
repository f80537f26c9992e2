import { isLiteral, literal } from "../language/expression.ts";
import { assign } from "../process/tree.ts";
import {
  activeInRegion,
  ancestry,
  contains,
  type Edge,
  type Effect,
  type Region,
  regionsIn,
  type StateNode,
} from "./structure.ts";

/** What one transition does, in the three phases of the SCXML algorithm, and the location where it ends. */
export interface Microstep {
  exits: Effect[];
  actions: Effect[];
  entries: Effect[];
  location: StateNode;
}

/** The innermost compound state that properly holds both ends. All that is active within it is left. */
export const domainOf = ({ source, target }: Edge): StateNode =>
  ancestry(source.parent).find((outer) => outer.kind === "compound" && outer !== target && contains(outer, target))!;

/** The exit actions of an active state and all in it, innermost and last first. The states in `known` are active. */
function exitsOf(node: StateNode, known: Set<StateNode>): Effect[] {
  const active = node.kind === "parallel" ? node.children : node.children.filter((child) => known.has(child));
  if (active.length > 0) return [...active.toReversed().flatMap((child) => exitsOf(child, known)), ...node.exit];
  const possible = node.children.flatMap((child): Effect[] => {
    const [test, yes] = [activeInRegion(child), exitsOf(child, known)];
    return yes.length === 0 || isLiteral(test, true) ? yes : [{ kind: "if", test, yes, no: [] }];
  });
  return [...possible, ...node.exit];
}

/** The states entered with `node`, in document order: those on `path`, and defaults where it says nothing. */
function entered(node: StateNode, path: StateNode[]): StateNode[] {
  if (node.kind === "parallel") return [node, ...node.children.flatMap((child) => entered(child, path))];
  const child = node.children.find((candidate) => path.includes(candidate)) ?? node.initial;
  return child ? [node, ...entered(child, path)] : [node];
}

/** Enters `states`. The regions in `left` go back to their first leaf, so that an inactive one has one value only. */
function enter(states: StateNode[], left: Region[], from?: StateNode): Pick<Microstep, "entries" | "location"> {
  const leaves = states.filter((state) => state.kind !== "compound");
  const arrived = leaves.find((leaf) => !leaf.region.owner);
  const values = new Map((arrived ? regionsIn(arrived) : left).map((region) => [region, region.leaves[0]]));
  for (const leaf of leaves) if (leaf.region.owner && leaf.region.leaves.length > 1) values.set(leaf.region, leaf);
  const updates = [...values].map(([{ variable }, leaf]) => assign(variable, literal(leaf.name, leaf.origin)));
  return { entries: [...updates, ...states.flatMap((state) => state.entry)], location: arrived ?? from! };
}

export const firstStep = (root: StateNode): Pick<Microstep, "entries" | "location"> => enter(entered(root, []), []);

export function microstepOf(edge: Edge, location: StateNode): Microstep {
  const domain = domainOf(edge);
  const [up, down] = [ancestry(edge.source), ancestry(edge.target)];
  const [left, top] = [up, down].map((path) => path[path.indexOf(domain) - 1]);
  return {
    exits: exitsOf(left, new Set([...up, ...ancestry(location)])),
    actions: [{ kind: "mark", what: "fired", origin: edge.origin }, ...edge.actions],
    ...enter(entered(top, down), regionsIn(left), location),
  };
}
