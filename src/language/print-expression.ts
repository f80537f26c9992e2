import type { Expression, Operator, Variable } from "./expression.ts";
import { isIdentifier } from "./names.ts";
import { PRECEDENCE } from "./parse-expression.ts";
import type { Spelling } from "./tokens.ts";
import { showTuple } from "./value.ts";

const KILTERA_OPERATORS: Partial<Record<Operator, string>> = { "==": "=", "&&": "and", "||": "or" };
const TIGHTEST = 9;

const quote = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** Text that parses back to the expression, in the same spelling. */
export function printExpression(
  whole: Expression,
  spelling: Spelling,
  nameOf: (variable: Variable) => string = (variable) => variable.name,
): string {
  const kiltera = spelling === "kiltera";
  const print = (expression: Expression, context = 0): string => {
    const [first, second, third] = expression.operands;
    const operands = (): string[] => expression.operands.map((operand) => print(operand));
    const at = (level: number, text: string): string => (level < context ? `(${text})` : text);
    switch (expression.kind) {
      case "literal": {
        const { value } = expression;
        return typeof value === "string" ? quote(value) : at(Number(value) < 0 ? 5 : TIGHTEST, String(value));
      }
      case "variable":
        return nameOf(expression.variable);
      case "name":
        return expression.name;
      case "in":
        return `in(${expression.path.map((name) => (isIdentifier(name) ? name : quote(name))).join(".")})`;
      case "not":
        return kiltera ? at(3, `not ${print(first, TIGHTEST)}`) : at(8, `!${print(first, TIGHTEST)}`);
      case "negate":
        return at(5, `-${print(first, TIGHTEST)}`);
      case "binary": {
        const { operator } = expression;
        const level = PRECEDENCE[operator];
        const sign = (kiltera && KILTERA_OPERATORS[operator]) || operator;
        const associative = operator === "&&" || operator === "||";
        return at(level, `${print(first, level)} ${sign} ${print(second, associative ? level : level + 1)}`);
      }
      case "if":
        return kiltera
          ? `(if ${print(first)} then ${print(second)} else ${print(third)})`
          : at(0, `${print(first, 1)} ? ${print(second)} : ${print(third)}`);
      case "tuple":
        return showTuple(operands(), expression.fields);
      case "list":
        return `[${operands().join(", ")}]`;
      case "index":
        return `${print(first, TIGHTEST)}[${print(second)}]`;
      case "field":
        return `${print(first, TIGHTEST)}.${expression.field}`;
      case "with":
        return `{...${print(first)}, ${expression.field}: ${print(second)}}`;
      case "apply":
        return `${expression.builtin}(${operands().join(", ")})`;
    }
  };
  return print(whole);
}
