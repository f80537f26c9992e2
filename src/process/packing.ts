import type { Operator, Term } from "../engine/commands.ts";
import { Mistake } from "../language/diagnostic.ts";
import type { Expression, Variable } from "../language/expression.ts";
import { printExpression } from "../language/print-expression.ts";
import { rangeOf } from "../language/range.ts";
import { hull, MAX_INT, type Range, within } from "../language/type.ts";
import { positionOf } from "../language/value.ts";

/** An integer term, and a range that holds its value. */
export interface Word extends Range {
  kind: "word";
  term: Term;
}

/** A value as integer terms. A list has an item for each position that it may reach. `none` is never looked at. */
export type Packed =
  | Word
  | { kind: "none" }
  | { kind: "tuple"; items: Packed[]; fields?: string[] }
  | { kind: "list"; length: Word; items: Packed[] };

export const NONE: Packed = { kind: "none" };

export const word = (term: Term, { min, max }: Range): Word => ({
  kind: "word",
  term: min === max ? min : term,
  min,
  max,
});

export const constant = (value: number): Word => word(value, { min: value, max: value });

export const asWord = (packed: Packed): Word => (packed.kind === "word" ? packed : constant(0));

const truth = (op: Operator, a: Word, b: Word, always: boolean, never: boolean): Word =>
  word({ op, left: a.term, right: b.term }, { min: Number(always), max: Number(!never) });

export const less = (a: Word, b: Word): Word => truth("<", a, b, a.max < b.min, a.min >= b.max);

const same = (a: Word, b: Word): Word =>
  truth("==", a, b, a.min === a.max && within(b, a), a.max < b.min || b.max < a.min);

export const negation = (a: Word): Word => same(a, constant(0));

export const both = (a: Word, b: Word): Word => (a.min ? b : b.min ? a : truth("&&", a, b, false, !a.max || !b.max));

export const either = (a: Word, b: Word): Word =>
  !a.max ? b : !b.max ? a : truth("||", a, b, !!(a.min || b.min), false);

export const arithmetic = (op: "+" | "-" | "*" | "/" | "%", a: Word, b: Word): Word =>
  word({ op, left: a.term, right: b.term }, rangeOf(op, a, b));

/** `yes` or `no`, by `test`. */
export function select<T extends Packed>(test: Word, yes: T, no: T): T {
  const pick = (a: Packed = NONE, b: Packed = NONE): Packed => {
    if (a === b || test.min || b.kind === "none") return a;
    if (!test.max || a.kind === "none") return b;
    if (a.kind === "word")
      return word({ op: "if", test: test.term, yes: a.term, no: asWord(b).term }, hull(a, asWord(b)));
    if (b.kind === "word") return a;
    const items = Array.from({ length: Math.max(a.items.length, b.items.length) }, (_, i) =>
      pick(a.items[i], b.items[i]),
    );
    return a.kind === "list" && b.kind === "list"
      ? { ...a, items, length: asWord(pick(a.length, b.length)) }
      : { ...a, items };
  };
  return pick(yes, no) as T;
}

/** The item at `index`, found by halving so that the term stays shallow. */
export function lookUp(items: Packed[], index: Word, from = 0): Packed {
  if (items.length <= 1) return items[0] ?? NONE;
  const half = items.length >> 1;
  return select(
    less(index, constant(from + half)),
    lookUp(items.slice(0, half), index, from),
    lookUp(items.slice(half), index, from + half),
  );
}

export function equal(a: Packed, b: Packed): Word {
  if (a.kind === "word") return same(a, asWord(b));
  if (a.kind === "none" || b.kind === "none" || b.kind === "word") return constant(1);
  const items = a.items.map((item, i) => equal(item, b.items[i] ?? NONE));
  if (a.kind === "tuple" || b.kind === "tuple") return items.reduce(both, constant(1));
  return items
    .map((item, i) => either(negation(less(constant(i), a.length)), item))
    .reduce(both, same(a.length, b.length));
}

/** What packing needs to know of its surroundings. */
export interface Places {
  placeOf(variable: Variable): Packed;
  codeOf(name: string): number;
}

/** A well-typed expression as terms. They are right wherever the expression is defined. */
export function pack(expression: Expression, places: Places): Packed {
  const operands = expression.operands.map((operand) => pack(operand, places));
  const [first, second, third] = operands;
  const [a, b] = operands.map(asWord);
  const fitting = (result: Word): Word => {
    if (within(result, { min: -MAX_INT, max: MAX_INT })) return result;
    const message = `${printExpression(expression, "script")} may not fit in 32 bits; declare narrower ranges.`;
    throw new Mistake("too-large", message, expression.origin);
  };
  switch (expression.kind) {
    case "literal": {
      const { value } = expression;
      return constant(typeof value === "string" ? places.codeOf(value) : Number(value));
    }
    case "variable":
      return places.placeOf(expression.variable);
    case "name":
    case "in":
      throw new Error("A name was left unresolved.");
    case "not":
      return negation(a);
    case "negate":
      return arithmetic("-", constant(0), a);
    case "if":
      return select(a, second, third);
    case "tuple":
      return { kind: "tuple", items: operands, fields: expression.fields };
    case "list":
      return { kind: "list", items: operands, length: constant(operands.length) };
    case "index":
      return first.kind === "list" ? lookUp(first.items, b) : NONE;
    case "field":
    case "with": {
      if (first.kind !== "tuple") return NONE;
      const position = positionOf(expression.field, first);
      return expression.kind === "field"
        ? first.items[position]
        : { ...first, items: first.items.with(position, second) };
    }
    case "binary":
      switch (expression.operator) {
        case "&&":
          return both(a, b);
        case "||":
          return either(a, b);
        case "==":
          return equal(first, second);
        case "!=":
          return negation(equal(first, second));
        case "<":
          return less(a, b);
        case ">":
          return less(b, a);
        case "<=":
          return negation(less(b, a));
        case ">=":
          return negation(less(a, b));
        default:
          return fitting(arithmetic(expression.operator, a, b));
      }
    case "apply": {
      const { builtin } = expression;
      if (builtin === "abs") return select(less(a, constant(0)), arithmetic("-", constant(0), a), a);
      if (builtin === "min" || builtin === "max") {
        const { term } = builtin === "min" ? select(less(a, b), a, b) : select(less(a, b), b, a);
        return word(term, { min: Math[builtin](a.min, b.min), max: Math[builtin](a.max, b.max) });
      }
      if (first.kind !== "list") return NONE;
      const { items, length } = first;
      if (builtin === "length") return length;
      if (builtin === "replace")
        return { ...first, items: items.map((item, i) => select(same(b, constant(i)), third, item)) };
      if (builtin === "append") {
        const longer = [...items, NONE].map((item, i) => select(same(length, constant(i)), second, item));
        return { kind: "list", items: longer, length: arithmetic("+", length, constant(1)) };
      }
      const shorter = items.slice(1).map((next, i) => select(less(constant(i), b), items[i], next));
      return { kind: "list", items: shorter, length: arithmetic("-", length, constant(1)) };
    }
  }
}
