import { attempt, type Diagnostic, type Id, Mistake, type Origin } from "./diagnostic.ts";
import { evaluate } from "./evaluate.ts";
import { type Expression, type Holder, literal, newVariable, rewrite, type Variable } from "./expression.ts";
import { didYouMean } from "./names.ts";
import { KEYWORDS, parseExpression, parseFields, parseSum } from "./parse-expression.ts";
import { type Token, Tokens } from "./tokens.ts";
import { BOOL, countOf, intType, MAX_INT, NOTHING, type Range, someType, type Type } from "./type.ts";
import { expectKind, typeOf } from "./typing.ts";
import { isTuple, type Value } from "./value.ts";

export interface Channel extends Holder {
  /** The length of its queue; 0 for a rendezvous. */
  capacity: number;
  /** The environment may send it, with any payload of its type. */
  input: boolean;
}

/** The names that every model of a project sees. */
export interface Globals {
  types: Map<string, Type>;
  /** Constants, and the values of enumerations. */
  constants: Map<string, Value>;
  /** Those declared, and those that `channelNamed` has met since. */
  channels: Map<string, Channel>;
}

const MAX_LENGTH = 1000;
export const MAX_INPUT_VALUES = 65_536;

export const newChannel = (name: string, origin: Origin): Channel => ({
  ...newVariable(name, origin),
  capacity: 0,
  input: false,
});

export function channelNamed({ channels }: Globals, name: string, origin: Origin): Channel {
  if (!channels.has(name)) channels.set(name, newChannel(name, origin));
  return channels.get(name)!;
}

function constantExpression(value: Value, origin: Origin): Expression {
  if (typeof value !== "object") return literal(value, origin);
  const operands = (isTuple(value) ? value.items : value).map((item) => constantExpression(item, origin));
  return isTuple(value)
    ? { kind: "tuple", fields: value.fields, operands, origin }
    : { kind: "list", operands, origin };
}

/** What names mean in one place. A local name hides a global one. */
export interface Scope {
  globals: Globals;
  locals: ReadonlyMap<string, Expression>;
  /** Has the first say on each part, for what only this place knows, such as `in(State)`. */
  special?(part: Expression): Expression | undefined;
}

export function resolve(expression: Expression, scope: Scope): Expression {
  const { globals, locals } = scope;
  return rewrite(expression, (part) => {
    const { origin } = part;
    const special = scope.special?.(part);
    if (special) return special;
    if (part.kind === "in") throw new Mistake("in-state", "in(…) can stand only in a guard or a check.", origin);
    if (part.kind !== "name") return undefined;
    const local = locals.get(part.name);
    if (local) return { ...local, origin };
    const constant = globals.constants.get(part.name);
    if (constant !== undefined) return constantExpression(constant, origin);
    const hint = didYouMean(part.name, [...locals.keys(), ...globals.constants.keys()]);
    const advice = hint || ` Declare it, or write "${part.name}" in quotation marks for a plain name.`;
    throw new Mistake("unknown-name", `${part.name} is not a variable or a constant.${advice}`, origin);
  });
}

export function evaluateConstant(written: Expression, globals: Globals): Value {
  const expression = resolve(written, { globals, locals: new Map() });
  if (someType(typeOf(expression), (part) => part.kind === "int" && !Number.isFinite(part.max - part.min))) {
    throw new Mistake("number", `A number must be at most ${MAX_INT}.`, expression.origin);
  }
  return evaluate(expression, new Map());
}

function parseWhole(tokens: Tokens, globals: Globals): number {
  const expression = resolve(parseSum(tokens), { globals, locals: new Map() });
  expectKind(expression, "int");
  return evaluateConstant(expression, globals) as number;
}

/** `3..5`, or with `single` also `4`. */
function parseRange(tokens: Tokens, globals: Globals, single: boolean): Range {
  const first = tokens.peek();
  const min = parseWhole(tokens, globals);
  if (single && !tokens.at("..")) return { min, max: min };
  tokens.expect("..");
  const max = parseWhole(tokens, globals);
  if (max < min) throw new Mistake("empty-range", `${min}..${max} holds no number.`, tokens.originSince(first));
  return { min, max };
}

function parseLength(tokens: Tokens, globals: Globals): Range {
  const first = tokens.peek();
  const range = parseRange(tokens, globals, true);
  if (range.min >= 0 && range.max <= MAX_LENGTH) return range;
  throw new Mistake("length", `A length must be from 0 to ${MAX_LENGTH}.`, tokens.originSince(first));
}

function parseType(tokens: Tokens, globals: Globals): Type {
  const inner = (): Type => tokens.nested(() => parseType(tokens, globals));
  const first = tokens.peek();
  let type: Type;
  if (tokens.take("{")) type = { kind: "tuple", ...parseFields(tokens, inner) };
  else if (!tokens.at(")", 1) && tokens.take("(")) {
    const items = tokens.list(")", inner);
    type = items.length === 1 ? items[0] : { kind: "tuple", items };
  } else if (first.kind === "name" && !globals.constants.has(first.text)) {
    const named = globals.types.get(tokens.next().text);
    if (!named) {
      const hint =
        didYouMean(first.text, globals.types.keys()) || " A type is bool, a range such as 0..3, or declared.";
      throw new Mistake("unknown-name", `There is no type ${first.text}.${hint}`, tokens.originOf(first));
    }
    type = named;
  } else type = intType(parseRange(tokens, globals, false));
  // As in C, the first length is that of the outer list.
  const lengths = (): Type => {
    if (!tokens.take("[")) return type;
    const length = parseLength(tokens, globals);
    tokens.expect("]");
    return { kind: "list", ...length, item: tokens.nested(lengths) };
  };
  return lengths();
}

function parseNewName(tokens: Tokens, what: string, taken: { has(name: string): boolean }): Token {
  const name = tokens.name(what);
  const reason = KEYWORDS.script.has(name.text) ? "is a reserved word" : taken.has(name.text) && "is declared twice";
  if (reason) throw new Mistake("duplicate", `${name.text} ${reason}.`, tokens.originOf(name));
  return name;
}

/** `count: 0..3 = 0`. */
export function parseVariable(tokens: Tokens, { globals, locals }: Scope): { variable: Variable; initial: Expression } {
  const name = parseNewName(tokens, "a variable's name", locals);
  const type = tokens.take(":") ? parseType(tokens, globals) : undefined;
  if (!tokens.take("=") && !tokens.take(":=")) tokens.fail("“=” and a first value, as in count: 0..3 = 0");
  const initial = resolve(parseExpression(tokens), { globals, locals });
  tokens.finish("the end of the line");
  return { variable: newVariable(name.text, tokens.originOf(name), type), initial };
}

function declareType(tokens: Tokens, globals: Globals): void {
  const name = parseNewName(tokens, "the type's name", globals.types).text;
  tokens.expect("=");
  const alone =
    tokens.peek(1).kind === "end" && tokens.peek().kind === "name" && !globals.types.has(tokens.peek().text);
  if (!alone && !tokens.at("|", 1)) return void globals.types.set(name, parseType(tokens, globals));
  const values = new Set<string>();
  // Two enumerations may share a value.
  const taken = { has: (text: string) => values.has(text) || (globals.constants.get(text) ?? text) !== text };
  do {
    const { text } = tokens.peek().kind === "string" ? tokens.next() : parseNewName(tokens, "a value's name", taken);
    values.add(text);
    if (!globals.constants.has(text)) globals.constants.set(text, text);
  } while (tokens.take("|"));
  globals.types.set(name, { kind: "enum", values, name });
}

/** `channel` gives a payload and a queue, `input` lets the environment send; one name may have both lines. */
function declareChannel(tokens: Tokens, globals: Globals, input: boolean, seen: Set<string>): void {
  const names: Token[] = [];
  do {
    names.push(parseNewName(tokens, "a message's name", input ? new Set() : seen));
    if (!input) seen.add(names.at(-1)!.text);
  } while (tokens.take(","));
  const type = tokens.take(":") ? parseType(tokens, globals) : undefined;
  const capacity = tokens.take("queue") ? parseLength(tokens, globals).max : 0;
  for (const name of names) {
    const channel = channelNamed(globals, name.text, tokens.originOf(name));
    if (type && channel.declared) {
      throw new Mistake("duplicate", `The payload of ${name.text} is declared twice.`, tokens.originOf(name));
    }
    if (type) Object.assign(channel, { type, declared: true });
    channel.capacity ||= capacity;
    channel.input ||= input;
  }
}

/** Reads a project's declarations, in order. One that is wrong is reported and left out. */
export function declare(lines: { id: Id; text: string }[], diagnostics: Diagnostic[]): Globals {
  const types = new Map([
    ["bool", BOOL],
    ["int", intType({ min: -Infinity, max: Infinity })],
  ]);
  const globals: Globals = { types, constants: new Map(), channels: new Map() };
  const seen = new Set<string>();
  for (const { id, text } of lines) {
    const tokens = new Tokens(text, { element: id, field: "text" }, "script");
    attempt(diagnostics, () => {
      if (tokens.take("type")) declareType(tokens, globals);
      else if (tokens.take("channel")) declareChannel(tokens, globals, false, seen);
      else if (tokens.take("input")) declareChannel(tokens, globals, true, seen);
      else if (tokens.take("const")) {
        const name = parseNewName(tokens, "the constant's name", globals.constants).text;
        tokens.expect("=");
        globals.constants.set(name, evaluateConstant(parseExpression(tokens), globals));
      } else tokens.fail("“type”, “const”, “channel” or “input”");
      tokens.finish("the end of the line");
    });
  }
  for (const channel of globals.channels.values()) {
    if (!channel.input) continue;
    if (!channel.declared) Object.assign(channel, { type: NOTHING, declared: true });
    if (countOf(channel.type) <= MAX_INPUT_VALUES) continue;
    const message = `The environment tries every payload of ${channel.name}, so it may have ${MAX_INPUT_VALUES} at most.`;
    diagnostics.push({ severity: "error", code: "too-large", message, origin: channel.origin });
  }
  return globals;
}
