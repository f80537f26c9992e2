import { Mistake, type Origin } from "./diagnostic.ts";
import type { Builtin, Expression, Operator } from "./expression.ts";
import { didYouMean } from "./names.ts";
import { printExpression } from "./print-expression.ts";
import { rangeOf } from "./range.ts";
import { BOOL, describeType, intType, join, type Type, UNKNOWN } from "./type.ts";
import { positionOf } from "./value.ts";

type Of<Kind> = Extract<Type, { kind: Kind }>;

const WANTED = { bool: "true or false", int: "a number", list: "a list", tuple: "a record" };

const shown = (expression: Expression): string => printExpression(expression, "script");

/** The type of an expression that must be of one kind; undefined while it is unknown. */
export function expectKind<Kind extends keyof typeof WANTED>(expression: Expression, kind: Kind): Of<Kind> | undefined {
  const type = typeOf(expression);
  if (type.kind === kind) return type as Of<Kind>;
  if (type.kind === "unknown") return undefined;
  const message = `${shown(expression)} is ${describeType(type)}, but ${WANTED[kind]} is needed here.`;
  throw new Mistake("type", message, expression.origin);
}

/** Refuses a name that can never be one of a declared enumeration, which is nearly always a slip. */
export function expectOverlap(declared: Type, given: Type, origin: Origin): void {
  if (declared.kind === "tuple" && given.kind === "tuple") {
    for (const [i, item] of declared.items.entries()) expectOverlap(item, given.items[i], origin);
  }
  if (declared.kind === "list" && given.kind === "list") expectOverlap(declared.item, given.item, origin);
  if (declared.kind !== "enum" || given.kind !== "enum" || !declared.name) return;
  if ([...given.values].some((value) => declared.values.has(value))) return;
  const [value] = given.values;
  const hint = didYouMean(value, declared.values);
  throw new Mistake("type", `${given.name ? `A ${given.name}` : value} is not a ${declared.name}.${hint}`, origin);
}

/** One type for `known` and the value of `other`, which must be alike. */
function alike(known: Type, other: Expression): Type {
  const type = typeOf(other);
  const joined = join(known, type);
  if (joined) return joined;
  const message = `${shown(other)} is ${describeType(type)}, but ${describeType(known)} is needed here.`;
  throw new Mistake("type", message, other.origin);
}

/** A type that holds every value that the expression can have, given its variables' types. It throws on misuse. */
export function typeOf(expression: Expression): Type {
  const [first, second, third] = expression.operands;
  switch (expression.kind) {
    case "literal": {
      const { value } = expression;
      if (typeof value === "string") return { kind: "enum", values: new Set([value]) };
      return typeof value === "number" ? intType({ min: value, max: value }) : BOOL;
    }
    case "variable":
      return expression.variable.type;
    case "name":
    case "in":
      return BOOL;
    case "not":
      expectKind(first, "bool");
      return BOOL;
    case "negate": {
      const range = expectKind(first, "int");
      return range ? intType(rangeOf("-", { min: 0, max: 0 }, range)) : UNKNOWN;
    }
    case "binary":
      return typeOfBinary(expression.operator, first, second);
    case "if":
      expectKind(first, "bool");
      return alike(typeOf(second), third);
    case "tuple":
      return { kind: "tuple", items: expression.operands.map(typeOf), fields: expression.fields };
    case "list": {
      const { length } = expression.operands;
      return { kind: "list", item: expression.operands.reduce(alike, UNKNOWN), min: length, max: length };
    }
    case "index":
      expectKind(second, "int");
      return expectKind(first, "list")?.item ?? UNKNOWN;
    case "field":
    case "with": {
      const record = expectKind(first, "tuple");
      if (!record) return UNKNOWN;
      const { field } = expression;
      const position = positionOf(field, record);
      if (position < 0) {
        const message = `${shown(first)} has no field ${field}.${didYouMean(field, record.fields ?? [])}`;
        throw new Mistake("type", message, expression.origin);
      }
      if (expression.kind === "field") return record.items[position];
      return { ...record, items: record.items.with(position, alike(record.items[position], second)) };
    }
    case "apply":
      return typeOfApplication(expression.builtin, expression.operands);
  }
}

function typeOfBinary(operator: Operator, left: Expression, right: Expression): Type {
  if (operator === "==" || operator === "!=") {
    const [a, b] = [typeOf(left), typeOf(right)];
    if (!join(a, b)) alike(a, right);
    expectOverlap(a, b, right.origin);
    expectOverlap(b, a, left.origin);
    return BOOL;
  }
  if (operator === "&&" || operator === "||") {
    for (const operand of [left, right]) expectKind(operand, "bool");
    return BOOL;
  }
  const [a, b] = [expectKind(left, "int"), expectKind(right, "int")];
  if (operator === "<" || operator === "<=" || operator === ">" || operator === ">=") return BOOL;
  return a && b ? intType(rangeOf(operator, a, b)) : UNKNOWN;
}

function typeOfApplication(builtin: Builtin, [first, second, third]: Expression[]): Type {
  if (builtin === "abs") {
    const range = expectKind(first, "int");
    return range ? intType({ min: 0, max: Math.max(-range.min, range.max) }) : UNKNOWN;
  }
  if (builtin === "min" || builtin === "max") {
    const [a, b] = [expectKind(first, "int"), expectKind(second, "int")];
    return a && b ? intType({ min: Math[builtin](a.min, b.min), max: Math[builtin](a.max, b.max) }) : UNKNOWN;
  }
  const list = expectKind(first, "list");
  if (builtin === "remove" || builtin === "replace") expectKind(second, "int");
  if (!list) return UNKNOWN;
  const { item, min, max } = list;
  if (builtin === "length") return intType(list);
  if (builtin === "append") return { kind: "list", item: alike(item, second), min: min + 1, max: max + 1 };
  if (builtin === "remove") return { ...list, min: Math.max(0, min - 1), max: Math.max(0, max - 1) };
  return { ...list, item: alike(item, third) };
}
