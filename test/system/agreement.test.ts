import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { translate } from "../../src/checks/translate.ts";
import { findWarnings } from "../../src/checks/warnings.ts";
import { TAU } from "../../src/engine/network.ts";
import { printProject } from "../../src/model/file/print.ts";
import { isPseudo } from "../../src/model/project.ts";
import { processesOf } from "../../src/process/system.ts";
import { bisimilar, explore, traceDifference } from "./graph.ts";
import { errorsOf, LIMITS, resultsOf, textProject } from "./harness.ts";
import { projectFor, systems } from "./random.ts";
import { reference } from "./reference.ts";
import { Endless } from "./reference-chart.ts";
import { lookOf, simulated } from "./simulated.ts";

const MOST_STATES = 200;
const RUNS = Number(process.env.RUNS ?? 9);
const SEED = Number(process.env.SEED ?? 1);

/** Random systems that the reference can explore in full, and that do more than next to nothing; the smallest first. */
function casesOf(options) {
  const cases = [];
  for (let seed = 100_000 * SEED; cases.length < RUNS; seed++) {
    const [system] = fc.sample(systems(options), { seed, numRuns: 1 });
    try {
      const model = reference(system);
      const expected = explore(model, JSON.stringify, MOST_STATES);
      if (expected?.nodes.length > 5)
        cases.push({ system, model, expected, analysis: analyse(projectFor(system, questionsFor(system).checks)) });
    } catch (thrown) {
      if (!(thrown instanceof Endless)) throw thrown;
    }
  }
  const sizeOf = ({ analysis }) => analysis.design.charts.flatMap(processesOf).length;
  return cases.sort((a, b) => sizeOf(a) - sizeOf(b));
}

/** The end of a shortest run with an m.V that is not allowed, given whether `earlier`.V has happened; or with a fault. */
function offenceOf({ first }, earlier, allowed) {
  const next = ([node, seen]) =>
    (node?.edges ?? []).map(({ event = "", target }) => {
      const [channel, value] = event.split(".");
      const bit = 1 << value;
      if (channel === "m" && allowed !== Boolean(seen & bit)) return { target: [] };
      return { target: [target, channel === earlier ? seen | bit : seen] };
    });
  const { nodes } = explore(
    { starts: first.map((node) => [node, 0]), next },
    ([node, seen]) => `${node?.number} ${seen}`,
    Infinity,
  );
  return nodes.find(({ state: [node] }) => !node || node.state === "fault");
}

/** Five checks, and the tests that mean the same on the reference's states. */
function questionsFor({ charts }) {
  const [first, last] = [charts[0], charts.at(-1)];
  const [some, others] = [first, last].map(({ states }) => states.filter((state) => !isPseudo(state)));
  const [a, b] = [some.at(-1), others[others.length >> 1]];
  return {
    checks: [
      ["deadlock"],
      ["invariant", `!(in(${first.name}.${a.name}) && ${last.name}.x + ${first.name}.n > 0)`],
      ["precedence", "m(v) before put(v)"],
      ["once", "m(v)"],
      ["reachable", `in(${last.name}.${b.name}) && ${first.name}.row[${last.name}.x] == 1 && ${first.name}.b`],
    ],
    breaks: ({ locals }) => locals[0].active.includes(a.id) && locals.at(-1).data.x + locals[0].data.n > 0,
    meets: ({ locals }) =>
      locals.at(-1).active.includes(b.id) && locals[0].data.row[locals.at(-1).data.x] === 1 && locals[0].data.b,
  };
}

const verdictsOf = (results) => results.map(({ verdict, sentence }) => (verdict === "unknown" ? sentence : verdict));

describe.each([
  ["SCXML", {}],
  ["SCXML regions", { concurrent: true }],
  ["SCXML faults", { risky: true }],
  ["SCXML time", { timed: true }],
  ["Statemate", { statemate: true }],
  ["Statemate regions", { statemate: true, concurrent: true }],
  ["Statemate time", { statemate: true, timed: true }],
])("%s", { timeout: 120_000 }, (_, options) => {
  let cases: ReturnType<typeof casesOf>;
  const forCases = (name, share, check) =>
    test(name, () => {
      cases ??= casesOf(options);
      for (const each of cases.slice(0, Math.ceil(share * RUNS))) {
        try {
          check(each);
        } catch (cause) {
          throw new Error(printProject(each.analysis.project).text, { cause });
        }
      }
    });

  forCases(
    "the simulator is bisimilar to the reference, in states and variables too",
    1,
    ({ system, expected, analysis }) => {
      expect(errorsOf(analysis)).toEqual([]);
      const { walker, graph } = simulated(analysis);
      expect(traceDifference(expected, graph)).toBeUndefined();
      expect(bisimilar(expected, graph, lookOf(walker, system))).toBe(true);
    },
  );

  forCases("the engine finds what it finds, by as short a run", 2 / 3, ({ system, model, expected, analysis }) => {
    const { breaks, meets } = questionsFor(system);
    const { nodes } = expected;
    const results = resultsOf(analysis);
    const depths = [
      nodes.find(({ state, edges }) => state === "fault" || (edges.length === 0 && !model.ended(state))),
      nodes.find(({ state }) => state === "fault" || breaks(state)),
      offenceOf(expected, "put", true),
      offenceOf(expected, "m", false),
      nodes.find(({ state }) => state !== "fault" && meets(state)),
    ].map((node) => node?.depth);
    expect(verdictsOf(results)).toEqual(depths.map((depth, i) => ((depth === undefined) === i < 4 ? "pass" : "fail")));
    // A trace shows several ticks as one step.
    if (!options.timed) expect(results.map(({ trace }, i) => depths[i] && trace.steps.length - 1)).toEqual(depths);
    if (depths[0] === undefined) expect(results[0].states).toBe(simulated(analysis).graph.nodes.length);
  });

  forCases("the CSPm preview has its traces, and the same verdicts", 1 / 3, ({ expected, analysis }) => {
    const preview = analyse(textProject("cspm", translate(analysis).previews.cspm.text));
    expect(preview.diagnostics).toEqual([]);
    const results = resultsOf(preview);
    // CSPm unfolds a component by itself, and so can meet an endless step that the system never lets it take.
    if (results.some(({ sentence }) => /endless|unguarded|without an event/i.test(sentence))) return;
    expect(verdictsOf(results)).toEqual(verdictsOf(resultsOf(analysis)));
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

  // kiltera has no ranges to leave, and no time.
  if (!options.risky && !options.timed) {
    forCases("the kiltera preview has its traces", 1 / 3, ({ expected, analysis }) => {
      const { text } = translate(analysis).previews.kiltera;
      const { declarations } = analysis.project;
      const { graph } = simulated(analyse({ ...textProject("kiltera", text), declarations }));
      expect(traceDifference(expected, graph)).toBeUndefined();
    });
  }

  forCases("a warning says never only of what it never does", 1, ({ model, analysis }) => {
    const never = findWarnings(analysis, LIMITS).filter(({ code }) => /state|transition/.test(code));
    expect(never.filter(({ origin }) => model.used.has(origin.element))).toEqual([]);
  });
});
