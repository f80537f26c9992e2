import { type Network, TAU } from "../engine/network.ts";
import type { Goal } from "../engine/question.ts";
import type { Lowered } from "../process/lower.ts";
import type { Question } from "../system/question.ts";
import type { Analysis } from "./analysis.ts";
import type { Explorer } from "./exploration.ts";
import type { Result } from "./result.ts";
import { refusalOf } from "./script-walker.ts";
import { resultOf } from "./verdict.ts";
import { replayed } from "./walker.ts";

const STOP: Network = { kind: "table", lts: { row: () => [] } };

/** Whether every trace of the system, less its hidden events, is one of a CSPm process. */
export function checkRefinement(
  explorer: Explorer,
  question: Question & { kind: "refinement" },
  { script, vocabulary }: Analysis,
): Result {
  const { system, specification: text } = question;
  const specification = script.process(text, question.origin);
  const observer =
    (lowered: Lowered) =>
    (event: number): number => {
      const { channel, payload } = lowered.messageOf(event);
      if (system.hidden.has(channel)) return TAU;
      const name = vocabulary.event(channel, payload);
      const number = script.eventNumber(name);
      if (number === undefined) throw new Error(`The generated CSPm has no event ${name}.`);
      return number;
    };
  const against =
    (network: Network) =>
    (lowered: Lowered): Goal => ({ kind: "trace", specification: network, observe: observer(lowered) });

  const exploration = explorer.explore(against(script.network(specification)));
  const { outcome, lowered } = exploration;
  const mishap = explorer.mishap(exploration);
  if (mishap) return resultOf(outcome, mishap);
  if (outcome.ending.kind !== "found") {
    const silent = explorer.explore(against(STOP)).outcome.ending.kind === "exhausted";
    const vacuous = silent
      ? "It holds only because the system never does anything that the specification can see."
      : undefined;
    return resultOf(outcome, { verdict: "pass", sentence: `Every run is one that ${text} allows.`, vacuous });
  }
  const { path } = outcome.ending;
  const { trace, last } = explorer.replay(exploration, path, () => true);
  const seen = path
    .flatMap(({ event }) => (event === TAU ? [] : observer(lowered)(event)))
    .filter((event) => event !== TAU);
  const { from, to, label } = last.move;
  const [sender, receiver] = [trace.lifelines[from!], trace.lifelines[to!]];
  const deed = sender.kind === "environment" ? `${receiver.name} accepts ${label}` : `${sender.name} sends ${label}`;
  return resultOf(outcome, {
    verdict: "fail",
    sentence: `${deed} ${replayed(refusalOf(script, specification, text, seen))}`,
    trace,
  });
}
