import { type Expression, firstCase, literal, newVariable, read, type Variable } from "../language/expression.ts";
import { type Assign, assign } from "../process/tree.ts";
import { type Effect, when } from "./effect.ts";
import { doneEventOf, type Reading } from "./labels.ts";
import { activeInRegion, type Cause, type Edge, hears, isFinished, regionsIn, type StateNode } from "./structure.ts";

/** What a history state remembers before its parent has ever been left. */
export const NO_HISTORY = "";

/**
 * Turns done events, timers, history and `in` within actions into plain entry and exit actions. It gives the variables
 * that those keep, with their first values.
 */
export function addBookkeeping({ states, flags, results }: Reading, edges: Edge[]): Assign[] {
  const hidden: Assign[] = [];
  const ends = new Map<StateNode, Variable>();
  const isIn = (final: StateNode): Expression => {
    if (!ends.has(final)) ends.set(final, newVariable(`at ${final.name}`, final.origin));
    return read(ends.get(final)!);
  };
  /** The done event of a state that has just entered `final`, if anything waits for it. */
  const done = (state: StateNode, final: StateNode): Effect[] => {
    const event = doneEventOf(state);
    if (!state.parent || !edges.some((edge) => hears(edge, event))) return [];
    const origin = { ...final.origin };
    if (state.kind === "compound") return [{ kind: "raise", event, payload: results.get(final), origin }];
    return when(isFinished(state, isIn), [{ kind: "raise", event, origin }]);
  };

  for (const node of states.values()) {
    const parent = node.parent!;
    if (node.kind === "final") {
      node.entry.push(...done(parent, node), ...(parent.parent?.kind === "parallel" ? done(parent.parent, node) : []));
    }
    if (!node.memory) continue;
    const { deep, variables } = node.memory;
    for (const region of [parent.region, ...(deep ? regionsIn(parent) : [])]) {
      const variable = newVariable(
        region === parent.region ? node.name : `${node.name} ${region.variable.name}`,
        node.origin,
      );
      const nameOf = ({ name, origin }: StateNode): Expression => literal(name, origin);
      const child = (): Expression =>
        parent.kind === "compound"
          ? firstCase(
              parent.children.slice(0, -1).map((each) => [activeInRegion(each), nameOf(each)]),
              nameOf(parent.children.at(-1)!),
            )
          : nameOf(parent);
      variables.set(region, variable);
      hidden.push(assign(variable, literal(NO_HISTORY, node.origin)));
      parent.exit.push(assign(variable, deep && region.leaves.length > 1 ? read(region.variable) : child()));
    }
  }

  const armed = new Set<Cause>();
  for (const { source, trigger, origin } of edges) {
    if (trigger.kind !== "timer" || armed.has(trigger)) continue;
    const { clock, delay } = trigger;
    armed.add(trigger);
    if (!hidden.some(({ variable }) => variable === clock)) hidden.push(assign(clock, literal(-1, origin)));
    source.entry.push({ kind: "arm", clock, delay });
    source.exit.push(assign(clock, literal(-1, origin)));
  }

  for (const [node, flag] of [...flags, ...ends]) {
    const set = (value: boolean): Assign => assign(flag, literal(value, node.origin));
    hidden.push(set(false));
    node.entry.unshift(set(true));
    node.exit.push(set(false));
  }
  return hidden;
}
