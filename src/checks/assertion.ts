import type { Assertion, Process, Script } from "../csp/script.ts";
import { TAU, TICK } from "../engine/network.ts";
import type { Ending, Goal, Limits, PathStep, Progress } from "../engine/question.ts";
import { search } from "../engine/search.ts";
import { Mistake } from "../language/diagnostic.ts";
import type { Result } from "./result.ts";
import { ScriptWalker } from "./script-walker.ts";
import { refusalOf } from "./specification.ts";
import { type Answer, resultOf, stopped } from "./verdict.ts";
import { findRun, type Option, replayed, traceOf } from "./walker.ts";

function goalOf(script: Script, assertion: Assertion): Goal {
  const { kind, model } = assertion;
  if (kind === "refinement" && model === "T")
    return { kind: "trace", specification: script.network(assertion.specification.evaluate()) };
  if (kind === "deadlock" && model === "F") return { kind: "deadlock" };
  if ((kind === "deadlock" || kind === "divergence") && model === "FD")
    return { kind: "divergence", orDeadlock: kind === "deadlock" };
  const what = { refinement: `[${model}= refinement`, determinism: "determinism", trace: "has trace" }[kind as string];
  throw new Mistake(
    "unsupported",
    `Countertrace does not check ${what ?? `this in the model ${model}`} yet.`,
    assertion.origin,
  );
}

const PASSED = {
  trace: "does only what its specification allows",
  deadlock: "never deadlocks",
  divergence: "never diverges",
};

/** Checks an assertion of a CSPm script. A mistake in the script is thrown. */
export function checkAssertion(
  script: Script,
  assertion: Assertion,
  limits: Limits,
  onProgress?: (progress: Progress) => void,
): Result {
  const goal = goalOf(script, assertion);
  const implementation = assertion.implementation.evaluate();
  const walker = new ScriptWalker(script, implementation, assertion.implementation.text);
  const outcome = search(script.network(implementation), goal, limits, onProgress);
  const { ending } = outcome;
  if (ending.kind === "stopped") return resultOf(outcome, stopped(outcome, ending.limit));
  const claim = assertion.kind === "refinement" ? "trace" : (assertion.kind as keyof typeof PASSED);
  const answer: Answer =
    ending.kind === "found"
      ? failure(script, assertion, walker, ending)
      : { verdict: "pass", sentence: `${walker.lifelines[0].name} ${PASSED[claim]}.` };
  if (!assertion.negated) return resultOf(outcome, answer);
  return resultOf(outcome, {
    ...answer,
    verdict: answer.verdict === "pass" ? "fail" : "pass",
    details: ["The assertion says “not”, which turns the verdict round."],
  });
}

function failure(
  script: Script,
  assertion: Assertion,
  walker: ScriptWalker,
  ending: Ending & { kind: "found" },
): Answer {
  const { name } = walker.lifelines[0];
  const follow = (state: Process, step: PathStep): Option<Process>[] =>
    walker.next(state).filter(({ event }) => event === step.event);
  const runTo = (accept: (last: Option<Process>) => boolean): Option<Process>[] =>
    replayed(findRun(walker, walker.starts(), ending.path, follow, accept));
  const events = ending.path.map(({ event }) => event).filter((event) => event !== TAU);
  const after = events.length > 0 ? `after ${script.eventName(events.at(-1)!)}` : "before any visible event";
  if (ending.what === "divergence") {
    const loopFrom = (last: Option<Process>): Option<Process>[] | undefined =>
      findRun(walker, [last], ending.loop, follow, ({ state }) => state === last.state);
    const run = runTo((last) => loopFrom(last) !== undefined);
    const trace = { ...traceOf(walker, [...run, ...loopFrom(run.at(-1)!)!.slice(1)]), loopStart: run.length - 1 };
    return { verdict: "fail", sentence: `${name} can go on for ever unseen, ${after}.`, trace };
  }
  if (assertion.kind !== "refinement") {
    const trace = traceOf(
      walker,
      runTo(({ state }) => script.transitions(state).length === 0),
    );
    return {
      verdict: "fail",
      sentence:
        events.at(-1) === TICK
          ? `${name} can finish, which counts as a deadlock in CSPm.`
          : `${name} deadlocks ${after}.`,
      trace,
    };
  }
  const { specification } = assertion;
  const refusal = replayed(refusalOf(script, specification.evaluate(), specification.text, events));
  return {
    verdict: "fail",
    sentence: `${name} does ${script.eventName(events.at(-1)!)} ${refusal}`,
    trace: traceOf(
      walker,
      runTo(() => true),
    ),
  };
}
