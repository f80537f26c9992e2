import { Mistake, type Origin } from "./diagnostic.ts";
import { parseDuration } from "./duration.ts";
import { apply, type Expression, literal } from "./expression.ts";
import { parseExpression, parsePath, parseSum } from "./parse-expression.ts";
import type { Arithmetic } from "./range.ts";
import type { Tokens } from "./tokens.ts";

/** What a transition, an entry or an exit does, as written. */
export type Action = { origin: Origin } & (
  | { kind: "assign"; target: Expression & { kind: "name" }; value: Expression }
  /** `delay` is in milliseconds, and `id` is what `cancel` calls a delayed one. */
  | { kind: "send" | "raise"; event: string; payload?: Expression; delay?: number; id: string }
  | { kind: "cancel"; id: string }
  | { kind: "log"; values: Expression[] }
  | { kind: "return"; value: Expression }
  | { kind: "if"; test: Expression; yes: Action[]; no: Action[] }
);

/** Gives the value of a constant that a delay is written with. */
export type Whole = (written: Expression) => number;

const SIGNS = ["=", ":=", "++", "--", "+=", "-=", "*=", "/=", "%="];

/** An assignment to part of a variable is one of the whole, changed in that part. */
export function assignment(path: Expression, value: Expression, origin: Origin): Action & { kind: "assign" } {
  const [whole, index] = path.operands;
  if (path.kind === "name") return { kind: "assign", target: path, value, origin };
  if (path.kind === "index") return assignment(whole, { ...apply("replace", whole, index, value), origin }, origin);
  if (path.kind !== "field") throw new Mistake("syntax", "Only a variable can be assigned to.", path.origin);
  return assignment(whole, { kind: "with", field: path.field, operands: [whole, value], origin }, origin);
}

/** An event's name: words joined by dots, or any text in quotation marks. */
export function parseEventName(tokens: Tokens): string {
  if (tokens.peek().kind === "string") return tokens.next().text;
  let name = tokens.name("an event's name").text;
  while (tokens.at(".") && ["name", "number", "string"].includes(tokens.peek(1).kind))
    name += tokens.next().text + tokens.next().text;
  return name;
}

export const parseArguments = (tokens: Tokens): Expression[] =>
  tokens.take("(") ? tokens.list(")", () => parseExpression(tokens)) : [];

/** What follows `after`. */
export function parseDelay(tokens: Tokens, whole: Whole): number {
  if (!tokens.take("(")) return parseDuration(tokens, () => whole(parsePath(tokens)));
  const delay = parseDuration(tokens, () => whole(parseSum(tokens)));
  tokens.expect(")");
  return delay;
}

function parseAction(tokens: Tokens, whole: Whole): Action {
  const first = tokens.peek();
  if (tokens.take("send") || tokens.take("raise")) {
    const name = tokens.peek();
    const event = parseEventName(tokens);
    const operands = parseArguments(tokens);
    const origin = tokens.originSince(name);
    const payload: Expression | undefined = operands.length > 1 ? { kind: "tuple", operands, origin } : operands[0];
    const delay = tokens.take("after") ? parseDelay(tokens, whole) : undefined;
    const id = delay !== undefined && tokens.take("as") ? parseEventName(tokens) : event;
    return { kind: first.text as "send" | "raise", event, payload, delay, id, origin };
  }
  // These three words are free to be variables' names too.
  const assigned = [".", "[", ...SIGNS].some((symbol) => tokens.at(symbol, 1));
  if (!assigned && tokens.take("cancel"))
    return { kind: "cancel", id: parseEventName(tokens), origin: tokens.originSince(first) };
  if (tokens.at("(", 1) && tokens.take("log"))
    return { kind: "log", values: parseArguments(tokens), origin: tokens.originSince(first) };
  if ((!assigned || tokens.at("[", 1)) && tokens.take("return"))
    return { kind: "return", value: parseExpression(tokens), origin: tokens.originSince(first) };
  if (tokens.take("if")) {
    const block = (): Action[] =>
      tokens.nested(() => (tokens.take("{") ? parseActions(tokens, whole, "}") : [parseAction(tokens, whole)]));
    tokens.expect("(");
    const test = parseExpression(tokens);
    tokens.expect(")");
    const yes = block();
    if (tokens.at("else", 1)) tokens.take(";");
    return { kind: "if", test, yes, no: tokens.take("else") ? block() : [], origin: tokens.originOf(first) };
  }
  const bare =
    first.kind === "name" && (tokens.peek(1).kind === "end" || [";", "(", "}"].some((at) => tokens.at(at, 1)));
  if (bare) {
    const message = `${first.text} is no action. Write “send ${first.text}” for a message, or log("${first.text}") to only note it.`;
    throw new Mistake("syntax", message, tokens.originOf(first));
  }
  if (first.kind !== "name") tokens.fail("an action, such as x = 1 or send ping");
  const path = parsePath(tokens);
  const sign = SIGNS.find((symbol) => tokens.take(symbol));
  if (!sign) tokens.fail("“=”, “+=” or “++”");
  const given = sign === "++" || sign === "--" ? literal(1, path.origin) : parseExpression(tokens);
  const origin = tokens.originSince(first);
  if (sign === "=" || sign === ":=") return assignment(path, given, origin);
  return assignment(path, { kind: "binary", operator: sign[0] as Arithmetic, operands: [path, given], origin }, origin);
}

/** Actions between semicolons, up to and including `close`, or to the end of the text. */
export function parseActions(tokens: Tokens, whole: Whole, close?: string): Action[] {
  const actions: Action[] = [];
  const closed = (): boolean => (close ? tokens.at(close) : tokens.ended);
  while (!closed()) {
    if (tokens.take(";")) continue;
    if (tokens.ended) tokens.fail(`“${close}”`);
    const action = parseAction(tokens, whole);
    actions.push(action);
    if (action.kind !== "if" && !closed() && !tokens.take(",")) tokens.expect(";");
  }
  tokens.next();
  return actions;
}
