import { all, type Expression, isLiteral, literal, newVariable, not, read } from "../language/expression.ts";
import { assign, doing, type Internal, type Process, type Statement } from "../process/tree.ts";
import { type Agenda, hasRunOut } from "./agenda.ts";
import type { Occasions } from "./occasions.ts";
import { type Occasion, reactionsOf } from "./plan.ts";
import type { Statechart } from "./read.ts";
import { begin, type Steps } from "./step.ts";
import { activeInRegion, type Cause, type Edge, type StateNode } from "./structure.ts";

interface Parts {
  chart: Statechart;
  occasions: Occasions;
  agenda: Agenda;
  steps: Steps;
}

/** The steps that no message from outside prompts. `stay` goes on where nothing fires. */
export function unprompted(at: StateNode, stay: () => Process, { chart, occasions, agenda, steps }: Parts): Internal[] {
  const edges = occasions.edgesAt(at);
  const causes = [...new Set(edges.map(({ trigger }) => trigger))];
  const triggeredBy = (cause: Cause): Edge[] => edges.filter(({ trigger }) => trigger === cause);
  const timers = causes
    .filter((cause) => cause.kind === "timer")
    .map((cause) => {
      const [{ source, origin }] = triggeredBy(cause);
      const due = all([hasRunOut(cause.clock), ...(source.region.owner ? [activeInRegion(source)] : [])], origin);
      return { cause, due, origin, stop: assign(cause.clock, literal(-1, origin)) };
    });
  const timeout = (
    timer: (typeof timers)[number],
    guard: Expression,
    before: Statement[],
    occasion: Occasion,
  ): Internal => {
    const body = doing(before, steps.answer(occasion, begin(at), stay));
    return { kind: "timeout", label: timer.cause.clock.name, guard, body, origin: timer.origin };
  };
  /** Under Statemate all the timers that are due make one step, which goes by the name of the first. */
  const together = (): Internal[] => {
    const flags = new Map(timers.map(({ cause, origin }) => [cause as Cause, newVariable("due", origin)]));
    const before = timers.flatMap(({ cause, due, stop }): Statement[] => [
      assign(flags.get(cause)!, due),
      { kind: "if", test: due, yes: [stop], no: [] },
    ]);
    const triggered = edges.flatMap((edge) =>
      flags.has(edge.trigger) ? [{ edge, enabled: read(flags.get(edge.trigger)!) }] : [],
    );
    const first = timeout(timers[0], timers[0].due, before, { ...occasions.own([]), triggered });
    return timers.map(({ cause, due, origin }, i) => ({
      ...first,
      label: cause.clock.name,
      origin,
      guard: all([due, ...timers.slice(0, i).map((earlier) => not(earlier.due))], origin),
    }));
  };
  const expiries =
    chart.semantics === "statemate" && timers.length > 1
      ? together()
      : timers.map((timer) => timeout(timer, timer.due, [timer.stop], occasions.own(triggeredBy(timer.cause))));
  const spontaneous = edges
    .filter(({ trigger }) => trigger.kind === "spontaneous")
    .flatMap((edge) => {
      const { origin, source, targets } = edge;
      const label = `${source.name} to ${(targets[0] ?? source).name}`;
      return reactionsOf(chart, at, occasions.own([edge]))
        .filter(({ enabled }) => !isLiteral(enabled, false))
        .map(
          (reaction): Internal => ({
            kind: "spontaneous",
            label,
            guard: reaction.enabled,
            body: steps.react(reaction, begin(at)),
            origin,
          }),
        );
    });
  const postponed = agenda.postponed.map(({ label, due, message, drop }): Internal => {
    const body =
      message.kind === "raise"
        ? steps.answerRaised(message, drop, begin(at), stay)
        : steps.take([message, ...drop], begin(at));
    return { kind: "timeout", label, guard: due, body, origin: message.origin };
  });
  return [...expiries, ...spontaneous, ...postponed];
}
