import { binary, type Expression, literal, read } from "../language/expression.ts";
import { assign } from "../process/tree.ts";
import { NO_HISTORY } from "./bookkeeping.ts";
import { type Effect, firstOf, when } from "./effect.ts";
import {
  activeInRegion,
  ancestry,
  contains,
  type Edge,
  type Entrance,
  type Region,
  regionsIn,
  type StateNode,
} from "./structure.ts";

/** What one transition does, in the three phases of the SCXML algorithm. */
export interface Microstep {
  exits: Effect[];
  actions: Effect[];
  entries: Effect[];
}

/** The innermost compound state that holds all its ends. All that is active within it is left. An internal one has none. */
export function domainOf({ source, sources, targets, local }: Edge): StateNode | undefined {
  if (targets.length === 0) return undefined;
  const holds = (outer: StateNode, ends: StateNode[]): boolean =>
    outer.kind === "compound" && ends.every((end) => contains(outer, end.parent));
  return local && holds(source, targets)
    ? source
    : ancestry(source).find((outer) => holds(outer, [...sources, ...targets]));
}

/** The exit actions of all that is active within a state, innermost and last first. The states in `known` are active. */
function exitsWithin(node: StateNode, known: Set<StateNode>): Effect[] {
  const exitsOf = (child: StateNode): Effect[] => [...exitsWithin(child, known), ...child.exit];
  const active = node.kind === "parallel" ? node.children : node.children.filter((child) => known.has(child));
  if (active.length > 0) return active.toReversed().flatMap(exitsOf);
  return node.children.flatMap((child) => when(activeInRegion(child), exitsOf(child)));
}

/** Puts regions back to their first leaf, so that an inactive one has one value only. `then` may set some anew. */
function reset(regions: Region[], then: Effect[]): Effect[] {
  const unset = regions.filter(
    ({ variable }) => !then.some((effect) => effect.kind === "assign" && effect.variable === variable),
  );
  return [
    ...unset.map(({ variable, leaves: [first] }) => assign(variable, literal(first.name, first.origin))),
    ...then,
  ];
}

/** Enters one state, and then does `inside`. */
function enter(node: StateNode, inside: Effect[]): Effect[] {
  const { name, region, origin } = node;
  const effects = [...node.entry, ...inside];
  if (node.kind === "compound") return effects;
  if (!region.owner) return [{ kind: "enter", location: name }, ...reset(regionsIn(node), effects)];
  return region.leaves.length > 1 ? [assign(region.variable, literal(name, origin)), ...effects] : effects;
}

/** Enters the states within `node`, in document order: those on the way to `targets`, and defaults where they say nothing. */
function enterWithin(node: StateNode, targets: StateNode[]): Effect[] {
  const by = ({ actions, targets }: Entrance): Effect[] => [...actions, ...enterWithin(node, targets)];
  const inside = targets.filter((target) => contains(node, target.parent));
  const history = inside.find(({ kind, parent }) => kind === "history" && parent === node);
  if (history) {
    const saved = read(history.memory!.variables.get(node.region)!);
    const usual = history.initial.targets.length > 0 ? history.initial : node.initial;
    const circular = usual.targets.some(({ kind, parent }) => kind === "history" && parent === node);
    const defaults = circular || usual.targets.length === 0 ? entered(node, []) : by(usual);
    return when(binary("!=", saved, literal(NO_HISTORY, history.origin)), restoreWithin(node, history), defaults);
  }
  return inside.length === 0 && node.initial.targets.length > 0 ? by(node.initial) : entered(node, inside);
}

/** Enters the children that lead to `targets`: every region, or the one child, which is the first if none does. */
function entered(node: StateNode, targets: StateNode[]): Effect[] {
  const leads = (child: StateNode): boolean => targets.some((target) => contains(child, target));
  const usual = node.initial.targets.find(({ parent, kind }) => parent === node && kind !== "history");
  const children =
    node.kind === "parallel" ? node.children : [node.children.find(leads) ?? usual ?? node.children[0]].filter(Boolean);
  return children.flatMap((child) => enter(child, enterWithin(child, targets)));
}

function restoreWithin(node: StateNode, history: StateNode): Effect[] {
  const { deep, variables } = history.memory!;
  const restore = (child: StateNode): Effect[] =>
    enter(child, deep ? restoreWithin(child, history) : enterWithin(child, []));
  if (node.kind !== "compound" || node.children.length === 1) return node.children.flatMap(restore);
  const saved = variables.get(node.region)!;
  const cases = node.children.map((child) => ({
    test: deep ? activeInRegion(child, saved) : binary("==", read(saved), literal(child.name, child.origin)),
    effects: restore(child),
  }));
  return firstOf(cases.slice(0, -1), cases.at(-1)!.effects);
}

export const firstStep = (root: StateNode): Effect[] => enter(root, enterWithin(root, []));

export function microstepOf(edge: Edge, location: StateNode): Microstep {
  const { actions, source, targets } = edge;
  const domain = domainOf(edge);
  if (!domain) return { exits: [], actions, entries: [] };
  const left = ancestry(source).find(({ parent }) => parent === domain) ?? domain;
  return {
    exits: exitsWithin(domain, new Set([...edge.sources, location].flatMap(ancestry))),
    actions,
    entries: reset(domain.region.owner ? regionsIn(left) : [], enterWithin(domain, targets)),
  };
}

/** A transition that may fire, and when it does. */
export interface Candidate {
  edge: Edge;
  enabled: Expression;
}

/** The transitions of `firing` that fire, as one microstep. No two of those leave a common state. */
export function fireTogether(firing: Candidate[], location: StateNode, actions?: Effect[]): Effect[] {
  const steps = firing.map(({ edge, enabled }) => ({
    enabled,
    moves: domainOf(edge)?.region === location.region,
    ...microstepOf(edge, location),
  }));
  const phase = (some: typeof steps, name: keyof Microstep): Effect[] =>
    some.flatMap((step) => when(step.enabled, step[name]));
  // One that leaves the location conflicts with every other that leaves anything.
  const moving = steps
    .filter(({ moves }) => moves)
    .map(({ enabled, entries }) => ({ test: enabled, effects: entries }));
  return [
    ...phase(steps.toReversed(), "exits"),
    ...(actions ?? phase(steps, "actions")),
    ...firstOf(
      moving,
      phase(
        steps.filter(({ moves }) => !moves),
        "entries",
      ),
    ),
  ];
}
