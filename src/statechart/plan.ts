import { Mistake } from "../language/diagnostic.ts";
import { all, any, type Expression, isLiteral, literal, partsIn, rewrite } from "../language/expression.ts";
import type { Mark, Statement } from "../process/tree.ts";
import { changeEffects, type Effect } from "./effect.ts";
import { type Candidate, microstepOf } from "./microstep.ts";
import type { Statechart } from "./read.ts";
import { concurrent, scxmlStep } from "./scxml.ts";
import { deferWrites, statemateStep } from "./statemate.ts";
import { ancestry, type Edge, isActive, postOrder, type StateNode } from "./structure.ts";

/** How a chart reacts to one event, or to none, in one location. Nothing after this knows of priorities or history. */
export interface Reaction {
  /** The free choices under which it reacts so. */
  choices: Statement[];
  /** Whether any transition is enabled. If so, some outcome's test holds. */
  enabled: Expression;
  /** The first whose test holds is the microstep. */
  outcomes: { test: Expression; effects: Effect[] }[];
}

/** What a microstep answers. */
export interface Occasion {
  /** The transitions that it may trigger, as `edgesAt` orders them, each with the condition under which it does. */
  triggered: Candidate[];
  /** Gives the event's name and data, where an expression reads them. */
  recall(part: Expression): Expression | undefined;
}

const MAX_REACTIONS = 256;

/** The transitions that could fire in a location, innermost first and otherwise in document order. */
export const edgesAt = (location: StateNode): Edge[] =>
  [...postOrder(location), ...ancestry(location.parent)].flatMap((state) => state.transitions);

/** The effects of one microstep, with the chart's own rule for when writes take effect. */
export const timedWrites = ({ semantics, variables, flags }: Statechart, effects: Effect[]): Effect[] =>
  semantics === "scxml"
    ? effects
    : deferWrites(
        effects,
        variables.map(({ variable }) => variable),
        [...flags.values()],
      );

/** One reaction for each way to settle the free choices that matter. */
export function reactionsOf(chart: Statechart, location: StateNode, { triggered, recall }: Occasion): Reaction[] {
  const here = (expression: Expression): Expression =>
    rewrite(expression, (part) =>
      part.kind === "variable" && part.variable === location.region.variable
        ? literal(location.name, part.origin)
        : recall(part),
    );
  const edges = triggered.map(({ edge }) => edge);
  const statemate = chart.semantics === "statemate";
  const together = statemate ? edges.length > 1 : location.kind === "parallel" && concurrent(edges);
  const outcome = (test: Expression, effects: Effect[]): Reaction["outcomes"][number] => ({
    test,
    effects: timedWrites(chart, changeEffects(effects, here)),
  });

  const prompted = new Map(
    triggered.map(({ edge, enabled }) => [edge, here(all([enabled, ...edge.sources.map(isActive)], edge.origin))]),
  );
  const reactions: Reaction[] = [];
  const settle = (given: Candidate[], choices: Statement[]): void => {
    const possible = given.filter(({ enabled }) => !isLiteral(enabled, false));
    const certain = together ? -1 : possible.findIndex(({ enabled }) => isLiteral(enabled, true));
    const candidates = certain < 0 ? possible : possible.slice(0, certain + 1);
    const free = candidates.flatMap(({ enabled }) => partsIn(enabled)).find((part) => part.kind === "name");
    if (!free) {
      const enabled = any(
        candidates.map((candidate) => candidate.enabled),
        location.origin,
      );
      const outcomes =
        together && candidates.length > 1
          ? [outcome(enabled, (statemate ? statemateStep : scxmlStep)(candidates, location))]
          : candidates.map((candidate) =>
              outcome(candidate.enabled, Object.values(microstepOf(candidate.edge, location)).flat()),
            );
      reactions.push({ choices, enabled, outcomes });
      return;
    }
    if (reactions.length >= MAX_REACTIONS) {
      const message = `The free choices here go more than ${MAX_REACTIONS} ways in one step; make some of them variables.`;
      throw new Mistake("too-large", message, free.origin);
    }
    const asking = candidates.filter(({ enabled }) =>
      partsIn(enabled).some((part) => part.kind === "name" && part.name === free.name),
    );
    const matters = any(
      asking.map(({ edge }) => prompted.get(edge)!),
      location.origin,
    );
    for (const value of [true, false]) {
      const decide = (part: Expression): Expression | undefined =>
        part.kind === "name" && part.name === free.name ? literal(value, part.origin) : undefined;
      const mark: Mark = { kind: "mark", what: "chose", choice: `${free.name} is ${value}`, origin: free.origin };
      settle(
        candidates.map(({ edge, enabled }) => ({ edge, enabled: rewrite(enabled, decide) })),
        [...choices, isLiteral(matters, true) ? mark : { kind: "if", test: matters, yes: [mark], no: [] }],
      );
    }
  };
  settle(
    edges.map((edge) => ({ edge, enabled: all([prompted.get(edge)!, here(edge.guard)], edge.origin) })),
    [],
  );
  return reactions;
}
