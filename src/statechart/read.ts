import {
  type Channel,
  channelNamed,
  evaluateConstant,
  type Globals,
  parseVariable,
  type Scope,
} from "../language/declarations.ts";
import { attempt, type Diagnostic, Mistake, type Origin } from "../language/diagnostic.ts";
import { type Expression, literal, newVariable, read, type Variable, variablesIn } from "../language/expression.ts";
import { matches } from "../language/label.ts";
import { didYouMean } from "../language/names.ts";
import { Tokens } from "../language/tokens.ts";
import { holds, showType } from "../language/type.ts";
import { typeOf } from "../language/typing.ts";
import { showValue, type Value } from "../language/value.ts";
import type { Chart, Transition } from "../model/project.ts";
import { type Assign, assign } from "../process/tree.ts";
import { addBookkeeping } from "./bookkeeping.ts";
import { connect, connectorsOf } from "./connectors.ts";
import { type Effect, flatten } from "./effect.ts";
import { type Informality, LabelReader, type Reading, untied } from "./labels.ts";
import { type Edge, structureOf } from "./structure.ts";

/** One instance of a chart, with its texts parsed and their names resolved. */
export interface Statechart extends Reading {
  semantics: "scxml" | "statemate";
  /** The user's variables, with their first values. */
  variables: Assign[];
  /** Those of them that survive a crash. */
  durable: Set<Variable>;
  /** Variables that serve history and the like, with their first values. */
  hidden: Assign[];
  parameters: string[];
  edges: Edge[];
  /** Everything that it does anywhere, with what lies inside each `if` listed too. */
  effects: Effect[];
  /** The events that it raises for itself, at once or later. */
  raised: Set<string>;
  /** In milliseconds. */
  delays: number[];
}

/** `values` are those of its first parameters. What does not parse is reported and left out. */
export function readChart(chart: Chart, globals: Globals, diagnostics: Diagnostic[], values: Value[] = []): Statechart {
  const structure = structureOf(chart, connectorsOf(chart, diagnostics));
  const reading: Reading = {
    ...structure,
    name: chart.name,
    triggers: new Map(),
    freeChoices: new Set(),
    flags: new Map(),
    results: new Map(),
  };
  const { scope, ...declared } = readVariables(chart, globals, values, diagnostics);
  const reader = new LabelReader(reading, scope, diagnostics);
  for (const { id, ...state } of chart.states) {
    const node = structure.states.get(id)!;
    for (const field of ["entry", "exit"] as const) {
      const text = state[field];
      if (text)
        node[field] =
          attempt(diagnostics, () => reader.actions(text, { element: id, field }, !!chart.informal, node)) ?? [];
    }
  }
  const kinds = new Map(chart.states.map(({ id, kind }) => [id, kind]));
  const lastFrom = new Map(chart.transitions.map((transition) => [transition.source, transition]));
  const informality = (transition: Transition): Informality => {
    const { source } = transition;
    if (kinds.get(source) === "choice") return lastFrom.get(source) === transition ? "last option" : "option";
    return ["connector", "history"].includes(structure.states.get(source)!.kind) ? "connector" : "state";
  };
  const segments = chart.transitions.flatMap(
    (transition) =>
      attempt(diagnostics, () => reader.segment(transition, chart.informal ? informality(transition) : undefined)) ??
      [],
  );
  const latches =
    attempt(diagnostics, () => connect(chart, structure, chart.informal ? untied(segments, reading) : segments)) ?? [];

  const nodes = [structure.root, ...structure.states.values()];
  const edges = nodes.flatMap(({ transitions }) => transitions);
  const hidden = [...latches, ...addBookkeeping(reading, edges)];
  const effects = flatten([
    ...nodes.flatMap(({ entry, exit, initial }) => [...entry, ...exit, ...initial.actions]),
    ...edges.flatMap(({ actions }) => actions),
  ]);
  const messages = effects.map((effect) => (effect.kind === "delayed" ? effect.what : effect));
  const raised = new Set(messages.flatMap((effect) => (effect.kind === "raise" ? [effect.event] : [])));
  const delays = effects.flatMap((effect) =>
    effect.kind === "arm" || effect.kind === "delayed" ? [effect.delay] : [],
  );
  for (const [event, { origin }] of reading.triggers) {
    if (!event.startsWith("done.state.") || [...raised].some((name) => matches(event, name))) continue;
    const message = `${event} never happens: no state of that name has a final state to end in.${didYouMean(event, raised)}`;
    diagnostics.push({ severity: "warning", code: "never-done", message, origin });
  }
  const ids = effects.flatMap((effect) => (effect.kind === "delayed" && effect.delay > 0 ? [effect.id] : []));
  for (const effect of effects) {
    if (effect.kind !== "cancel" || ids.includes(effect.id)) continue;
    const message = `Nothing that is sent or raised with a delay is called ${effect.id}, so this cancels nothing.${didYouMean(effect.id, ids)}`;
    diagnostics.push({ severity: "warning", code: "cancels-nothing", message, origin: effect.origin });
  }
  return { ...reading, ...declared, semantics: chart.semantics ?? "scxml", hidden, edges, effects, raised, delays };
}

function readVariables(
  chart: Chart,
  outer: Globals,
  values: Value[],
  diagnostics: Diagnostic[],
): Pick<Statechart, "variables" | "durable" | "parameters"> & { scope: Scope } {
  const locals = new Map<string, Expression>();
  // A parameter is a constant that only this instance sees.
  const globals = { ...outer, constants: new Map(outer.constants) };
  const result = {
    scope: { globals, locals },
    variables: [] as Assign[],
    durable: new Set<Variable>(),
    parameters: [] as string[],
  };
  for (const { id, text } of chart.variables) {
    const tokens = new Tokens(text, { element: id, field: "text" }, "script");
    const prefix =
      tokens.peek(1).kind === "name" && (tokens.at("param") || tokens.at("durable")) ? tokens.next().text : "";
    const name = tokens.peek();
    const declared = attempt(diagnostics, () => {
      const { variable, initial } = parseVariable(tokens, result.scope);
      if (prefix === "param") {
        globals.constants.set(
          variable.name,
          parameterValue(variable, initial, values[result.parameters.length], globals),
        );
        return result.parameters.push(variable.name);
      }
      if (prefix === "durable") result.durable.add(variable);
      locals.set(variable.name, read(variable));
      return result.variables.push(assign(variable, initial));
    });
    // The uses of a variable whose line is wrong are not wrong as well.
    if (!declared && name.kind === "name" && !locals.has(name.text))
      locals.set(name.text, read(newVariable(name.text, { element: id })));
  }
  return result;
}

function parameterValue(
  { name, type, declared, origin }: Variable,
  initial: Expression,
  given: Value | undefined,
  globals: Globals,
): Value {
  if (variablesIn(initial).length > 0)
    throw new Mistake("type", "A parameter's value must be a constant.", initial.origin);
  const usual = evaluateConstant(initial, globals);
  const value = given ?? usual;
  const wanted = declared ? type : typeOf(initial);
  const alike =
    typeof value === "object" ? typeof usual === "object" : typeOf(literal(value, origin)).kind === wanted.kind;
  if (alike && (!declared || holds(type, value))) return value;
  throw new Mistake(
    "type",
    `The parameter ${name} is given ${showValue(value)}, which is not ${declared ? `in ${showType(type)}` : `like ${showValue(usual)}`}.`,
    origin,
  );
}

/**
 * The channels that a chart listens on. An event that it raises is its own, unless it is among those `known` to be
 * declared or sent as well. `*` stands for the inputs, and takes no message that is meant for another chart.
 */
export function inputsOf({ triggers, raised }: Statechart, globals: Globals, known: ReadonlySet<string>): Channel[] {
  const named = (descriptor: string, origin: Origin): Channel[] => {
    const outside = [...known]
      .filter((event) => matches(descriptor, event))
      .map((event) => globals.channels.get(event)!);
    if (descriptor === "*") return outside.filter(({ input }) => input);
    const own = descriptor.startsWith("done.state") || [...raised].some((event) => matches(descriptor, event));
    return outside.length > 0 || own ? outside : [channelNamed(globals, descriptor, origin)];
  };
  return [...new Set([...triggers].flatMap(([descriptor, { origin }]) => named(descriptor, origin)))];
}
