import { SystemWalker } from "../../src/checks/system-walker.ts";
import { showValue } from "../../src/language/value.ts";
import { explore } from "./graph.ts";

/** The graph of the default system, as the simulator unfolds it; undefined past `most` states. */
export function simulated(analysis, most = Infinity) {
  const system = analysis.design.systems.get("");
  const walker = new SystemWalker(system);
  const stateOf = ({ move, state }) => (move.fault ? "fault" : state);
  const next = (state) =>
    state === "fault"
      ? []
      : walker.next(state).map((option) => ({
          event: option.move.kind === "event" ? option.move.label : undefined,
          seconds: option.step.ticks && (option.step.ticks * system.unit) / 1000,
          target: stateOf(option),
        }));
  const keyOf = (state) => (state === "fault" ? state : walker.identify(state));
  return { walker, graph: explore({ starts: walker.starts().map(stateOf), next }, keyOf, most) };
}

const shown = (value) =>
  typeof value === "object" && !Array.isArray(value) ? `{p: ${value.p}, q: ${value.q}}` : showValue(value);

/** The active states and the variables at a node of either graph. */
export const lookOf =
  (walker, system) =>
  ({ state }, fromReference) => {
    if (state === "fault") return state;
    if (fromReference) {
      return String([
        state.locals.flatMap(({ active }) => active).sort(),
        state.locals.flatMap(({ data }) => Object.values(data).map(shown)),
      ]);
    }
    const { active, variables } = walker.view(state);
    return String([
      active.toSorted(),
      variables.filter(({ lifeline }) => lifeline < system.charts.length).map(({ value }) => value),
    ]);
  };
