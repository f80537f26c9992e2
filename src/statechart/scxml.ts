import { all, any, type Expression, literal, newVariable, not, read, variablesIn } from "../language/expression.ts";
import { type Assign, assign } from "../process/tree.ts";
import { type Effect, flatten, when } from "./effect.ts";
import { type Candidate, domainOf, fireTogether, microstepOf } from "./microstep.ts";
import { activeInRegion, ancestry, contains, type Edge, orthogonal, type StateNode } from "./structure.ts";

/** Whether an event can select both: one in each of two regions, or one in a region and one around its parallel state. */
function selectedTogether(a: Edge, b: Edge): boolean {
  const around = (outer: Edge, inner: Edge): boolean =>
    ancestry(inner.source.parent).some((state) => state.kind === "parallel" && contains(outer.source, state));
  return orthogonal(a.source, b.source) || around(a, b) || around(b, a);
}

/** Whether they leave a common state, if both are selected. */
function conflict(a: Edge, b: Edge): boolean {
  const [first, second] = [domainOf(a), domainOf(b)];
  return !!first && !!second && (contains(first, second) || contains(second, first));
}

/** Whether some event could fire two of these at once, so that taking the first that is enabled will not do. */
export const concurrent = (edges: Edge[]): boolean =>
  edges.some((a, i) =>
    edges.slice(0, i).some((b) => selectedTogether(a, b) && (orthogonal(a.source, b.source) || !conflict(a, b))),
  );

/**
 * Each active atomic state selects the first enabled transition on its way outwards. Of two selected transitions that
 * would leave the same state, the inner or else the earlier wins. The rest fire together.
 */
export function scxmlStep(candidates: Candidate[], location: StateNode): Effect[] {
  const { origin } = location;
  const selection: Effect[] = [];
  const flag = (prefix: string, edge: Edge, value: Expression): Expression => {
    const variable = newVariable(`${prefix} ${edge.source.name}`, edge.origin);
    selection.push(assign(variable, value));
    return read(variable);
  };
  const selected = new Map<Edge, Expression>();
  const noneAt = (state: StateNode): Expression[] =>
    state.transitions.flatMap((edge) => (selected.has(edge) ? [not(selected.get(edge)!)] : []));
  /** Whether the event gets past this state's own transitions, from some atomic state within. */
  const getsPast = (state: StateNode): Expression => all([getsOutTo(state), ...noneAt(state)], origin);
  const getsOutTo = (state: StateNode): Expression =>
    (state.kind === "parallel" ? any : all)(state.children.map(getsPast), origin);
  for (const { edge, enabled } of candidates) {
    selected.set(edge, flag("from", edge, all([getsPast(edge.source), enabled], origin)));
  }
  const firing: Candidate[] = [];
  for (const [edge, chosen] of selected) {
    const rivals = firing
      .filter((other) => selectedTogether(other.edge, edge) && conflict(other.edge, edge))
      .map(({ enabled }) => not(enabled));
    firing.push({ edge, enabled: rivals.length > 0 ? flag("leave", edge, all([chosen, ...rivals], origin)) : chosen });
  }

  /** Actions run in the order of selection, so those of an outer transition go with the first region to select it. */
  const actionsIn = (state: StateNode, outer: Candidate[]): Effect[] => {
    const narrowed = (some: Candidate[], tests: Expression[]): Candidate[] =>
      some.map(({ edge, enabled }) => ({ edge, enabled: all([enabled, ...tests], origin) }));
    const here = [...firing.filter(({ edge }) => edge.source === state), ...narrowed(outer, noneAt(state))];
    const below = firing.filter(({ edge }) => contains(state, edge.source.parent));
    const passed = here.filter(({ edge }) =>
      below.some((inner) => selectedTogether(edge, inner.edge) && !conflict(edge, inner.edge)),
    );
    const inner = below.length === 0 ? [] : state.children;
    const inside = inner.flatMap((child, i) => {
      if (passed.length === 0) return actionsIn(child, []);
      const first =
        state.kind === "parallel"
          ? inner.slice(0, i).map((earlier) => not(getsPast(earlier)))
          : [activeInRegion(child)];
      return actionsIn(child, narrowed(passed, [...first, getsOutTo(child)]));
    });
    return [
      ...inside,
      ...here
        .filter((candidate) => !passed.includes(candidate))
        .flatMap(({ edge, enabled }) => when(enabled, edge.actions)),
    ];
  };
  return [
    ...selection,
    ...races(firing, location),
    ...fireTogether(firing, location, actionsIn(ancestry(location).at(-1)!, [])),
  ];
}

/** Marks each variable that two regions write in one microstep, where only their order in the chart says who wins. */
function races(firing: Candidate[], location: StateNode): Effect[] {
  const writes = firing.map(({ edge }) => {
    const { exits, actions, entries } = microstepOf(edge, location);
    // An update such as count += 1 loses nobody's write.
    const blind = flatten([...exits, ...actions, ...entries]).filter(
      (effect) =>
        effect.kind === "assign" && effect.value.origin.span && !variablesIn(effect.value).includes(effect.variable),
    );
    return new Set(blind.map((effect) => (effect as Assign).variable));
  });
  return [...new Set(writes.flatMap((written) => [...written]))].flatMap((variable) => {
    const writers = firing.filter((_, i) => writes[i].has(variable));
    return writers.flatMap(({ edge, enabled }, i) => {
      const others = writers
        .slice(0, i)
        .filter((other) => orthogonal(other.edge.source, edge.source) && !conflict(other.edge, edge));
      const test =
        others.length > 0
          ? all(
              [
                enabled,
                any(
                  others.map((other) => other.enabled),
                  edge.origin,
                ),
              ],
              edge.origin,
            )
          : literal(false, edge.origin);
      return when(test, [{ kind: "mark", what: "race", variable, origin: edge.origin }]);
    });
  });
}
