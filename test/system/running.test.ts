import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { translate } from "../../src/checks/translate.ts";
import { TAU } from "../../src/engine/network.ts";
import { hasEnded } from "../../src/process/simulator.ts";
import { explore, traceDifference } from "./graph.ts";
import { analysisOf, chart, errorsOf, resultsOf, textProject } from "./harness.ts";
import { simulated } from "./simulated.ts";

const settings = (seed, runs) => ({
  seed: Number(process.env.SEED ?? seed),
  numRuns: Number(process.env.RUNS ?? runs),
});

const budget = fc.constantFrom(0, 0, 1, 2, Infinity);
const queues = fc
  .record({
    capacity: fc.integer({ min: 1, max: 3 }),
    loses: budget,
    duplicates: budget,
    reorders: budget,
    delay: fc.constantFrom(undefined, undefined, [0, 0], [0, 2], [1, 3], [2, 2]),
  })
  .map((queue) => ({ ...queue, reorders: queue.capacity > 1 ? queue.reorders : 0 }));

function declared({ capacity, delay, ...budgets }) {
  const faults = Object.entries(budgets).map(([word, times]) => (times === Infinity ? word : `${word} ${times}`));
  return `queue ${capacity} ${faults.join(" ")} ${delay ? `delay ${delay[0]}s..${delay[1]}s` : ""}`;
}

const relay = (queue) => `input go
channel job: 1..3 ${declared(queue)}
${chart("Source", "var n: 0..3 = 0", "state On", "On -> On: go [n < 3] / n++; send job(n)")}
${chart("Sink", "state Waiting", "state Busy", "state Late", "Waiting -> Busy: job(x) / send got(x)", "Busy -> Waiting: after 1s", "Waiting -> Late: after 2s / send late", "Late -> Busy: job(x) / send got(x)")}`;

/** The relay by the plainest rules: messages age, anything befalls any message at any time, and each tick is 1s. */
function naiveRelay({ capacity, delay, ...budgets }) {
  const [least, most] = delay ?? [0, 0];
  const next = (state) => {
    const { n, sending, queue, sink, timer, output } = state;
    const edges = [];
    const add = (event, change) => edges.push({ event, target: { ...state, ...change } });
    const less = (i) => (queue[i].copies > 1 ? queue.with(i, { ...queue[i], copies: 1 }) : queue.toSpliced(i, 1));
    if (sending && queue.length < capacity)
      add(`job.${n}`, { sending: false, queue: [...queue, { n, age: 0, copies: 1 }] });
    if (output) add(output, { output: "" });
    else if (timer === 0)
      add(undefined, sink === "Busy" ? { sink: "Waiting", timer: 2 } : { sink: "Late", timer: -1, output: "late" });
    const urgent = edges.length > 0 || (delay && queue.some(({ age }) => age === most));
    if (!sending && n < 3) add("go", { n: n + 1, sending: true });
    if (!output && queue[0]?.age >= least)
      add(undefined, {
        queue: less(0),
        ...(sink !== "Busy" && { sink: "Busy", timer: 1, output: `got.${queue[0].n}` }),
      });
    for (const [i, message] of queue.entries()) {
      const befall = (word, after) => state[word] > 0 && add(undefined, { queue: after, [word]: state[word] - 1 });
      befall("loses", less(i));
      befall("duplicates", queue.with(i, { ...message, copies: 2 }));
      if (i > 0) befall("reorders", queue.with(i - 1, message).with(i, queue[i - 1]));
    }
    if (!urgent && (timer > 0 || queue.some(({ age }) => age < most))) {
      const older = queue.map((message) => ({ ...message, age: Math.min(most, message.age + 1) }));
      add("tick", { timer: timer > 0 ? timer - 1 : timer, queue: older });
    }
    return edges;
  };
  const start = { n: 0, sending: false, queue: [], sink: "Waiting", timer: 2, output: "", ...budgets };
  return explore({ starts: [start], next }, JSON.stringify, Infinity);
}

/** A graph of the simulator, with a `tick` for each second that passes. */
function ticking({ first }) {
  const next = ({ node, left }) =>
    left > 0
      ? [{ event: "tick", target: { node, left: left - 1 } }]
      : node.edges.map(({ event, seconds, target }) => ({ event, target: { node: target, left: seconds ?? 0 } }));
  const starts = first.map((node) => ({ node, left: 0 }));
  return explore({ starts, next }, ({ node, left }) => `${node.number} ${left}`, Infinity);
}

test("faulty and slow queues give the timed traces of a naive model", () => {
  const property = fc.property(queues, (queue) => {
    const { graph } = simulated(analysisOf(relay(queue)), 800);
    fc.pre(graph !== undefined);
    expect(traceDifference(naiveRelay(queue), ticking(graph))).toBeUndefined();
  });
  fc.assert(property, settings(1, 12));
});

const STATES = ["P", "Q", "R"];

const charts = (name, heard, sent) => {
  const state = fc.constantFrom(...STATES);
  const trigger = fc.constantFrom(
    "after 2s",
    "after 4s",
    "after 6s",
    "poke",
    "poke(v) [v > x]",
    `${heard}(x)`,
    `${heard}(v) [v == x]`,
    "again",
  );
  const action = fc.constantFrom(
    "",
    "x = 1 - x",
    `send ${sent}(x)`,
    `send ${sent}(1); send out`,
    `cancel ${sent}; send ${sent}(x) after 2s`,
    "cancel again; raise again after 4s",
    "log(x)",
  );
  const transitions = fc.array(fc.tuple(state, fc.constantFrom(...STATES, ...STATES, "End"), trigger, action), {
    minLength: 3,
    maxLength: 6,
  });
  return transitions.map((some) =>
    chart(
      name,
      "var x: 0..1 = 0",
      ...STATES.map((each) => `state ${each}`),
      "final End",
      `P -> Q: after 2s / send ${sent}(x)`,
      ...some.map(([from, to, on, act]) => `${from} -> ${to}: ${on} / ${act}`),
    ),
  );
};

const channel = fc.oneof(
  fc.constant(""),
  queues.map((queue) => declared({ ...queue, capacity: Math.min(2, queue.capacity) })),
);

const projects = fc
  .tuple(
    channel.map((traits) => `channel a: 0..1 ${traits}`),
    fc.constantFrom("", "queue 1", "loses 1", "delay 2s").map((traits) => `channel b: 0..1 ${traits}`),
    fc
      .constantFrom("", "when value != x", "when in(Q)", "queue 1 when value == 1")
      .map((rest) => `input poke: 0..1 ${rest}`),
    fc.constantFrom("", "", "crash A 1", "crash B"),
    charts("A", "b", "a"),
    charts("B", "a", "b").map((text) => text.replace(/poke(\(v\))?/g, "a(v)")),
  )
  .map(
    (parts) => `${parts.join("\n")}
check: always true
check: deadlock free
check: always !(in(A.R) && B.x == 1)
check: reachable in(A.P) && in(B.R)`,
  );

test("with timers, faults and crashes, the simulator, the engine and the CSPm agree", () => {
  const property = fc.property(projects, (text) => {
    const analysis = analysisOf(text);
    expect(errorsOf(analysis)).toEqual([]);
    const { walker, graph } = simulated(analysis, 200);
    fc.pre(graph !== undefined);
    const nameOf = new Map(analysis.project.charts.flatMap((c) => c.states.map((s) => [s.id, `${c.name}.${s.name}`])));
    const depthOf = (test) =>
      graph.nodes.find(({ state }) => {
        const { active, variables } = walker.view(state);
        return test(
          state,
          active.map((id) => nameOf.get(id)),
          variables[1].value,
        );
      })?.depth;
    const depths = [
      undefined,
      depthOf((state) => walker.next(state).every(({ move }) => move.kind === "mishap") && !state.every(hasEnded)),
      depthOf((_, active, x) => active.includes("A.R") && x === "1"),
      depthOf((_, active) => active.includes("A.P") && active.includes("B.R")),
    ];
    const verdicts = depths.map((depth, i) => ((depth === undefined) === i < 3 ? "pass" : "fail"));
    const results = resultsOf(analysis);
    expect(results.map(({ verdict }) => verdict)).toEqual(verdicts);
    expect(results.map(({ trace }) => trace && trace.steps.length - 1)).toEqual(depths);
    expect(results[0].states).toBe(graph.nodes.length);

    const preview = analyse(textProject("cspm", translate(analysis).previews.cspm.text));
    expect(preview.diagnostics).toEqual([]);
    expect(resultsOf(preview).map(({ verdict }) => verdict)).toEqual(verdicts);
    const { script } = preview;
    const next = (process) =>
      script
        .transitions(process)
        .map(({ event, target }) => ({ event: event === TAU ? undefined : script.eventName(event), target }));
    const starts = [script.process("System", { element: "" })];
    expect(
      traceDifference(
        graph,
        explore({ starts, next }, (process) => process, Infinity),
      ),
    ).toBeUndefined();
  });
  fc.assert(property, settings(2, 10));
});
