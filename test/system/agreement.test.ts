import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { SystemWalker } from "../../src/checks/system-walker.ts";
import { translate } from "../../src/checks/translate.ts";
import { TAU } from "../../src/engine/network.ts";
import { showValue } from "../../src/language/value.ts";
import { bisimilar, explore, traceDifference } from "./graph.ts";
import { errorsOf, resultsOf, textProject } from "./harness.ts";
import { projectFor, systems } from "./random.ts";
import { Endless, reference } from "./reference.ts";

const MOST_STATES = 400;
const RUNS = Number(process.env.RUNS ?? 40);

/** Runs `check` on random systems that the reference can explore in full. */
function forSystems(seed, check) {
  const kinds = [{ concurrent: true }, { concurrent: false }, { concurrent: false, risky: true }];
  const property = fc.property(fc.oneof(...kinds.map(systems)), (system) => {
    let graph: ReturnType<typeof explore>;
    try {
      const model = reference(system);
      graph = explore(model, JSON.stringify, MOST_STATES);
      fc.pre(graph !== undefined && graph.nodes.length > 3);
      check(system, graph, model);
    } catch (thrown) {
      fc.pre(!(thrown instanceof Endless));
      throw thrown;
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? seed), numRuns: RUNS });
}

function simulated(analysis) {
  expect(errorsOf(analysis)).toEqual([]);
  const walker = new SystemWalker(analysis.design.systems.get(""));
  const stateOf = ({ move, state }) => (move.fault ? "fault" : state);
  const next = (state) =>
    state === "fault"
      ? []
      : walker.next(state).map((option) => ({
          event: option.move.kind === "event" ? option.move.label : undefined,
          target: stateOf(option),
        }));
  const keyOf = (state) => (state === "fault" ? state : walker.identify(state));
  return { walker, graph: explore({ starts: walker.starts().map(stateOf), next }, keyOf, Infinity) };
}

const shown = (value) =>
  typeof value === "object" && !Array.isArray(value) ? `{p: ${value.p}, q: ${value.q}}` : showValue(value);

test("the simulator is bisimilar to the reference, in active states and variables too", () => {
  forSystems(1, (system, expected) => {
    const { walker, graph } = simulated(analyse(projectFor(system)));
    const look = ({ state }, fromReference) => {
      if (state === "fault") return state;
      if (fromReference) {
        return String([
          state.locals.flatMap(({ active }) => active),
          state.locals.flatMap(({ data }) => Object.values(data).map(shown)),
        ]);
      }
      const { active, variables } = walker.view(state);
      return String([
        active,
        variables.filter(({ lifeline }) => lifeline < system.charts.length).map(({ value }) => value),
      ]);
    };
    expect(traceDifference(expected, graph)).toBeUndefined();
    expect(bisimilar(expected, graph, look)).toBe(true);
  });
});

/** Three checks, and the tests that mean the same on the reference's states. */
function questionsFor({ charts }) {
  const [first, last] = [charts[0], charts.at(-1)];
  const [a, b] = [first.states.at(-1), last.states[last.states.length >> 1]];
  return {
    checks: [
      ["deadlock"],
      ["invariant", `!(in(${first.name}.${a.name}) && ${last.name}.x + ${first.name}.n > 0)`],
      ["reachable", `in(${last.name}.${b.name}) && ${first.name}.row[${last.name}.x] == 1 && ${first.name}.b`],
    ],
    breaks: ({ locals }) => locals[0].active.includes(a.id) && locals.at(-1).data.x + locals[0].data.n > 0,
    meets: ({ locals }) =>
      locals.at(-1).active.includes(b.id) && locals[0].data.row[locals.at(-1).data.x] === 1 && locals[0].data.b,
  };
}

test("the engine finds what the reference finds, by as short a run, in as many states as the simulator", () => {
  forSystems(2, (system, { nodes }, model) => {
    const { checks, breaks, meets } = questionsFor(system);
    const analysis = analyse(projectFor(system, checks));
    const results = resultsOf(analysis);
    const depths = [
      nodes.find(({ state, edges }) => state === "fault" || (edges.length === 0 && !model.ended(state))),
      nodes.find(({ state }) => state === "fault" || breaks(state)),
      nodes.find(({ state }) => state !== "fault" && meets(state)),
    ].map((node) => node?.depth);
    expect(results.map(({ verdict }) => verdict)).toEqual(
      depths.map((depth, i) => ((depth === undefined) === i < 2 ? "pass" : "fail")),
    );
    for (const [i, depth] of depths.entries())
      if (depth !== undefined) expect(results[i].trace.steps.length - 1).toBe(depth);
    if (depths[0] === undefined) expect(results[0].states).toBe(simulated(analysis).graph.nodes.length);
  });
});

test("the CSPm preview has the reference's traces, and gives the same verdicts", () => {
  forSystems(3, (system, expected) => {
    const analysis = analyse(projectFor(system, questionsFor(system).checks));
    const preview = analyse(textProject("cspm", translate(analysis).previews.cspm.text));
    expect(preview.diagnostics).toEqual([]);
    const results = resultsOf(preview);
    // CSPm unfolds a component by itself, and so can meet an endless step that the system never lets it take.
    fc.pre(!results.some(({ sentence }) => /endless|unguarded|without an event/i.test(sentence)));
    const verdicts = (some) => some.map(({ verdict, sentence }) => (verdict === "unknown" ? sentence : verdict));
    expect(verdicts(results)).toEqual(verdicts(resultsOf(analysis)));
    if (expected.nodes.some(({ state }) => state === "fault")) return;
    const { script } = preview;
    const next = (process) =>
      script
        .transitions(process)
        .map(({ event, target }) => ({ event: event === TAU ? undefined : script.eventName(event), target }));
    const graph = explore(
      { starts: [script.process("System", { element: "" })], next },
      (process) => process,
      Infinity,
    );
    expect(traceDifference(expected, graph)).toBeUndefined();
  });
});

test("the kiltera preview runs, with the reference's traces", () => {
  forSystems(4, (system, expected) => {
    // kiltera has no ranges to leave.
    fc.pre(!expected.nodes.some(({ state }) => state === "fault"));
    const project = projectFor(system);
    const { text } = translate(analyse(project)).previews.kiltera;
    const { graph } = simulated(analyse({ ...textProject("kiltera", text), declarations: project.declarations }));
    expect(traceDifference(expected, graph)).toBeUndefined();
  });
});
