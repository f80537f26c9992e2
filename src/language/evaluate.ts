import { Mistake } from "./diagnostic.ts";
import type { Builtin, Expression, Operator, Variable } from "./expression.ts";
import { printExpression } from "./print-expression.ts";
import { positionOf, sameValue, type Tuple, type Value } from "./value.ts";

export type Store = ReadonlyMap<Variable, Value>;

const ON_NUMBERS: Partial<Record<Operator | Builtin, (a: number, b: number) => Value>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b + 0,
  "/": (a, b) => Math.trunc(a / b) + 0,
  "%": (a, b) => (a % b) + 0,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  abs: (a) => Math.abs(a),
};

/** The value of a well-typed expression. A bad index or a zero divisor throws a `Mistake`. */
export function evaluate(expression: Expression, store: Store): Value {
  const operand = <T extends Value>(position: number): T => evaluate(expression.operands[position], store) as T;
  const fault = (what: string): never => {
    throw new Mistake("fault", `${printExpression(expression, "script")} ${what}`, expression.origin);
  };
  const indexed = (): [Value[], number] => {
    const [list, index] = [operand<Value[]>(0), operand<number>(1)];
    if (index < 0 || index >= list.length) fault(`asks for index ${index} of a list of ${list.length}`);
    return [list, index];
  };
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "variable":
      return store.get(expression.variable)!;
    case "name":
    case "in":
      throw new Error("A name was left unresolved.");
    case "not":
      return !operand(0);
    case "negate":
      return 0 - operand<number>(0);
    case "if":
      return operand(operand(0) ? 1 : 2);
    case "list":
      return expression.operands.map((_, i) => operand(i));
    case "tuple":
      return { items: expression.operands.map((_, i) => operand(i)), fields: expression.fields };
    case "index": {
      const [list, index] = indexed();
      return list[index];
    }
    case "field":
    case "with": {
      const { items, fields } = operand<Tuple>(0);
      const position = positionOf(expression.field, { items, fields });
      return expression.kind === "field" ? items[position] : { items: items.with(position, operand(1)), fields };
    }
    case "binary": {
      const { operator } = expression;
      if (operator === "&&") return operand(0) && operand(1);
      if (operator === "||") return operand(0) || operand(1);
      if (operator === "==" || operator === "!=") return sameValue(operand(0), operand(1)) === (operator === "==");
      const [a, b] = [operand<number>(0), operand<number>(1)];
      if (b === 0 && (operator === "/" || operator === "%")) fault("divides by zero");
      const result = ON_NUMBERS[operator]!(a, b);
      return Number.isSafeInteger(Number(result)) ? result : fault("is too large to hold exactly");
    }
    case "apply": {
      const { builtin } = expression;
      if (builtin === "length") return operand<Value[]>(0).length;
      if (builtin === "append") return [...operand<Value[]>(0), operand(1)];
      if (builtin === "remove" || builtin === "replace") {
        const [list, index] = indexed();
        return builtin === "remove" ? list.toSpliced(index, 1) : list.with(index, operand(2));
      }
      return ON_NUMBERS[builtin]!(operand(0), builtin === "abs" ? 0 : operand(1));
    }
  }
}
