import type { Channel } from "../language/declarations.ts";
import type { Id, Origin } from "../language/diagnostic.ts";
import {
  all,
  any,
  binary,
  type Expression,
  literal,
  newVariable,
  read,
  type Variable,
} from "../language/expression.ts";
import { lowerFirst, toIdentifier } from "../language/names.ts";
import type { Chart } from "../model/project.ts";
import type { Assign, Mark } from "../process/tree.ts";

/** What a chart does within a step, with its names resolved. */
export type Effect = Assign | Mark | Post | Raise | { kind: "if"; test: Expression; yes: Effect[]; no: Effect[] };

/** Puts a message in the outbox. */
export interface Post {
  kind: "post";
  channel: Channel;
  payload?: Expression;
  origin: Origin;
}

interface Raise {
  kind: "raise";
  event: string;
  origin: Origin;
}

export interface StateNode {
  name: string;
  origin: Origin;
  kind: "atomic" | "final" | "compound" | "parallel";
  parent?: StateNode;
  children: StateNode[];
  initial?: StateNode;
  region: Region;
  entry: Effect[];
  exit: Effect[];
  /** Those that leave it, in priority order. */
  transitions: Edge[];
}

export interface Edge {
  origin: Origin;
  source: StateNode;
  target: StateNode;
  event?: string;
  /** Names left in it are free choices. */
  guard: Expression;
  actions: Effect[];
}

/**
 * The top of a chart, or a child of a parallel state, down to the next parallel states. While it is active just one of
 * its leaves is, so one variable says all about it. The top region's active leaf is the chart's location.
 */
export interface Region {
  variable: Variable;
  /** Its states that have no children or are parallel. */
  leaves: StateNode[];
  owner?: StateNode;
}

export interface Structure {
  root: StateNode;
  states: Map<Id, StateNode>;
}

export function structureOf(chart: Chart): Structure {
  const childrenOf = new Map<Id | undefined, Chart["states"]>();
  for (const state of chart.states) {
    if (!childrenOf.has(state.parent)) childrenOf.set(state.parent, []);
    childrenOf.get(state.parent)!.push(state);
  }
  const states = new Map<Id, StateNode>();
  const build = (state: Chart["states"][number], parent?: StateNode): StateNode => {
    const { id, name } = state;
    const origin = { element: id };
    const inner = childrenOf.get(parent && id) ?? [];
    const fresh = !parent || parent.kind === "parallel";
    const variableName = parent ? lowerFirst(toIdentifier(name)) : "state";
    const region: Region = fresh
      ? { variable: newVariable(variableName, origin), leaves: [], owner: parent }
      : parent.region;
    const nested = state.kind === "parallel" ? "parallel" : "compound";
    const kind = state.kind === "final" ? "final" : inner.length === 0 ? "atomic" : nested;
    const node: StateNode = {
      name: name.normalize(),
      origin,
      kind,
      parent,
      children: [],
      region,
      entry: [],
      exit: [],
      transitions: [],
    };
    if (parent) states.set(id, node);
    if (kind !== "compound") region.leaves.push(node);
    node.children = inner.map((child) => build(child, node));
    node.initial =
      node.children[
        Math.max(
          0,
          inner.findIndex((child) => child.initial),
        )
      ];
    if (fresh) {
      const type = { kind: "enum", values: new Set(region.leaves.map((leaf) => leaf.name)) };
      Object.assign(region.variable, { type, declared: true, purpose: `the active state of ${name}` });
    }
    return node;
  };
  // A chart with no states has nothing left to do.
  return { root: build({ id: chart.id, name: chart.name, kind: chart.states.length > 0 ? "state" : "final" }), states };
}

/** The state and those around it, innermost first. */
export const ancestry = (node: StateNode | undefined): StateNode[] => (node ? [node, ...ancestry(node.parent)] : []);

export const contains = (outer: StateNode, inner: StateNode): boolean => ancestry(inner).includes(outer);

/** The state and all within it, each after its children. */
export const postOrder = (node: StateNode): StateNode[] => [...node.children.flatMap(postOrder), node];

/** The regions inside a state that have more than one leaf, and so need their variable. */
export const regionsIn = (node: StateNode): Region[] =>
  postOrder(node)
    .filter((inner) => inner !== node && inner.parent?.kind === "parallel" && inner.region.leaves.length > 1)
    .map((inner) => inner.region);

const leavesIn = (node: StateNode): StateNode[] =>
  node.kind === "compound" ? node.children.flatMap(leavesIn) : [node];

/** Whether the state is active, given that its region is. */
export function activeInRegion(node: StateNode): Expression {
  const { origin, region } = node;
  const leaves = leavesIn(node);
  if (leaves.length === region.leaves.length) return literal(true, origin);
  return any(
    leaves.map(({ name }) => binary("==", read(region.variable), literal(name, origin))),
    origin,
  );
}

export const isActive = (node: StateNode): Expression =>
  all([...(node.region.owner ? [isActive(node.region.owner)] : []), activeInRegion(node)], node.origin);

/** Whether an active state has run to its end: it is final, its active child is, or all its regions have. */
export function isFinished(node: StateNode): Expression {
  if (node.kind === "parallel") return all(node.children.map(isFinished), node.origin);
  const ends = node.children.filter((child) => child.kind === "final");
  return node.kind === "final" ? literal(true, node.origin) : any(ends.map(activeInRegion), node.origin);
}
