import type { Origin } from "./diagnostic.ts";
import type { Arithmetic } from "./range.ts";
import { type Type, UNKNOWN } from "./type.ts";
import type { Scalar } from "./value.ts";

/** A place for values. Unless it is `declared`, inference grows its type until it holds whatever flows in. */
export interface Holder {
  name: string;
  origin: Origin;
  type: Type;
  declared: boolean;
}

/** A variable is known by its identity; two may share a name. */
export interface Variable extends Holder {
  /** Made by a translation: what it stands for, as a phrase. */
  purpose?: string;
  /** A list that a step only appends to and takes the head of. A step that finds it empty ends. */
  fifo?: boolean;
}

export const newVariable = (name: string, origin: Origin, type?: Type): Variable => ({
  name,
  origin,
  type: type ?? UNKNOWN,
  declared: type !== undefined,
});

export type Operator = Arithmetic | "==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||";

/** The built-in functions, by their number of arguments. */
export const ARITY = { length: 1, append: 2, remove: 2, replace: 3, min: 2, max: 2, abs: 1 };

export type Builtin = keyof typeof ARITY;

/** Every kind keeps its subexpressions in `operands`, so that one walk serves them all. */
export type Expression = { origin: Origin; operands: Expression[] } & (
  | { kind: "literal"; value: Scalar }
  | { kind: "variable"; variable: Variable }
  /** `name` and `in(Chart.State)` are as parsed; resolution replaces both. */
  | { kind: "name"; name: string }
  | { kind: "in"; path: string[] }
  | { kind: "not" | "negate" | "if" | "list" | "index" }
  | { kind: "binary"; operator: Operator }
  | { kind: "tuple"; fields?: string[] }
  /** `record.field`, and `{...record, field: value}`. */
  | { kind: "field" | "with"; field: string }
  | { kind: "apply"; builtin: Builtin }
);

export const literal = (value: Scalar, origin: Origin): Expression => ({
  kind: "literal",
  value,
  operands: [],
  origin,
});

export const read = (variable: Variable, origin = variable.origin): Expression => ({
  kind: "variable",
  variable,
  operands: [],
  origin,
});

export const apply = (builtin: Builtin, ...operands: Expression[]): Expression => ({
  kind: "apply",
  builtin,
  operands,
  origin: operands[0].origin,
});

export const itemAt = (list: Expression, index: Expression): Expression => ({
  kind: "index",
  operands: [list, index],
  origin: list.origin,
});

/** The value of the first case whose test holds, or `otherwise`. */
export const firstCase = (cases: [test: Expression, value: Expression][], otherwise: Expression): Expression =>
  cases.reduceRight(
    (no, [test, yes]) => fold({ kind: "if", operands: [test, yes, no], origin: yes.origin }),
    otherwise,
  );

/** An item of a tuple, by its position. */
export const itemOf = (tuple: Expression, position: number, origin = tuple.origin): Expression => ({
  kind: "field",
  field: String(position),
  operands: [tuple],
  origin,
});

export const emptyList = (origin: Origin): Expression => ({ kind: "list", operands: [], origin });

export const isLiteral = (expression: Expression, value: Scalar): boolean =>
  expression.kind === "literal" && expression.value === value;

export const binary = (operator: Operator, left: Expression, right: Expression): Expression =>
  fold({ kind: "binary", operator, operands: [left, right], origin: right.origin });

export const not = (operand: Expression): Expression =>
  fold({ kind: "not", operands: [operand], origin: operand.origin });

/** Joined as a balanced tree, so that a long list makes no deep recursion. */
function connect(operator: "&&" | "||", parts: Expression[], origin: Origin): Expression {
  if (parts.length <= 1) return parts[0] ?? literal(operator === "&&", origin);
  const half = Math.ceil(parts.length / 2);
  return binary(
    operator,
    connect(operator, parts.slice(0, half), origin),
    connect(operator, parts.slice(half), origin),
  );
}

export const all = (parts: Expression[], origin: Origin): Expression => connect("&&", parts, origin);

export const any = (parts: Expression[], origin: Origin): Expression => connect("||", parts, origin);

/** Simplifies the top of an expression whose truth is plain. Nothing that could fault is dropped. */
function fold(expression: Expression): Expression {
  const [left, right] = expression.operands;
  const { origin } = expression;
  if (expression.kind === "not" && left.kind === "literal" && typeof left.value === "boolean") {
    return literal(!left.value, origin);
  }
  if (expression.kind === "if" && left.kind === "literal" && typeof left.value === "boolean")
    return expression.operands[left.value ? 1 : 2];
  if (expression.kind !== "binary") return expression;
  const { operator } = expression;
  if (operator === "&&" || operator === "||") {
    const neutral = operator === "&&";
    if (isLiteral(left, neutral)) return right;
    if (isLiteral(left, !neutral) || isLiteral(right, neutral)) return left;
    if (isLiteral(right, !neutral) && !mayFault(left)) return right;
  }
  if (operator === "==" && left.kind === "literal" && right.kind === "literal") {
    if (typeof left.value === typeof right.value) return literal(left.value === right.value, origin);
  }
  return expression;
}

/** Rebuilds an expression from the top down, putting in whatever `replace` gives for a part. */
export function rewrite(expression: Expression, replace: (part: Expression) => Expression | undefined): Expression {
  const replaced = replace(expression);
  if (replaced || expression.operands.length === 0) return replaced ?? expression;
  return fold({ ...expression, operands: expression.operands.map((operand) => rewrite(operand, replace)) });
}

/** The expression and all its parts, outermost and leftmost first. */
export function partsIn(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  for (const operand of expression.operands) partsIn(operand, found);
  return found;
}

export const variablesIn = (expression: Expression): Variable[] =>
  partsIn(expression).flatMap((part) => (part.kind === "variable" ? [part.variable] : []));

/** Whether the second operand is a position in the first, which is a list. */
export const takesIndex = (expression: Expression): boolean =>
  expression.kind === "index" ||
  (expression.kind === "apply" && (expression.builtin === "remove" || expression.builtin === "replace"));

export const divides = (expression: Expression): boolean =>
  expression.kind === "binary" && (expression.operator === "/" || expression.operator === "%");

export const mayFault = (expression: Expression): boolean =>
  partsIn(expression).some((part) => takesIndex(part) || divides(part));
