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
import { matches } from "../language/label.ts";
import { lowerFirst, toIdentifier } from "../language/names.ts";
import { type Chart, isPseudo, type State } from "../model/project.ts";
import type { Effect } from "./effect.ts";

export interface StateNode {
  name: string;
  origin: Origin;
  /** A history state and a connector (a start, a fork or a join) are never active, and are nobody's children. */
  kind: "atomic" | "final" | "compound" | "parallel" | "history" | "connector";
  parent?: StateNode;
  children: StateNode[];
  region: Region;
  entry: Effect[];
  exit: Effect[];
  /** Those that leave it, in priority order. */
  transitions: Edge[];
  /** How it is entered by default; for a history state, what is entered when there is no history. */
  initial: Entrance;
  /** Of a history state: the name of the child that was last active or, if it is deep, that of each region's leaf. */
  memory?: { deep: boolean; variables: Map<Region, Variable> };
}

export interface Entrance {
  actions: Effect[];
  targets: StateNode[];
}

/** A whole transition, through its forks and joins. With no targets it is internal. */
export interface Edge extends Entrance {
  origin: Origin;
  source: StateNode;
  /** Its source, and the others that it joins. */
  sources: StateNode[];
  local: boolean;
  trigger: Cause;
  /** It yields to those before it from its state on its trigger, even where a tie is a free choice. */
  otherwise?: boolean;
  /** Names left in it are free choices. */
  guard: Expression;
}

export type Cause =
  | { kind: "eventless" }
  | { kind: "events"; descriptors: string[]; exact?: boolean }
  | { kind: "timer"; clock: Variable; delay: number }
  /** An unlabelled arrow of an informal chart, which is taken in a step of its own. */
  | { kind: "spontaneous" };

export const hears = ({ trigger }: Edge, event: string | undefined): boolean =>
  event === undefined
    ? trigger.kind === "eventless"
    : trigger.kind === "events" &&
      trigger.descriptors.some((each) => (trigger.exact && each !== "*" ? each === event : matches(each, event)));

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

/** A pseudo-state that is not among `connectors`, and is no history, is an atomic state that is soon left. */
export function structureOf(chart: Chart, connectors: Set<Id>): Structure {
  const childrenOf = new Map<Id | undefined, State[]>();
  for (const state of chart.states) {
    if (!childrenOf.has(state.parent)) childrenOf.set(state.parent, []);
    childrenOf.get(state.parent)!.push(state);
  }
  const passing = ({ id, kind }: State): "history" | "connector" | undefined =>
    connectors.has(id) ? "connector" : kind === "history" || kind === "deepHistory" ? "history" : undefined;
  const states = new Map<Id, StateNode>();
  const build = (state: State, parent?: StateNode): StateNode => {
    const { id, name } = state;
    const origin = { element: id };
    const inner = childrenOf.get(parent && id) ?? [];
    const proper = inner.filter((child) => !passing(child));
    const nested = state.kind === "parallel" ? "parallel" : "compound";
    const kind = passing(state) ?? (state.kind === "final" ? "final" : proper.length === 0 ? "atomic" : nested);
    const fresh = !parent || (parent.kind === "parallel" && !passing(state));
    const variable = newVariable(parent ? lowerFirst(toIdentifier(name)) : "state", origin);
    const region: Region = fresh ? { variable, leaves: [], owner: parent } : parent.region;
    const initial: Entrance = { actions: [], targets: [] };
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
      initial,
    };
    if (parent) states.set(id, node);
    if (kind !== "compound" && !passing(state)) region.leaves.push(node);
    for (const child of inner) build(child, node);
    node.children = proper.map((child) => states.get(child.id)!);
    const first =
      proper.find((child) => child.kind === "start") ??
      proper.find((child) => child.initial) ??
      proper.find((child) => !isPseudo(child)) ??
      proper[0];
    if (kind === "compound") initial.targets = [states.get(first.id)!];
    if (kind === "history") node.memory = { deep: state.kind === "deepHistory", variables: new Map() };
    if (fresh) {
      const type = { kind: "enum", values: new Set(region.leaves.map((leaf) => leaf.name)) };
      Object.assign(variable, { type, declared: true, purpose: `the active state of ${name}` });
    }
    return node;
  };
  // A chart with no states has nothing left to do.
  return { root: build({ id: chart.id, name: chart.name, kind: chart.states.length > 0 ? "state" : "final" }), states };
}

/** The state and those around it, innermost first. */
export const ancestry = (node: StateNode | undefined): StateNode[] => (node ? [node, ...ancestry(node.parent)] : []);

export const contains = (outer: StateNode, inner: StateNode | undefined): boolean =>
  inner !== undefined && (inner === outer || contains(outer, inner.parent));

/** Whether two states are in different regions of one parallel state. */
export function orthogonal(a: StateNode, b: StateNode): boolean {
  const common = ancestry(a).find((outer) => contains(outer, b))!;
  return common.kind === "parallel" && common !== a && common !== b;
}

/** The state and all within it, each after its children. */
export const postOrder = (node: StateNode): StateNode[] => [...node.children.flatMap(postOrder), node];

/** The regions inside a state that have more than one leaf, and so need their variable. */
export const regionsIn = (node: StateNode): Region[] =>
  postOrder(node)
    .filter((inner) => inner !== node && inner.parent?.kind === "parallel" && inner.region.leaves.length > 1)
    .map((inner) => inner.region);

const leavesIn = (node: StateNode): StateNode[] =>
  node.kind === "compound" ? node.children.flatMap(leavesIn) : [node];

/** Whether the state is active, given that its region is; or, with `variable`, was when that was saved. */
export function activeInRegion(node: StateNode, variable = node.region.variable): Expression {
  const { origin, region } = node;
  if (node.kind === "history" || node.kind === "connector") return literal(false, origin);
  const leaves = leavesIn(node);
  if (leaves.length === region.leaves.length) return literal(true, origin);
  const tests = leaves.map(({ name }) => binary("==", read(variable), literal(name, origin)));
  return any(tests, origin);
}

export const isActive = (node: StateNode): Expression =>
  all([...(node.region.owner ? [isActive(node.region.owner)] : []), activeInRegion(node)], node.origin);

/** Whether an active state has run to its end: it is final, its active child is, or all its regions have. */
export function isFinished(node: StateNode, isIn: (final: StateNode) => Expression = activeInRegion): Expression {
  const { kind, children, origin } = node;
  if (kind === "parallel")
    return all(
      children.map((child) => isFinished(child, isIn)),
      origin,
    );
  return kind === "final"
    ? literal(true, origin)
    : any(
        children.filter((child) => child.kind === "final").map((final) => isIn(final)),
        origin,
      );
}
