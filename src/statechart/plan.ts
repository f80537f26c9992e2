import { Mistake } from "../language/diagnostic.ts";
import {
  all,
  any,
  type Expression,
  isLiteral,
  literal,
  newVariable,
  not,
  partsIn,
  read,
  rewrite,
} from "../language/expression.ts";
import { toIdentifier } from "../language/names.ts";
import { assign, type Mark } from "../process/tree.ts";
import { domainOf, microstepOf } from "./microstep.ts";
import { ancestry, contains, type Edge, type Effect, isActive, postOrder, type StateNode } from "./structure.ts";

/** How a chart reacts to one event, or to none, in one location. This is where SCXML's priorities are settled. */
export interface Reaction {
  /** The free choices under which it reacts so. */
  choices: Mark[];
  /** Whether any transition is enabled. If so, some outcome's test holds. */
  enabled: Expression;
  /** Run first, to work out which transitions fire. */
  selection: Effect[];
  /** The first whose test holds is the microstep. */
  outcomes: { test: Expression; effects: Effect[]; location: StateNode }[];
}

interface Candidate {
  edge: Edge;
  /** Its source is active and its guard holds. */
  enabled: Expression;
}

const MAX_REACTIONS = 256;

/** Whether two states are in different regions of one parallel state. */
function orthogonal(a: StateNode, b: StateNode): boolean {
  const common = ancestry(a).find((outer) => contains(outer, b))!;
  return common.kind === "parallel" && common !== a && common !== b;
}

/** The transitions that could fire in a location, innermost first and otherwise in document order. */
export const edgesAt = (location: StateNode): Edge[] =>
  [...postOrder(location), ...ancestry(location.parent)].flatMap((state) => state.transitions);

/** One reaction for each way to settle the free choices that matter. `edges` are those at the location for one event. */
export function reactionsOf(edges: Edge[], location: StateNode): Reaction[] {
  const concurrent =
    location.kind === "parallel" && edges.some((a, i) => edges.slice(0, i).some((b) => orthogonal(a.source, b.source)));
  const reactions: Reaction[] = [];
  const put = (given: Candidate[], replaced: (part: Expression) => boolean, value: string | boolean): Candidate[] =>
    given.map(({ edge, enabled }) => ({
      edge,
      enabled: rewrite(enabled, (part) => (replaced(part) ? literal(value, part.origin) : undefined)),
    }));
  const settle = (given: Candidate[], choices: Mark[]): void => {
    const possible = given.filter(({ enabled }) => !isLiteral(enabled, false));
    const certain = concurrent ? -1 : possible.findIndex(({ enabled }) => isLiteral(enabled, true));
    const candidates = certain < 0 ? possible : possible.slice(0, certain + 1);
    const free = candidates.flatMap(({ enabled }) => partsIn(enabled)).find((part) => part.kind === "name");
    if (!free) {
      const enabled = any(
        candidates.map((candidate) => candidate.enabled),
        location.origin,
      );
      reactions.push({
        choices,
        enabled,
        ...(concurrent ? together(candidates, location) : inTurn(candidates, location)),
      });
      return;
    }
    if (reactions.length >= MAX_REACTIONS) {
      const message = `The free choices here go more than ${MAX_REACTIONS} ways in one step; make some of them variables.`;
      throw new Mistake("too-large", message, free.origin);
    }
    for (const value of [true, false]) {
      const mark: Mark = { kind: "mark", what: "chose", choice: `${free.name} is ${value}`, origin: free.origin };
      settle(
        put(candidates, (part) => part.kind === "name" && part.name === free.name, value),
        [...choices, mark],
      );
    }
  };
  const candidates = edges.map((edge) => ({ edge, enabled: all([isActive(edge.source), edge.guard], edge.origin) }));
  const { variable } = location.region;
  settle(
    put(candidates, (part) => part.kind === "variable" && part.variable === variable, location.name),
    [],
  );
  return reactions;
}

type Resolution = Pick<Reaction, "selection" | "outcomes">;

/** No two of the candidates can fire together, so the first that is enabled does. */
function inTurn(candidates: Candidate[], from: StateNode): Resolution {
  const outcomes = candidates.map(({ edge, enabled }) => {
    const { exits, actions, entries, location } = microstepOf(edge, from);
    return { test: enabled, effects: [...exits, ...actions, ...entries], location };
  });
  return { selection: [], outcomes };
}

/**
 * Each active atomic state selects the first enabled transition on its way outwards. Of two selected transitions that
 * would leave the same state, the inner or else the earlier wins. The rest fire together.
 */
function together(candidates: Candidate[], location: StateNode): Resolution {
  const { origin } = location;
  const selection: Effect[] = [];
  const flag = (prefix: string, edge: Edge, value: Expression): Expression => {
    const variable = newVariable(`${prefix}${toIdentifier(` ${edge.source.name}`)}`, edge.origin);
    selection.push(assign(variable, value));
    return read(variable);
  };
  const selected = new Map<Edge, Expression>();
  const noneAt = (state: StateNode): Expression[] =>
    state.transitions.flatMap((edge) => (selected.has(edge) ? [not(selected.get(edge)!)] : []));
  /** Whether the event gets out to this state's own transitions, from some atomic state within. */
  const getsOutTo = (state: StateNode): Expression => {
    const children = state.children.map((child) => all([getsOutTo(child), ...noneAt(child)], origin));
    return state.kind === "parallel" ? any(children, origin) : all(children, origin);
  };
  for (const { edge, enabled } of candidates) {
    selected.set(edge, flag("from", edge, all([getsOutTo(edge.source), ...noneAt(edge.source), enabled], origin)));
  }
  const firing: Candidate[] = [];
  for (const [edge, chosen] of selected) {
    const rivals = firing.filter((other) => conflict(other.edge, edge)).map(({ enabled }) => not(enabled));
    firing.push({ edge, enabled: rivals.length > 0 ? flag("leave", edge, all([chosen, ...rivals], origin)) : chosen });
  }
  // One that leaves the location conflicts with every other.
  const stays = ({ edge }: Candidate): boolean => domainOf(edge).region.owner !== undefined;
  const staying = firing.filter(stays).map(({ edge, enabled }) => ({ enabled, ...microstepOf(edge, location) }));
  const phase = (name: "exits" | "actions" | "entries"): Effect[] =>
    staying.flatMap((step): Effect[] =>
      step[name].length > 0 ? [{ kind: "if", test: step.enabled, yes: step[name], no: [] }] : [],
    );
  const { outcomes } = inTurn(
    firing.filter((candidate) => !stays(candidate)),
    location,
  );
  if (staying.length > 0) {
    const effects = [...phase("exits").reverse(), ...phase("actions"), ...phase("entries")];
    outcomes.push({
      test: any(
        staying.map(({ enabled }) => enabled),
        origin,
      ),
      effects,
      location,
    });
  }
  return { selection, outcomes };
}

/** Whether both can be selected at once, and would then leave a common state. `earlier` is not outside `later`. */
function conflict(earlier: Edge, later: Edge): boolean {
  if (earlier.source === later.source) return false;
  if (!orthogonal(earlier.source, later.source)) return contains(later.source, earlier.source);
  const [a, b] = [domainOf(earlier), domainOf(later)];
  return contains(a, b) || contains(b, a);
}
