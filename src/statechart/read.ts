import { type Action, type Label, parseActions, parseLabel } from "../language/action.ts";
import { channelNamed, type Globals, parseVariable, resolve, type Scope } from "../language/declarations.ts";
import { attempt, type Diagnostic, Mistake, type Origin } from "../language/diagnostic.ts";
import { all, binary, type Expression, newVariable, read, type Variable } from "../language/expression.ts";
import { didYouMean, lowerFirst } from "../language/names.ts";
import { Tokens } from "../language/tokens.ts";
import type { Chart } from "../model/project.ts";
import { type Assign, assign } from "../process/tree.ts";
import { type Edge, type Effect, isActive, type Structure, structureOf } from "./structure.ts";

/** A chart with its texts parsed and their names resolved. */
export interface Statechart extends Structure {
  name: string;
  /** The user's variables, with their first values. */
  variables: Assign[];
  /** The events that its transitions wait for, each with variables for its payload and the place that first names it. */
  triggers: Map<string, { payload: Variable[]; origin: Origin }>;
  raised: Set<string>;
  freeChoices: Set<string>;
}

/** What does not parse is reported and left out. */
export function readChart(chart: Chart, globals: Globals, diagnostics: Diagnostic[]): Statechart {
  const result: Statechart = {
    ...structureOf(chart),
    name: chart.name,
    variables: [],
    triggers: new Map(),
    raised: new Set(),
    freeChoices: new Set(),
  };
  const locals = new Map<string, Expression>();
  const scope: Scope = { globals, locals };
  const reading = (element: string, field: string, text: string, work: (tokens: Tokens) => void): void =>
    attempt(diagnostics, () => work(new Tokens(text, { element, field }, "script")));

  for (const { id, text } of chart.variables) {
    const before = diagnostics.length;
    reading(id, "text", text, (tokens) => {
      const { variable, initial } = parseVariable(tokens, scope);
      result.variables.push(assign(variable, initial));
      locals.set(variable.name, read(variable));
    });
    // The uses of a variable whose line is wrong are not wrong as well.
    const { kind, text: name } = new Tokens(text, { element: id }, "script").peek();
    if (diagnostics.length > before && kind === "name" && !locals.has(name)) {
      locals.set(name, read(newVariable(name, { element: id })));
    }
  }
  for (const state of chart.states) {
    for (const field of ["entry", "exit"] as const) {
      reading(state.id, field, state[field] ?? "", (tokens) => {
        result.states.get(state.id)![field] = effectsOf(parseActions(tokens), scope, result);
      });
    }
  }
  for (const { id, source, target, label } of chart.transitions) {
    reading(id, "label", label, (tokens) => {
      const ends = { origin: { element: id }, source: result.states.get(source)!, target: result.states.get(target)! };
      ends.source.transitions.push(edgeOf(parseLabel(tokens), ends, scope, result, diagnostics));
    });
  }
  for (const [event, { payload }] of result.triggers) {
    if (!result.raised.has(event) || payload.length === 0) continue;
    diagnostics.push(new Mistake("type", `${event} is raised, and so carries no value.`, payload[0].origin).diagnostic);
  }
  return result;
}

function effectsOf(actions: Action[], scope: Scope, chart: Statechart): Effect[] {
  return actions.map((action): Effect => {
    const { origin } = action;
    switch (action.kind) {
      case "raise":
        chart.raised.add(action.event);
        return action;
      case "send": {
        const payload = action.payload && resolve(action.payload, scope);
        return { kind: "post", channel: channelNamed(scope.globals, action.event, origin), payload, origin };
      }
      case "if": {
        const [yes, no] = [action.yes, action.no].map((side) => effectsOf(side, scope, chart));
        return { kind: "if", test: resolve(action.test, scope), yes, no };
      }
      default: {
        const { name } = action.target;
        const target = scope.locals.get(name);
        if (target?.kind === "variable" && target.variable.name === name && !target.variable.purpose) {
          return assign(target.variable, resolve(action.value, scope));
        }
        const hint = didYouMean(name, scope.locals.keys()) || ` Add it to the chart, as in ${name}: 0..3 = 0.`;
        throw new Mistake("unknown-name", `${name} is not a variable of ${chart.name}.${hint}`, action.target.origin);
      }
    }
  });
}

/** The variables that take an event's payload. All the chart's transitions on that event share them. */
function payloadOf(
  { event, arguments: given, origin }: NonNullable<Label["trigger"]>,
  chart: Statechart,
  globals: Globals,
): Variable[] {
  const trigger = chart.triggers.get(event) ?? { payload: [], origin };
  chart.triggers.set(event, trigger);
  if (trigger.payload.length === 0) {
    const type = globals.channels.get(event)?.type;
    const name = lowerFirst((type?.kind === "enum" && type.name) || "value");
    trigger.payload = given.map(({ origin }) => ({ ...newVariable(name, origin), purpose: `what ${event} carries` }));
  }
  if (given.length === 0 || given.length === trigger.payload.length) return trigger.payload;
  const message = `${event} has ${trigger.payload.length} in its brackets elsewhere in ${chart.name}, and ${given.length} here.`;
  throw new Mistake("arguments", message, origin);
}

/** The names that stand where a truth value is wanted, joined only by not, and, or. */
function propositionsIn(guard: Expression): Expression[] {
  const logical = guard.kind === "not" || (guard.kind === "binary" && ["&&", "||"].includes(guard.operator));
  return logical ? guard.operands.flatMap(propositionsIn) : guard.kind === "name" ? [guard] : [];
}

function edgeOf(
  { trigger, guard, actions }: Label,
  ends: Pick<Edge, "origin" | "source" | "target">,
  outer: Scope,
  chart: Statechart,
  diagnostics: Diagnostic[],
): Edge {
  const { globals } = outer;
  const locals = new Map(outer.locals);
  const inGuard = new Map(outer.locals);
  const tests: Expression[] = [];
  const stores: Effect[] = [];
  const payload = trigger ? payloadOf(trigger, chart, globals) : [];
  for (const [i, given] of (trigger?.arguments ?? []).entries()) {
    const value = read(payload[i], given.origin);
    const own = given.kind === "name" ? outer.locals.get(given.name) : undefined;
    if (given.kind !== "name" || (!own && globals.constants.has(given.name))) {
      tests.push(binary("==", value, resolve(given, outer)));
    } else if (given.name !== "_") {
      if (inGuard.get(given.name) !== own)
        throw new Mistake("duplicate", `${given.name} stands twice here.`, given.origin);
      if (!own) payload[i].name = given.name;
      inGuard.set(given.name, value);
      if (own?.kind === "variable") stores.push(assign(own.variable, value));
      else locals.set(given.name, value);
    }
  }
  if (guard) {
    const propositions = propositionsIn(guard);
    const special = (part: Expression): Expression | undefined => {
      const { origin } = part;
      if (part.kind === "in") {
        if (part.path.length > 1 && part.path[0] !== chart.name) {
          throw new Mistake("in-state", "A guard sees only its own chart; tell it the rest by a message.", origin);
        }
        const states = [...chart.states.values()];
        const state = states.find(({ name }) => name === part.path.at(-1));
        if (state) return { ...isActive(state), origin };
        const hint = didYouMean(
          part.path.at(-1)!,
          states.map(({ name }) => name),
        );
        throw new Mistake("unknown-name", `${chart.name} has no state ${part.path.at(-1)}.${hint}`, origin);
      }
      if (part.kind !== "name" || !propositions.includes(part)) return undefined;
      if (inGuard.has(part.name) || globals.constants.has(part.name)) return undefined;
      chart.freeChoices.add(part.name);
      const hint = didYouMean(part.name, inGuard.keys());
      const message = `${part.name} is not a variable, so it is a free choice: true and false are both tried.${hint}`;
      diagnostics.push({ severity: "warning", code: "free-choice", message, origin });
      return part;
    };
    tests.push(resolve(guard, { globals, locals: inGuard, special }));
  }
  const effects = [...stores, ...effectsOf(actions, { globals, locals }, chart)];
  return { ...ends, event: trigger?.event, guard: all(tests, ends.origin), actions: effects };
}
