import { type Channel, declare } from "../../language/declarations.ts";
import { attempt, type Diagnostic, type Id, isError, type Origin } from "../../language/diagnostic.ts";
import { all, type Expression, isLiteral, rewrite, type Variable } from "../../language/expression.ts";
import { freshName, toIdentifier } from "../../language/names.ts";
import { typeOf } from "../../language/typing.ts";
import { showTuple } from "../../language/value.ts";
import type { Chart, Project, State } from "../../model/project.ts";
import { type Effect, expandEffects } from "../../statechart/effect.ts";
import { EVENT_DATA, EVENT_NAME } from "../../statechart/labels.ts";
import { domainOf } from "../../statechart/microstep.ts";
import { inputsOf, readChart, type Statechart } from "../../statechart/read.ts";
import { ancestry, contains, type Edge, isActive, type StateNode } from "../../statechart/structure.ts";
import { designOf } from "../../system/design.ts";
import { isCompound } from "./ecmascript.ts";
import { print } from "./spelling.ts";

/** The words that cannot name a variable in ECMAScript, or that name something else in SCXML. */
const RESERVED =
  `arguments await break case catch class const continue debugger default delete do enum eval export extends finally for
   function implements import instanceof interface let new null package private protected public return static super
   switch this throw try typeof undefined var void while with yield In Infinity JSON Math NaN
   _event _ioprocessors _name _sessionid _x`.split(/\s+/);

const stringLiteral = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

/** A join that leads back into its first source's region also names another region, so as to leave that too. */
export function targetsOf(edge: Edge): StateNode[] {
  const { source, sources, targets } = edge;
  const domain = domainOf(edge);
  if (domainOf({ ...edge, sources: [source] }) === domain) return targets;
  const regions = sources.flatMap((other) => ancestry(other).findLast((outer) => !contains(outer, source)) ?? []);
  return [...targets, regions.sort((a, b) => ancestry(a).length - ancestry(b).length)[0]];
}

/** A chart as both exports see it: whole transitions, resolved names, and expressions in ECMAScript. */
export class Outgoing {
  readonly statechart: Statechart;
  readonly diagnostics: Diagnostic[] = [];
  /** The channels that it listens on, with their inferred types. */
  readonly inputs: Channel[];
  readonly #chart: Chart;
  readonly #states: Map<Id, State>;
  readonly #ids = new Map<StateNode, string>();
  readonly #words = new Map<Variable | string, string>();
  readonly #takenWords = new Set(RESERVED);
  /** The states, by the text of the test that `in` became. */
  readonly #tests = new Map<string, StateNode>();
  readonly #regions = new Map<Variable, number>();
  readonly #own: Set<Variable>;
  readonly #warned = new Set<string>();

  /** `idOf` gives the nearest name to a state's own that the format allows. */
  constructor(project: Project, chart: Chart, idOf: (name: string) => string) {
    const problems: Diagnostic[] = [];
    const statechart = readChart(chart, declare(project.declarations, []), problems);
    this.statechart = statechart;
    this.#chart = chart;
    this.#states = new Map(chart.states.map((state) => [state.id, state]));
    const { globals } = designOf({ ...project, systems: [], checks: [] });
    this.inputs = inputsOf(statechart, globals, new Set(globals.channels.keys()));

    const nodes = [...statechart.states.values()];
    const taken = new Set(nodes.flatMap(({ name }) => (idOf(name) === name ? [name] : [])));
    for (const node of nodes) {
      const id = idOf(node.name) === node.name ? node.name : freshName(idOf(node.name), taken);
      taken.add(id);
      this.#ids.set(node, id);
      if (!this.#regions.has(node.region.variable)) this.#regions.set(node.region.variable, this.#regions.size);
    }
    for (const node of nodes.toReversed()) this.#tests.set(this.#testKey(isActive(node)), node);
    this.#own = new Set(statechart.variables.map(({ variable }) => variable));
    for (const { variable, value } of statechart.variables) {
      this.word(variable);
      if (!variable.declared) variable.type = attempt([], () => typeOf(value)) ?? variable.type;
    }

    for (const { message, origin } of problems.filter(isError)) this.warn(`This is left out. ${message}`, origin);
    if (chart.semantics) this.warn(`${chart.name} is written with SCXML's steps and priorities, not Statemate's.`);
    if (statechart.parameters.length > 0)
      this.warn(`The parameters of ${chart.name} are written as their first values.`);
  }

  warn(message: string, origin: Origin = { element: this.#chart.id }): void {
    if (!this.#warned.has(message))
      this.diagnostics.push({ severity: "warning", code: "unsupported", message, origin });
    this.#warned.add(message);
  }

  id(node: StateNode): string {
    return this.#ids.get(node)!;
  }

  stateOf({ origin }: StateNode): State | undefined {
    return this.#states.get(origin.element);
  }

  /** The children and history states of each state, in document order. */
  contents(): Map<StateNode, StateNode[]> {
    const { root, states } = this.statechart;
    const contents = new Map([root, ...states.values()].map((node): [StateNode, StateNode[]] => [node, []]));
    for (const node of states.values()) if (node.kind !== "connector") contents.get(node.parent!)!.push(node);
    return contents;
  }

  /** The state whose done event this is. */
  doneState(event: string): StateNode | undefined {
    return event.startsWith("done.state.") ? this.#named(event.slice("done.state.".length)) : undefined;
  }

  /** The effects that the user wrote, and those that start timers. */
  written(effects: Effect[]): Effect[] {
    return expandEffects(effects, (effect) => {
      if (effect.kind === "mark") return effect.what === "log" ? [effect] : [];
      if (effect.kind === "assign") return this.#own.has(effect.variable) ? [effect] : [];
      return effect.kind === "raise" && !effect.origin.field ? [] : [effect];
    });
  }

  /** The name in ECMAScript of a variable or a free choice. */
  word(thing: Variable | string): string {
    if (!this.#words.has(thing)) {
      this.#words.set(thing, freshName(toIdentifier(typeof thing === "string" ? thing : thing.name), this.#takenWords));
      this.#takenWords.add(this.#words.get(thing)!);
    }
    return this.#words.get(thing)!;
  }

  /** Two regions' variables may have one name. */
  #testKey(test: Expression): string {
    return print(
      rewrite(test, (part) =>
        part.kind === "variable" ? verbatim(`#${this.#regions.get(part.variable)}`, part) : undefined,
      ),
    );
  }

  /** What must hold for a transition to be enabled, once its source is active. The `others` must hold too. */
  condition({ guard, source, sources, origin }: Edge, others: string[] = []): string | undefined {
    const joined = sources.filter((other) => other !== source).map((other) => this.isIn(other));
    const tests = [...others, ...joined].map((text) => verbatim(text, guard));
    const whole = all([...tests, rewrite(guard, (part) => this.#respelt(part))], origin);
    return isLiteral(whole, true) ? undefined : print(whole);
  }

  isIn(node: StateNode): string {
    return `In(${stringLiteral(this.id(node))})`;
  }

  script(whole: Expression): string {
    return print(rewrite(whole, (part) => this.#respelt(part)));
  }

  /** What ECMAScript spells otherwise than we do. */
  #respelt(part: Expression): Expression | undefined {
    const { operands } = part;
    const inner = (i: number): string => this.script(operands[i]);
    const tight = (i: number): string =>
      /^(?:binary|if|not|negate)$/.test(operands[i].kind) ? `(${inner(i)})` : inner(i);
    const as = (text: string): Expression => verbatim(text, part);
    switch (part.kind) {
      case "literal":
        return typeof part.value === "string" ? as(stringLiteral(part.value)) : undefined;
      case "name":
        this.warn(
          `${part.name} is a free choice. It is written as ${this.word(part.name)}, which you must define.`,
          part.origin,
        );
        return as(this.word(part.name));
      case "variable": {
        const { variable } = part;
        if (variable === EVENT_NAME || variable === EVENT_DATA) return as(variable.name);
        const asked = [...this.statechart.flags].find(([, flag]) => flag === variable)?.[0];
        return as(asked ? this.isIn(asked) : this.word(variable));
      }
      case "tuple": {
        const fields = part.fields ?? operands.map((_, i) => String(i));
        return as(
          `(${showTuple(
            operands.map((_, i) => inner(i)),
            fields,
          )})`,
        );
      }
      case "field":
        return /^\d/.test(part.field) ? as(`${tight(0)}[${part.field}]`) : undefined;
      case "with":
        return as(`({...${inner(0)}, ${part.field}: ${inner(1)}})`);
      case "apply": {
        const { builtin } = part;
        if (builtin === "length") return as(`${tight(0)}.length`);
        if (builtin === "append") return as(`${tight(0)}.concat([${inner(1)}])`);
        if (builtin === "remove") return as(`${tight(0)}.toSpliced(${inner(1)}, 1)`);
        if (builtin === "replace") return as(`${tight(0)}.with(${inner(1)}, ${inner(2)})`);
        return as(`Math.${builtin}(${operands.map((_, i) => inner(i)).join(", ")})`);
      }
      case "binary": {
        const { operator } = part;
        if (operator === "/") return as(`Math.trunc(${tight(0)} / ${tight(1)})`);
        const state = this.#tests.get(this.#testKey(part));
        if (state) return as(this.isIn(state));
        if (operator !== "==" && operator !== "!=") return undefined;
        const [left, right] = operands;
        if (left.kind === "variable" && this.#regions.has(left.variable) && right.kind === "literal") {
          return as(this.isIn(this.#named(right.value)!));
        }
        const deep = operands.some((side) => attempt([], () => isCompound(typeOf(side))));
        return deep ? as(`(JSON.stringify(${inner(0)}) ${operator} JSON.stringify(${inner(1)}))`) : undefined;
      }
      default:
        return undefined;
    }
  }

  #named(name: unknown): StateNode | undefined {
    return [...this.statechart.states.values()].find((node) => node.name === name);
  }
}

/** Prints as `text`, which must bind as tightly as a name does. */
const verbatim = (text: string, { origin }: Expression): Expression => ({
  kind: "name",
  name: text,
  operands: [],
  origin,
});
