import type { Id } from "../../language/diagnostic.ts";
import type { Chart, Project, State, Transition } from "../project.ts";

/** The chart that has this id, or that holds the element that has. */
export const chartOf = (project: Project, id: Id): Chart =>
  project.charts.find((chart) =>
    [[chart], chart.states, chart.transitions, chart.variables, chart.notes, chart.omissions].some((part) =>
      part?.some((each) => each.id === id),
    ),
  )!;

export const stateOf = (chart: Chart, id: Id): State => chart.states.find((state) => state.id === id)!;

/** The given states and everything inside them. */
export function withDescendants(chart: Chart, ids: Iterable<Id>): Set<Id> {
  const found = new Set(ids);
  for (const { id, parent } of chart.states) if (parent !== undefined && found.has(parent)) found.add(id);
  return found;
}

/** Makes `states`, a subtree in document order, the last child of `holder`: the chart or one of its states. */
export function append(chart: Chart, holder: Id, states: State[]): void {
  if (holder === chart.id) delete states[0].parent;
  else states[0].parent = holder;
  const inside = withDescendants(chart, [holder]);
  const last = holder === chart.id ? chart.states.length : chart.states.findLastIndex(({ id }) => inside.has(id));
  chart.states.splice(last + 1, 0, ...states);
}

/** The names of `elements`, without that of the one being renamed. */
export const namesOf = (elements: { id: Id; name: string }[], except?: Id): Set<string> =>
  new Set(elements.filter(({ id }) => id !== except).map(({ name }) => name));

/** Whether a transition may be `local`: its source holds its target. */
export const leadsInwards = (chart: Chart, { source, target }: Transition): boolean =>
  source !== target && withDescendants(chart, [source]).has(target);

/** Drops the marks that a change of structure has made untrue. */
export function mend({ layout }: Project, chart: Chart): void {
  for (const transition of chart.transitions) {
    const { kind, source, target } = transition;
    if (kind && !(kind === "local" ? leadsInwards(chart, transition) : source === target)) delete transition.kind;
  }
  const parents = new Set(chart.states.map(({ parent }) => parent));
  for (const { id } of chart.states) if (!parents.has(id)) delete layout.folded?.[id];
}
