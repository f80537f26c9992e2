import fc from "fast-check";
import { emptyProject } from "../../src/model/project.ts";
import { randomChart } from "./random-chart.ts";
import { VARIABLES } from "./random-texts.ts";

function build(next, options) {
  const below = (count) => next() % count;
  const dice = { below, chance: (percent) => below(100) < percent, oneOf: (items) => items[below(items.length)] };
  const capacity = options.timed ? { m: 0, k: 0 } : { m: dice.oneOf([0, 0, 1, 2]), k: dice.oneOf([0, 0, 2]) };
  const count = options.concurrent ? 1 : 1 + below(options.timed ? 2 : 3);
  const charts = Array.from({ length: count }, (_, c) => {
    const heard = ["go", "go", "put", ...["m", "k"].filter((channel, i) => !capacity[channel] || c === i % count)];
    return randomChart(dice, `C${c}`, heard, options);
  });
  return { charts, capacity };
}

/**
 * Random systems of charts. `concurrent` gives one chart, rich in regions that react to the same event; `risky` allows
 * actions that can fault; `timed` brings timers and delayed events; `statemate` is the other semantics.
 */
export const systems = (options) =>
  fc.noShrink(fc.infiniteStream(fc.noBias(fc.nat()))).map((stream) => build(() => stream.next().value, options));

export function projectFor({ charts, capacity }, checks = []) {
  const queue = (channel) => (capacity[channel] ? ` queue ${capacity[channel]}` : "");
  const declarations = ["input go", "input put: 0..2", `channel m: 0..2${queue("m")}`, `channel k${queue("k")}`];
  return {
    ...emptyProject("Random"),
    declarations: declarations.map((text, i) => ({ id: `D${i}`, text })),
    charts: charts.map((chart) => ({
      ...chart,
      id: chart.name,
      variables: VARIABLES.map((text, i) => ({ id: `${chart.name}V${i}`, text })),
      states: inTreeOrder(chart.states).map((state) => ({ ...state, entry: state.entry.text, exit: state.exit.text })),
    })),
    checks: checks.map(([kind, text = ""], i) => ({ id: `K${i}`, name: "", kind, system: "", text })),
  };
}

export const inTreeOrder = (states, parent = undefined) =>
  states.filter((state) => state.parent === parent).flatMap((state) => [state, ...inTreeOrder(states, state.id)]);
