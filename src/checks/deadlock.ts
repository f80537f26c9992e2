import { showEventName } from "../language/declarations.ts";
import { printExpression } from "../language/print-expression.ts";
import { showMessage } from "../language/value.ts";
import type { Chart } from "../model/project.ts";
import { hasEnded, isMishap, observe, offersOf, type SystemState, stepsFrom } from "../process/simulator.ts";
import { type Component, mustEnd, type System } from "../process/system.ts";
import { onlyDiscarding } from "./discarding.ts";
import { falseGuards, whereIs } from "./explain.ts";
import type { Exploration, Explorer } from "./exploration.ts";
import { Outline } from "./outline.ts";
import type { Result } from "./result.ts";
import { statusOf } from "./system-walker.ts";
import type { Trace } from "./trace.ts";
import { resultOf } from "./verdict.ts";
import { listed } from "./words.ts";

export function checkDeadlock(explorer: Explorer, charts: Chart[]): Result {
  const { system } = explorer;
  const exploration = explorer.explore((lowered) => lowered.deadlock(mustEnd(system)));
  const { outcome } = exploration;
  const mishap = explorer.mishap(exploration);
  if (mishap) return resultOf(outcome, mishap);
  const stuck = standstill(explorer, exploration, mustEnd(system));
  if (stuck) {
    const { state, trace } = stuck;
    const { waiting, places, guards } = situation(system, state, charts);
    const sentence = `The system gets stuck: ${waiting}.`;
    return resultOf(outcome, {
      verdict: "fail",
      sentence,
      details: [...new Set([...obstacles(system, state), ...guards, ...places])],
      trace,
    });
  }
  const others = system.components.filter((each) => each.kind === "process" && !mustEnd(system).includes(each));
  const left =
    others.length > 0 &&
    standstill(
      explorer,
      explorer.explore((lowered) => lowered.deadlock(others)),
      others,
    );
  const drawn = mustEnd(system).some(({ chart }) => !chart || chart.states.length > 0);
  const idle = onlyDiscarding(system);
  const { waiting, places = [], guards = [] } = idle ? situation(system, idle, charts) : {};
  const discarding =
    idle &&
    [`It holds only because queued inputs keep being discarded, on a run where ${waiting}.`, ...guards, ...places].join(
      " ",
    );
  return resultOf(outcome, {
    verdict: "pass",
    sentence: "The system as a whole never gets stuck.",
    details: left
      ? [
          `On some run every chart finishes, which is no deadlock, while ${situation(system, left.state, charts).waiting} for ever.`,
        ]
      : [],
    vacuous: drawn ? discarding : "There is nothing to run yet.",
  });
}

/** The run to the state that the search found, if it found one. */
function standstill(
  explorer: Explorer,
  exploration: Exploration,
  ending: Component[],
): { trace: Trace; state: SystemState } | undefined {
  const { system } = explorer;
  const found = exploration.outcome.ending;
  if (found.kind !== "found") return undefined;
  const unfinished = (state: SystemState): Component[] => system.components.filter((_, i) => !hasEnded(state[i]!));
  const { trace, last } = explorer.replay(
    exploration,
    found.path,
    ({ step, state }) =>
      !step.fault &&
      stepsFrom(system, state).every(isMishap) &&
      unfinished(state).some((each) => ending.includes(each)),
  );
  return { trace, state: last.state };
}

/** Who waits for what, as a clause; and as sentences, where the charts are and which of their guards are false. */
function situation(
  system: System,
  state: SystemState,
  charts: Chart[],
): { waiting: string; places: string[]; guards: string[] } {
  const [clauses, places, guards]: string[][] = [[], [], []];
  for (const [i, component] of system.components.entries()) {
    if (hasEnded(state[i]!)) continue;
    const { name, chart: face, origin } = component;
    const status = statusOf(component, state[i]!).replace("is sending", "waits to send");
    const outline = face && new Outline(charts.find(({ id }) => id === origin.element)!);
    const where = outline && whereIs(face, outline, observe(system, state));
    // What it waits for says much of where it is. With nothing to wait for, only the state does.
    const inline = where && !status.startsWith("waits");
    clauses.push(inline ? `${name}, in ${where}, ${status}` : `${name} ${status}`);
    if (where && !inline) places.push(`${name} is in ${where}.`);
    if (outline) guards.push(...falseGuards(system, i, outline, state));
  }
  return { waiting: listed(clauses), places, guards };
}

/** Why each message that is on offer is not taken, and which of those awaited can never come. */
function obstacles({ components, routes }: System, state: SystemState): string[] {
  const refusals = routes.flatMap(({ channel, sender, receiver }) => {
    if (sender === undefined || receiver === undefined) return [];
    const { at, store } = state[sender]!;
    const [offer] = at.branches.flatMap((branch) =>
      branch.kind === "send" && branch.channel === channel ? offersOf(branch, store) : [],
    );
    if (!offer) return [];
    const { name, kind } = components[receiver];
    if (kind === "queue") return `The ${name} is full.`;
    const listener = state[receiver]!.at.branches.find(
      (branch) => branch.kind === "receive" && branch.channel === channel,
    );
    const guard =
      listener?.kind === "receive" && listener.guard.kind !== "literal" && printExpression(listener.guard, "script");
    const reason = guard
      ? `${guard} is false`
      : listener
        ? "it does not match"
        : `it ${statusOf(components[receiver], state[receiver]!)}`;
    return `${name} cannot take ${showMessage(channel.name, offer.payload)}: ${reason}.`;
  });
  const unsent = components.flatMap((_, i) =>
    state[i]!.at.branches.filter(
      ({ kind, channel }) =>
        kind === "receive" && !routes.some((route) => route.channel === channel && route.receiver === i),
    ).map(({ channel }) =>
      routes.some((route) => route.channel === channel && route.sender === i)
        ? `Only ${components[i].name} itself sends ${channel.name}, and it cannot hear its own messages.`
        : `Nothing sends ${channel.name}. If the environment does, declare: input ${showEventName(channel.name)}`,
    ),
  );
  return [...new Set([...refusals, ...unsent])];
}
