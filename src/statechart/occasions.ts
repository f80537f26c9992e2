import { Mistake } from "../language/diagnostic.ts";
import {
  any,
  type Expression,
  itemOf,
  literal,
  newVariable,
  read,
  rewrite,
  type Variable,
} from "../language/expression.ts";
import { type Assign, assign } from "../process/tree.ts";
import { changeEffects, type Effect, type Raise } from "./effect.ts";
import { EVENT_DATA, EVENT_NAME } from "./labels.ts";
import { edgesAt, type Occasion } from "./plan.ts";
import type { Statechart } from "./read.ts";
import { type Edge, hears, type StateNode } from "./structure.ts";

/** For a microstep that no one event triggered. */
function forget(part: Expression): undefined {
  if (part.kind !== "variable" || (part.variable !== EVENT_NAME && part.variable !== EVENT_DATA)) return;
  throw new Mistake("no-event", "This reads the event, but can run in a step that no one event triggers.", part.origin);
}

const surely = (edges: Edge[]): Occasion["triggered"] =>
  edges.map((edge) => ({ edge, enabled: literal(true, edge.origin) }));

/** The things that one chart's microsteps can answer. */
export class Occasions {
  readonly #chart: Statechart;
  readonly #edges = new Map<StateNode, Edge[]>();
  readonly #payloads = new Map<string, Variable[]>();

  constructor(chart: Statechart) {
    this.#chart = chart;
  }

  edgesAt(location: StateNode): Edge[] {
    if (!this.#edges.has(location)) this.#edges.set(location, edgesAt(location));
    return this.#edges.get(location)!;
  }

  /** The variables that hold an event's payload: one for each value that its transitions name, or else one for the whole. */
  payloadOf(event: string): Variable[] {
    const { triggers, root } = this.#chart;
    const named = triggers.get(event)?.payload ?? [];
    if (named.length > 0) return named;
    const origin = triggers.get(event)?.origin ?? root.origin;
    if (!this.#payloads.has(event))
      this.#payloads.set(event, [{ ...newVariable("data", origin), purpose: `what ${event} carries` }]);
    return this.#payloads.get(event)!;
  }

  /** A message from outside. */
  event(location: StateNode, event: string): Occasion {
    const payload = this.payloadOf(event);
    const isData = (part: Expression): boolean => part.kind === "variable" && part.variable === EVENT_DATA;
    const recall = (part: Expression): Expression | undefined => {
      const { origin, operands } = part;
      if (part.kind === "variable" && part.variable === EVENT_NAME) return literal(event, origin);
      const item = part.kind === "field" && isData(operands[0]) && payload.length > 1 && payload[Number(part.field)];
      if (item) return read(item, origin);
      if (!isData(part)) return undefined;
      return payload.length === 1
        ? read(payload[0], origin)
        : { kind: "tuple", operands: payload.map((each) => read(each)), origin };
    };
    return { triggered: surely(this.edgesAt(location).filter((edge) => hears(edge, event))), recall };
  }

  /** An event of the chart's own, and the assignments that take its payload. */
  raised(location: StateNode, { event, payload }: Raise): { occasion: Occasion; bindings: Assign[] } {
    const occasion = this.event(location, event);
    if (payload) {
      const bindings = this.payloadOf(event).map((variable, i, all) =>
        assign(variable, all.length > 1 ? itemOf(payload, i) : payload),
      );
      return { occasion, bindings: occasion.triggered.length > 0 ? bindings : [] };
    }
    const recall = (part: Expression): Expression | undefined => {
      if (part.kind === "variable" && part.variable === EVENT_DATA)
        throw new Mistake("type", `${event} is raised with no value.`, part.origin);
      return part.kind === "field" ? undefined : occasion.recall(part);
    };
    return { occasion: { ...occasion, recall }, bindings: [] };
  }

  /** No event, or under Statemate all of those whose flag is set. */
  unprompted(location: StateNode, present: ReadonlyMap<string, Variable> = new Map()): Occasion {
    const triggered = this.edgesAt(location).flatMap((edge) => {
      const flags = [...present].filter(([event]) => hears(edge, event)).map(([, flag]) => read(flag));
      return hears(edge, undefined)
        ? surely([edge])
        : flags.length > 0
          ? [{ edge, enabled: any(flags, edge.origin) }]
          : [];
    });
    return { triggered, recall: forget };
  }

  /** The effects of the first microstep, which answers nothing. */
  atStart(effects: Effect[]): Effect[] {
    return changeEffects(effects, (expression) => rewrite(expression, forget));
  }

  /** Transitions that go by their own timer, or by themselves. */
  own(edges: Edge[]): Occasion {
    return { triggered: surely(edges), recall: forget };
  }
}
