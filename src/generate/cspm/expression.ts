import type { Expression, Operator, Variable } from "../../language/expression.ts";
import { PRECEDENCE } from "../../language/parse-expression.ts";
import { typeOf } from "../../language/typing.ts";
import { positionOf } from "../../language/value.ts";
import { tuple, type Vocabulary } from "./vocabulary.ts";

/** What each variable in scope is called, or its constant value; either needs no brackets. */
export type Bindings = ReadonlyMap<Variable, string>;

/** The context of an operand that must be a single word, or bracketed. */
export const ATOM = 9;

/** The context of an operand of `and`. */
export const CONJUNCT = PRECEDENCE["&&"];

const COMPARISON = 4;
const WORDS: Partial<Record<Operator, string>> = { "&&": "and", "||": "or" };

export function cspmExpression(whole: Expression, bindings: Bindings, vocabulary: Vocabulary, within = 0): string {
  const print = (expression: Expression, context = 0): string => {
    const [first, second, third] = expression.operands;
    const at = (level: number, text: string): string => (level < context ? `(${text})` : text);
    const applied = (name: string): string =>
      `${name}(${expression.operands.map((operand) => print(operand)).join(", ")})`;
    switch (expression.kind) {
      case "literal":
        return vocabulary.value(expression.value);
      case "variable":
        return bindings.get(expression.variable)!;
      case "name":
      case "in":
        throw new Error("A name was left unresolved.");
      case "not":
        return at(3, `not ${print(first, ATOM)}`);
      case "negate":
        return `(0 - ${print(first, ATOM)})`;
      case "if":
        return `(if ${print(first)} then ${print(second)} else ${print(third)})`;
      case "tuple":
        return tuple(expression.operands.map((item, _, items) => print(item, items.length === 1 ? context : 0)));
      case "list":
        return `(<${expression.operands.map((item) => print(item, ATOM)).join(", ")}>)`;
      case "index":
        return applied(vocabulary.helper("nth"));
      case "field":
      case "with": {
        const type = typeOf(first);
        // No value gets here, and this has any type.
        if (type.kind !== "tuple") return "head(<>)";
        const { length } = type.items;
        const position = positionOf(expression.field, type);
        const item = (i: number): string =>
          length === 1 ? print(first, ATOM) : `${vocabulary.projection(i, length)}(${print(first)})`;
        if (expression.kind === "field") return item(position);
        return tuple(type.items.map((_, i) => (i === position ? print(second, ATOM) : item(i))));
      }
      case "binary": {
        const { operator } = expression;
        if ((operator === "/" || operator === "%") && expression.operands.some(mayBeNegative)) {
          return applied(vocabulary.helper(operator === "/" ? "quot" : "rem"));
        }
        const level = PRECEDENCE[operator];
        // CSPm's comparisons are all of one level, and do not chain.
        if (level === COMPARISON || level === COMPARISON + 1) {
          return at(COMPARISON, `${print(first, COMPARISON + 2)} ${operator} ${print(second, COMPARISON + 2)}`);
        }
        const word = WORDS[operator];
        return at(level, `${print(first, level)} ${word ?? operator} ${print(second, word ? level : level + 1)}`);
      }
      case "apply": {
        const { builtin } = expression;
        if (builtin === "append") return `(${print(first, ATOM)} ^ <${print(second, ATOM)}>)`;
        if (builtin === "length") return applied(builtin);
        return applied(vocabulary.helper(builtin === "remove" || builtin === "replace" ? `${builtin}At` : builtin));
      }
    }
  };
  return print(whole, within);
}

function mayBeNegative(expression: Expression): boolean {
  const type = typeOf(expression);
  return type.kind === "int" && type.min < 0;
}
