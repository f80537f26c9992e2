import { printExpression } from "../language/print-expression.ts";
import { showMessage } from "../language/value.ts";
import { allEnded, hasEnded, offersOf, type SystemState, stepsFrom } from "../process/simulator.ts";
import { mustEnd, type System } from "../process/system.ts";
import type { Explorer } from "./exploration.ts";
import type { Result } from "./result.ts";
import { statusOf } from "./system-walker.ts";
import { resultOf } from "./verdict.ts";
import { listed } from "./words.ts";

export function checkDeadlock(explorer: Explorer): Result {
  const { system } = explorer;
  const exploration = explorer.explore(({ ended }) => ({ kind: "deadlock", ended }));
  const { outcome } = exploration;
  const mishap = explorer.mishap(exploration);
  if (mishap) return resultOf(outcome, mishap);
  if (outcome.ending.kind !== "found") {
    const drawn = mustEnd(system).some(({ chart }) => !chart || chart.states.length > 0);
    return resultOf(outcome, {
      verdict: "pass",
      sentence: "No run gets stuck.",
      vacuous: drawn ? undefined : "There is nothing to run yet.",
    });
  }
  const { trace, last } = explorer.replay(
    exploration,
    outcome.ending.path,
    ({ step, state }) => !step.fault && stepsFrom(system, state).length === 0 && !allEnded(system, state),
  );
  const waiting = system.components.flatMap((component, i) => {
    const local = last.state[i]!;
    return hasEnded(local)
      ? []
      : [`${component.name} ${statusOf(component, local).replace("is sending", "waits to send")}`];
  });
  return resultOf(outcome, {
    verdict: "fail",
    sentence: `The system gets stuck: ${listed(waiting)}.`,
    details: obstacles(system, last.state),
    trace,
  });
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
    ).map(({ channel }) => `Nothing sends ${channel.name}. If the environment does, declare: input ${channel.name}`),
  );
  return [...new Set([...refusals, ...unsent])];
}
