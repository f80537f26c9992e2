import { Mistake } from "./diagnostic.ts";
import { ARITY, type Builtin, type Expression, literal, type Operator } from "./expression.ts";
import { didYouMean } from "./names.ts";
import { type Spelling, startsLine, type Token, type Tokens } from "./tokens.ts";
import { MAX_INT } from "./type.ts";

export const PRECEDENCE: Record<Operator, number> = {
  "||": 1,
  "&&": 2,
  "==": 4,
  "!=": 4,
  "<": 5,
  "<=": 5,
  ">": 5,
  ">=": 5,
  "+": 6,
  "-": 6,
  "*": 7,
  "/": 7,
  "%": 7,
};

/** The word `not` takes in a whole comparison; the sign `!` binds tightly, as in JavaScript. */
const NOT_WORD = 3;
const PREFIX = 8;

const SYNONYMS = new Map<string, Operator>([
  ["and", "&&"],
  ["or", "||"],
  ["===", "=="],
  ["!==", "!="],
]);

/** The words that cannot name a value. */
export const KEYWORDS: Record<Spelling, ReadonlySet<string>> = {
  script: new Set("true false and or not in if else send raise".split(" ")),
  kiltera: new Set(
    `true false and or not in if then else process run done stop sync send to receive from where when choose
     par seq channel wait timeout after`.split(/\s+/),
  ),
};

function operatorAhead(tokens: Tokens): Operator | undefined {
  const { kind, text } = tokens.peek();
  if (kind === "string") return undefined;
  if (text === "=" && tokens.spelling === "kiltera") return "==";
  return Object.hasOwn(PRECEDENCE, text) ? (text as Operator) : SYNONYMS.get(text);
}

export function parseExpression(tokens: Tokens): Expression {
  const first = tokens.peek();
  const conditional = (test: Expression, between: string): Expression => {
    const yes = tokens.nested(() => parseExpression(tokens));
    tokens.expect(between);
    const no = tokens.nested(() => parseExpression(tokens));
    return { kind: "if", operands: [test, yes, no], origin: tokens.originSince(first) };
  };
  if (tokens.spelling === "kiltera" && tokens.take("if")) {
    const test = tokens.nested(() => parseExpression(tokens));
    tokens.expect("then");
    return conditional(test, "else");
  }
  const expression = parseAbove(tokens, 0);
  return tokens.take("?") ? conditional(expression, ":") : expression;
}

/** A sum or anything tighter, as the ends of a range are. */
export const parseSum = (tokens: Tokens): Expression => parseAbove(tokens, PRECEDENCE["<"]);

/** An expression whose operators all bind more tightly than `level`. */
function parseAbove(tokens: Tokens, level: number): Expression {
  const first = tokens.peek();
  const extend = (left: Expression): Expression => {
    const operator = operatorAhead(tokens);
    if (!operator || PRECEDENCE[operator] <= level) return left;
    tokens.next();
    const operands = [left, parseAbove(tokens, PRECEDENCE[operator])];
    return tokens.nested(() => extend({ kind: "binary", operator, operands, origin: tokens.originSince(first) }));
  };
  return tokens.nested(() => extend(parsePrefixed(tokens)));
}

function parsePrefixed(tokens: Tokens): Expression {
  const first = tokens.peek();
  if (!tokens.take("!") && !tokens.take("not") && !tokens.take("-")) return parsePath(tokens);
  const operand = parseAbove(tokens, first.text === "not" ? NOT_WORD : PREFIX);
  const origin = tokens.originSince(first);
  if (first.text !== "-") return { kind: "not", operands: [operand], origin };
  if (operand.kind === "literal" && typeof operand.value === "number") return literal(0 - operand.value, origin);
  return { kind: "negate", operands: [operand], origin };
}

/** An atom with any fields and indices after it, as the target of an assignment is. */
export function parsePath(tokens: Tokens): Expression {
  const first = tokens.peek();
  const extend = (of: Expression): Expression => {
    let longer: Expression;
    if (tokens.take(".")) {
      const field = (tokens.peek().kind === "number" ? tokens.next() : tokens.name("a field's name")).text;
      longer = { kind: "field", field, operands: [of], origin: tokens.originSince(first) };
    } else if (!startsLine(tokens.peek()) && tokens.take("[")) {
      const index = parseExpression(tokens);
      tokens.expect("]");
      longer = { kind: "index", operands: [of, index], origin: tokens.originSince(first) };
    } else return of;
    return tokens.nested(() => extend(longer));
  };
  return extend(parseAtom(tokens));
}

function parseAtom(tokens: Tokens): Expression {
  const first = tokens.peek();
  const items = (close: string): Expression[] => tokens.list(close, () => parseExpression(tokens));
  if (first.kind === "number") return parseNumber(tokens);
  if (first.kind === "string") return literal(tokens.next().text, tokens.originOf(first));
  if (tokens.take("true") || tokens.take("false")) return literal(first.text === "true", tokens.originOf(first));
  if (tokens.take("[")) return { kind: "list", operands: items("]"), origin: tokens.originSince(first) };
  if (tokens.take("{")) return parseRecord(tokens, first);
  if (tokens.take("(")) {
    if (tokens.at(")")) tokens.fail("a value");
    const operands = items(")");
    return operands.length === 1 ? operands[0] : { kind: "tuple", operands, origin: tokens.originSince(first) };
  }
  if (tokens.spelling === "script" && tokens.at("(", 1) && (tokens.take("in") || tokens.take("In"))) {
    tokens.next();
    const path: string[] = [];
    do path.push((tokens.peek().kind === "string" ? tokens.next() : tokens.name("a state's name")).text);
    while (tokens.take("."));
    if (!tokens.take(")")) tokens.fail("“)” (a name with spaces goes in quotation marks)");
    return { kind: "in", path, operands: [], origin: tokens.originSince(first) };
  }
  if (KEYWORDS[tokens.spelling].has(first.text)) tokens.fail("a value");
  const name = tokens.name("a value").text;
  if (startsLine(tokens.peek()) || !tokens.take("(")) {
    return { kind: "name", name, operands: [], origin: tokens.originOf(first) };
  }
  if (!Object.hasOwn(ARITY, name)) {
    const message = `There is no function ${name}.${didYouMean(name, Object.keys(ARITY))}`;
    throw new Mistake("unknown-name", message, tokens.originOf(first));
  }
  const builtin = name as Builtin;
  const operands = items(")");
  const origin = tokens.originSince(first);
  if (operands.length !== ARITY[builtin]) {
    throw new Mistake("arguments", `${name} takes ${ARITY[builtin]} in its brackets, not ${operands.length}.`, origin);
  }
  return { kind: "apply", builtin, operands, origin };
}

function parseNumber(tokens: Tokens): Expression {
  const token = tokens.next();
  const value = Number(token.text);
  if (!Number.isInteger(value) || value > MAX_INT) {
    throw new Mistake("number", `A number must be whole, and at most ${MAX_INT}.`, tokens.originOf(token));
  }
  return literal(value, tokens.originOf(token));
}

/** `name: item` pairs up to a closing brace, sorted by name. */
export function parseFields<T>(tokens: Tokens, item: () => T): { fields: string[]; items: T[] } {
  const pairs = new Map<string, T>();
  if (tokens.at("}")) tokens.fail("a field's name");
  tokens.list("}", () => {
    const name = tokens.name("a field's name");
    if (pairs.has(name.text)) throw new Mistake("duplicate", `${name.text} is given twice.`, tokens.originOf(name));
    tokens.expect(":");
    pairs.set(name.text, item());
  });
  const fields = [...pairs.keys()].sort();
  return { fields, items: fields.map((field) => pairs.get(field)!) };
}

function parseRecord(tokens: Tokens, first: Token): Expression {
  const base = tokens.take("...") ? parseExpression(tokens) : undefined;
  if (base) tokens.expect(",");
  const { fields, items } = parseFields(tokens, () => parseExpression(tokens));
  const origin = tokens.originSince(first);
  if (!base) return { kind: "tuple", fields, operands: items, origin };
  return fields.reduce<Expression>(
    (record, field, i) => ({ kind: "with", field, operands: [record, items[i]], origin }),
    base,
  );
}
