import { Mistake, type Origin } from "./diagnostic.ts";
import { apply, type Expression, literal } from "./expression.ts";
import { KEYWORDS, parseExpression, parsePath } from "./parse-expression.ts";
import type { Arithmetic } from "./range.ts";
import type { Tokens } from "./tokens.ts";

/** What a transition, an entry or an exit does, as written. */
export type Action = { origin: Origin } & (
  | { kind: "assign"; target: Expression & { kind: "name" }; value: Expression }
  | { kind: "send"; event: string; payload?: Expression }
  | { kind: "raise"; event: string }
  | { kind: "if"; test: Expression; yes: Action[]; no: Action[] }
);

/** `event(x, y) [guard] / action`, as written. */
export interface Label {
  trigger?: { event: string; arguments: Expression[]; origin: Origin };
  guard?: Expression;
  actions: Action[];
}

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

function parseEvent(tokens: Tokens): NonNullable<Label["trigger"]> {
  const first = tokens.peek();
  if (KEYWORDS.script.has(first.text)) tokens.fail("an event's name (actions go after a “/”)");
  const event = parseEventName(tokens);
  const given = tokens.take("(") ? tokens.list(")", () => parseExpression(tokens)) : [];
  return { event, arguments: given, origin: tokens.originSince(first) };
}

function parseAction(tokens: Tokens): Action {
  const first = tokens.peek();
  if (tokens.take("send") || tokens.take("raise")) {
    const { event, arguments: operands, origin } = parseEvent(tokens);
    if (first.text === "send") {
      return {
        kind: "send",
        event,
        payload: operands.length > 1 ? { kind: "tuple", operands, origin } : operands[0],
        origin,
      };
    }
    if (operands.length === 0) return { kind: "raise", event, origin };
    throw new Mistake("unsupported", "A raised event carries no values; keep them in variables.", origin);
  }
  if (tokens.take("if")) {
    const block = (): Action[] =>
      tokens.nested(() => (tokens.take("{") ? parseActions(tokens, "}") : [parseAction(tokens)]));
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
    const message = `To send ${first.text}, write “send ${first.text}”.`;
    throw new Mistake("syntax", message, tokens.originOf(first));
  }
  if (first.kind !== "name") tokens.fail("an action, such as x = 1 or send ping");
  const path = parsePath(tokens);
  const sign = ["=", ":=", "++", "--", "+=", "-=", "*=", "/=", "%="].find((symbol) => tokens.take(symbol));
  if (!sign) tokens.fail("“=”, “+=” or “++”");
  const given = sign === "++" || sign === "--" ? literal(1, path.origin) : parseExpression(tokens);
  const origin = tokens.originSince(first);
  if (sign === "=" || sign === ":=") return assignment(path, given, origin);
  return assignment(path, { kind: "binary", operator: sign[0] as Arithmetic, operands: [path, given], origin }, origin);
}

/** Actions between semicolons, up to and including `close`, or to the end of the text. */
export function parseActions(tokens: Tokens, close?: string): Action[] {
  const actions: Action[] = [];
  const closed = (): boolean => (close ? tokens.at(close) : tokens.ended);
  while (!closed()) {
    if (tokens.take(";")) continue;
    if (tokens.ended) tokens.fail(`“${close}”`);
    const action = parseAction(tokens);
    actions.push(action);
    if (action.kind !== "if" && !closed() && !tokens.take(",")) tokens.expect(";");
  }
  tokens.next();
  return actions;
}

export function parseLabel(tokens: Tokens): Label {
  const trigger = tokens.ended || tokens.at("[") || tokens.at("/") ? undefined : parseEvent(tokens);
  let guard: Expression | undefined;
  if (tokens.take("[")) {
    guard = tokens.at("]") || tokens.take("else") ? undefined : parseExpression(tokens);
    if (!tokens.take("]")) tokens.fail(tokens.at("=") ? "“==” to compare" : "“]”");
  }
  if (tokens.take("/")) return { trigger, guard, actions: parseActions(tokens) };
  tokens.finish(tokens.peek().kind === "name" && !guard ? "an event's name in one word" : "“[guard]” or “/ action”");
  return { trigger, guard, actions: [] };
}
