import { attempt } from "../../language/diagnostic.ts";
import { type Expression, newVariable, type Variable, variablesIn } from "../../language/expression.ts";
import { matches } from "../../language/label.ts";
import { freshName } from "../../language/names.ts";
import { intType, join, NOTHING, someType, type Type, UNKNOWN } from "../../language/type.ts";
import { typeOf } from "../../language/typing.ts";
import { constant, isCompound, type Names, NOWHERE, shapeOf, unreadable } from "./ecmascript.ts";
import { variableName } from "./spelling.ts";

/** Those that match an event: `error.send` is matched by `error` too. */
export const descriptorsFor = (event: string): string[] => [
  "*",
  ...[...event.matchAll(/\.|$/g)].map(({ index }) => event.slice(0, index)),
];

/** Only the processor raises these. */
const PLATFORM_EVENT = /^(?:done\.state|error\.execution)(?:\.|$)/;

/**
 * What is known of a file's variables and events. ECMAScript declares no types, so a file is read again and again,
 * each time with what the readings before it found, until one finds nothing new.
 */
export class Datamodel {
  /** By their names in the file. */
  readonly variables = new Map<string, Variable>();
  /** The payloads of the inputs that the file declares. */
  readonly declared = new Map<string, Type>();
  /** The payloads of other inputs, as far as their uses show them. */
  readonly guessed = new Map<string, Type>();
  /** The descriptors that transitions wait for. */
  readonly awaited = new Set<string>();
  /** The ids of delayed events. */
  readonly sendIds = new Set<string>();
  /** The delayed events that have no id. */
  readonly anonymous = new Set<string>();
  /** The events that the chart waits for, that it does not send itself, and that the file does not declare. */
  inputs: string[] = [];
  /** The payloads of the events that the chart sends itself. */
  readonly #raised = new Map<string, Type>();
  readonly #wanted = new Map<Variable, Type>();
  /** The variables that may hold the same object as another does. */
  readonly #aliased = new Set<Variable>();
  readonly #names = new Set<string>();
  #changes = 0;
  #known = -1;

  /** Ends a reading, and tells whether it found something new. */
  learnt(): boolean {
    const before = this.#known;
    const parts = [this.variables, this.awaited, this.sendIds, this.anonymous, this.#aliased];
    this.#known = parts.reduce((sum, { size }) => sum + size, this.#changes);
    const raised = [...this.#raised.keys()].filter((event) => !PLATFORM_EVENT.test(event));
    const met = new Set([...raised, ...this.declared.keys(), "*"].flatMap(descriptorsFor));
    // A file that declares its inputs would declare `done`, if it were more than a way to hear done events.
    if (this.declared.size > 0) met.add("done");
    this.inputs = [...this.awaited].filter((name) => !met.has(name) && !PLATFORM_EVENT.test(name));
    // `*` also takes events that the file does not name.
    if (this.awaited.has("*") && this.declared.size === 0) this.inputs.push(freshName("other", this.awaited));
    return this.#known !== before;
  }

  declare(name: string): Variable {
    if (!this.variables.has(name)) {
      const ours = freshName(variableName(name), this.#names);
      this.#names.add(ours);
      this.variables.set(name, newVariable(ours, NOWHERE));
    }
    return this.variables.get(name)!;
  }

  /** The type of a variable, or else the one that its uses call for. */
  typeShown(variable: Variable): Type {
    return variable.type.kind === "unknown" ? (this.#wanted.get(variable) ?? UNKNOWN) : variable.type;
  }

  #grown(name: string, known: Type, given: Type): Type {
    const type = join(known, given, true);
    if (!type) throw unreadable(`${name} has values of another type elsewhere.`);
    if (type !== known) this.#changes++;
    return type;
  }

  /** `part` is what goes into the variable, where the rest of it stays. */
  assign(variable: Variable, value: Expression, part = value): void {
    const type = this.#grown(variable.name, variable.type, typeOf(value));
    variable.type = type;
    const nested = someType(type, (inner) => inner !== type && isCompound(inner));
    const sources = variablesIn(part).filter((source) => isCompound(source.type) && (nested || source !== variable));
    if (sources.length === 0 || !isCompound(typeOf(part))) return;
    for (const holder of [variable, ...sources]) this.#aliased.add(holder);
  }

  /** Our records and lists are values, so a change to part of one would not show through another variable. */
  expectUnshared(variable: Variable): void {
    if (this.#aliased.has(variable)) throw unreadable(`${variable.name} may share its object with another variable.`);
  }

  raise(event: string, payload: Expression | undefined): void {
    this.#raised.set(
      event,
      this.#grown(event, this.#raised.get(event) ?? UNKNOWN, payload ? typeOf(payload) : NOTHING),
    );
  }

  /** The names in a place that runs on an event which one of `descriptors` matches. */
  namesOn(descriptors: string[], stateName: Names["stateName"]): Names {
    const heard = (events: Iterable<string>): string[] =>
      [...events].filter((event) => descriptors.some((descriptor) => matches(descriptor, event)));
    const events = (): string[] => heard([...this.#raised.keys(), ...this.declared.keys(), ...this.inputs]);
    const payloadOf = (event: string): Type =>
      this.#raised.get(event) ?? this.declared.get(event) ?? this.guessed.get(event) ?? NOTHING;
    const lookUp = (name: string): Variable => {
      const variable = this.variables.get(name);
      if (variable) return variable;
      if (name !== "_event.name" && name !== "_event.data") throw unreadable(`${name} is not in the data model.`);
      if (events().length === 0) throw unreadable("It is not known which event this runs on.");
      if (name === "_event.name") return newVariable(name, NOWHERE, { kind: "enum", values: new Set(events()) });
      const type = events()
        .map(payloadOf)
        .reduce<Type | undefined>((all, next) => all && join(all, next), UNKNOWN);
      if (!type || type.kind === "nothing") throw unreadable("It is not known what the event carries.");
      return newVariable(name, NOWHERE, type);
    };
    const want = ([root, ...fields]: string[], type: Type): void => {
      const variable = this.variables.get(root);
      if (variable && fields.length === 0 && !this.#wanted.has(variable)) {
        this.#wanted.set(variable, type);
        this.#changes++;
      }
      if (root !== "_event") return;
      // An event that a guard names is waited for as well.
      if (fields[0] === "name" && type.kind === "enum") for (const event of heard(type.values)) this.awaited.add(event);
      if (fields[0] !== "data") return;
      for (const event of heard(this.inputs)) {
        const known = this.guessed.get(event) ?? UNKNOWN;
        const guess = attempt([], () => including(known, fields.slice(1), type));
        if (!guess || guess === known) continue;
        this.guessed.set(event, guess);
        this.#changes++;
      }
    };
    return { lookUp, want, stateName };
  }
}

/** A payload type with, at `path`, some values that are like `used` and some that are not. `known` itself if it has them. */
function including(known: Type, [field, ...rest]: string[], used: Type): Type {
  if (field === undefined) {
    if (isCompound(used)) throw unreadable("Only single values are guessed.");
    return join(known, samplesAround(used)) ?? known;
  }
  if (known.kind !== "unknown" && (known.kind !== "tuple" || !known.fields)) return known;
  const parts = new Map(known.kind === "tuple" ? known.fields!.map((name, i) => [name, known.items[i]]) : []);
  const part = including(parts.get(field) ?? UNKNOWN, rest, used);
  return part === parts.get(field) ? known : { kind: "tuple", ...shapeOf([...parts.set(field, part)]) };
}

function samplesAround(type: Type): Type {
  if (type.kind === "enum") return { kind: "enum", values: new Set([...type.values, "other"]) };
  if (type.kind !== "int") return type;
  const [min, max] = Number.isFinite(type.max - type.min) ? [type.min, type.max] : [1, 1];
  return intType({ min: min > 100 ? min - 1 : Math.min(0, min - 1), max: max + 1 });
}

/** Stands for `undefined`: like it, a single value is falsy. */
export function firstValue(type: Type): Expression {
  const origin = NOWHERE;
  if (type.kind === "tuple")
    return { kind: "tuple", fields: type.fields, operands: type.items.map(firstValue), origin };
  if (type.kind === "list") return { kind: "list", operands: Array(type.min).fill(firstValue(type.item)), origin };
  return constant(type.kind === "bool" ? false : type.kind === "enum" ? "" : 0);
}
