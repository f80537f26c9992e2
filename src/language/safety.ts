import { all, any, apply, binary, divides, type Expression, itemAt, literal, not, takesIndex } from "./expression.ts";
import { join, type Range, type Type } from "./type.ts";
import { typeOf } from "./typing.ts";

/** The parts of `min <= value <= max` that the value's type does not already settle. */
function inRange(value: Expression, { min, max }: Range): Expression[] {
  const type = typeOf(value);
  if (type.kind !== "int") return [];
  const bound = (limit: number): Expression => literal(limit, value.origin);
  return [
    ...(type.min < min ? [binary(">=", value, bound(min))] : []),
    ...(type.max > max ? [binary("<=", value, bound(max))] : []),
  ];
}

/** A condition, itself always defined, under which the expression meets no bad index and no zero divisor. */
export function definedness(expression: Expression): Expression {
  const { operands, origin } = expression;
  const [first, second] = operands;
  const defined = operands.map(definedness);
  if (expression.kind === "binary" && (expression.operator === "&&" || expression.operator === "||")) {
    const settled = expression.operator === "&&" ? not(first) : first;
    return all([defined[0], unless(settled, defined[1])], origin);
  }
  if (expression.kind === "if")
    return all([defined[0], unless(not(first), defined[1]), unless(first, defined[2])], origin);
  if (divides(expression)) {
    const divisor = typeOf(second);
    if (divisor.kind === "int" && divisor.min <= 0 && divisor.max >= 0) {
      defined.push(binary("!=", second, literal(0, origin)));
    }
  }
  if (takesIndex(expression)) {
    const [list, index] = [typeOf(first), typeOf(second)];
    defined.push(...inRange(second, { min: 0, max: Infinity }));
    if (list.kind !== "list" || index.kind !== "int" || index.max >= list.min) {
      defined.push(binary("<", second, apply("length", first)));
    }
  }
  return all(defined, origin);
}

/** `need`, unless `excuse` holds. The excuse is known to be defined. */
const unless = (excuse: Expression, need: Expression): Expression =>
  need.kind === "literal" && need.value ? need : binary("||", excuse, need);

/** The items of a tuple or record, as expressions. */
export function itemsOf(value: Expression, type: Extract<Type, { kind: "tuple" }>): Expression[] {
  if (value.kind === "tuple") return value.operands;
  return type.items.map((_, i) => ({
    kind: "field",
    field: type.fields?.[i] ?? String(i),
    operands: [value],
    origin: value.origin,
  }));
}

/** The condition under which a defined value lies in a declared type. */
function fits(value: Expression, type: Type): Expression {
  const { origin } = value;
  const given = typeOf(value);
  if (join(type, given) === type) return literal(true, origin);
  if (type.kind === "int") return all(inRange(value, type), origin);
  if (type.kind === "enum") {
    const allowed = [...type.values].filter((name) => given.kind === "enum" && given.values.has(name));
    const tests = allowed.map((name) => binary("==", value, literal(name, origin)));
    return any(tests, origin);
  }
  if (type.kind === "tuple") {
    const items = itemsOf(value, type).map((item, i) => fits(item, type.items[i]));
    return all(items, origin);
  }
  if (type.kind !== "list" || given.kind !== "list") return literal(true, origin);
  const length = apply("length", value);
  const sized = inRange(length, type);
  if (value.kind === "apply" && (value.builtin === "append" || value.builtin === "replace")) {
    const [list] = value.operands;
    const old = typeOf(list);
    if (old.kind === "list" && join(type.item, old.item) === type.item) {
      return all([...sized, fits(value.operands.at(-1)!, type.item)], origin);
    }
  }
  const items = Array.from(
    { length: join(type.item, given.item) === type.item ? 0 : Math.min(type.max, given.max) },
    (_, i) => {
      const index = literal(i, origin);
      return unless(binary("<=", length, index), fits(itemAt(value, index), type.item));
    },
  );
  return all([...sized, ...items], origin);
}

/** The condition under which `value` can be worked out and put where it is going. */
export const storable = (value: Expression, { type, declared }: { type: Type; declared: boolean }): Expression =>
  declared ? all([definedness(value), fits(value, type)], value.origin) : definedness(value);
