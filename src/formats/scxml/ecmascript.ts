import { type CallExpression, type AnyNode as Node, parse } from "acorn";
import { Mistake, type Origin } from "../../language/diagnostic.ts";
import {
  apply,
  type Expression,
  literal,
  type Operator,
  partsIn,
  read,
  type Variable,
} from "../../language/expression.ts";
import { isIdentifier } from "../../language/names.ts";
import { PRECEDENCE } from "../../language/parse-expression.ts";
import { BOOL, intType, MAX_INT, type Type } from "../../language/type.ts";
import { typeOf } from "../../language/typing.ts";
import { excerpt, MAX_DEPTH } from "./draft.ts";

/** Imported expressions are only printed, so their parts need no place. */
export const NOWHERE: Origin = { element: "" };

const MAX_PARTS = 2000;
const NUMBER = intType({ min: -Infinity, max: Infinity });

export const unreadable = (reason: string): Mistake => new Mistake("unsupported", reason, NOWHERE);

/** What the names in an expression stand for. A path is a name and the fields after it, as in `_event.data.id`. */
export interface Names {
  /** A variable, `_event.name` or `_event.data`. It throws for any other. */
  lookUp(name: string): Variable;
  /** Hears what type a use calls for, before the path is looked up. */
  want(path: string[], type: Type): void;
  stateName(id: string): string | undefined;
}

/** Nothing is ever run: the tree is only looked at. */
export function parseScript(source: string): Node {
  try {
    // Within brackets, all of the text must be one expression.
    const { body } = parse(`[${source.trimEnd().replace(/;$/, "")}\n]`, { ecmaVersion: "latest" });
    const whole = body.length === 1 && body[0].type === "ExpressionStatement" ? body[0].expression : undefined;
    if (whole?.type === "ArrayExpression" && whole.elements.length === 1 && whole.elements[0]) return whole.elements[0];
  } catch (thrown) {
    if (!(thrown instanceof SyntaxError || thrown instanceof RangeError)) throw thrown;
  }
  throw unreadable("It is not an ECMAScript expression.");
}

/** The text of a node that `parseScript` gave. */
export const sourceOf = (source: string, { start, end }: Node): string => source.slice(start - 1, end - 1);

function keyOf(key: Node, computed: boolean): string | undefined {
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

function pathOf(whole: Node): string[] | undefined {
  const path: (string | undefined)[] = [];
  let node = whole;
  for (; node.type === "MemberExpression"; node = node.object) path.push(keyOf(node.property, node.computed));
  path.push(node.type === "Identifier" ? node.name : undefined);
  return path.every((key) => key !== undefined) ? path.reverse() : undefined;
}

export const operation = (operator: Operator, ...operands: Expression[]): Expression => ({
  kind: "binary",
  operator,
  operands,
  origin: NOWHERE,
});

const negation = (operand: Expression): Expression => ({ kind: "not", operands: [operand], origin: NOWHERE });

export function constant(value: unknown): Expression {
  const whole = typeof value === "number" && Number.isInteger(value) && Math.abs(value) <= MAX_INT;
  if (whole || typeof value === "boolean" || (typeof value === "string" && !/[\p{Cc}\u2028\u2029]/u.test(value))) {
    return literal(value, NOWHERE);
  }
  throw unreadable(`${excerpt(String(value))} is not a whole number of 32 bits, true, false or one line of text.`);
}

/** Fields and what they hold, in our order. Fields called 0, 1 and so on make a tuple. */
export function shapeOf<T>(pairs: [string, T][]): { fields?: string[]; items: T[] } {
  const given = new Map(pairs);
  if (pairs.length > 1 && pairs.every((_, i) => given.has(String(i)))) {
    return { items: pairs.map((_, i) => given.get(String(i))!) };
  }
  const fields = [...given.keys()].sort();
  if (fields.length > 0 && fields.length === pairs.length && fields.every(isIdentifier)) {
    return { fields, items: fields.map((field) => given.get(field)!) };
  }
  throw unreadable("A record needs one field or more, each named once and in one word.");
}

export function record(pairs: [string, Expression][]): Expression {
  const { fields, items } = shapeOf(pairs);
  return { kind: "tuple", fields, operands: items, origin: NOWHERE };
}

export const isCompound = ({ kind }: Type): boolean => kind === "list" || kind === "tuple";

const calleeOf = (node: Node): string | undefined =>
  node.type === "CallExpression" ? pathOf(node.callee)?.join(".") : undefined;

/** Puts ECMAScript in our terms, where it means exactly the same there. Where it does not, a method throws a `Mistake`. */
export class Translator {
  readonly #names: Names;
  #depth = 0;

  constructor(names: Names) {
    this.#names = names;
  }

  value(node: Node, wanted?: Type): Expression {
    if (this.#depth >= MAX_DEPTH) throw unreadable("It is nested too deeply.");
    const path = wanted && wanted.kind !== "unknown" && pathOf(node);
    if (path) this.#names.want(path, wanted);
    this.#depth++;
    try {
      const expression = this.#translate(node);
      if (partsIn(expression).length > MAX_PARTS) throw unreadable("It is too long.");
      typeOf(expression);
      return expression;
    } finally {
      this.#depth--;
    }
  }

  /** Whether a value is truthy. `instead` stands in for a part, between not, and, or, that cannot be read. */
  test(node: Node, instead?: (node: Node, mistake: Mistake) => Expression, depth = 0): Expression {
    const inner = (part: Node): Expression => this.test(part, instead, depth + 1);
    if (depth < MAX_DEPTH && node.type === "UnaryExpression" && node.operator === "!") {
      return negation(inner(node.argument));
    }
    if (depth < MAX_DEPTH && node.type === "LogicalExpression" && node.operator !== "??") {
      return operation(node.operator, inner(node.left), inner(node.right));
    }
    try {
      const value = this.value(node, BOOL);
      const type = typeOf(value);
      if (isCompound(type)) return constant(true);
      if (type.kind !== "int" && type.kind !== "enum") return value;
      return operation("!=", value, constant(type.kind === "int" ? 0 : ""));
    } catch (thrown) {
      if (instead && thrown instanceof Mistake) return instead(node, thrown);
      throw thrown;
    }
  }

  #translate(node: Node): Expression {
    const origin = NOWHERE;
    switch (node.type) {
      case "Literal":
        return constant(node.value);
      case "Identifier":
        return read(this.#names.lookUp(node.name), origin);
      case "ArrayExpression":
        if (node.elements.includes(null)) break;
        return { kind: "list", operands: node.elements.map((item) => this.value(item!)), origin };
      case "ObjectExpression": {
        const [first, ...rest] = node.properties;
        const pair = (property: Node): [string, Expression] => {
          const key = property.type === "Property" ? keyOf(property.key, property.computed) : undefined;
          if (key === undefined || property.type !== "Property") throw unreadable("A field needs a plain name.");
          return [key, this.value(property.value)];
        };
        if (first?.type !== "SpreadElement") return record(node.properties.map(pair));
        return rest
          .map(pair)
          .reduce<Expression>(
            (base, [field, value]) => ({ kind: "with", field, operands: [base, value], origin }),
            this.value(first.argument),
          );
      }
      case "MemberExpression": {
        const key = keyOf(node.property, node.computed);
        if (node.object.type === "Identifier" && node.object.name === "_event") {
          return read(this.#names.lookUp(`_event.${key}`), origin);
        }
        const object = this.value(node.object);
        const { kind } = typeOf(object);
        if (key === "length" && kind !== "tuple") return apply("length", object);
        if (key !== undefined && (kind === "tuple" || !/^\d+$/.test(key))) {
          return { kind: "field", field: key, operands: [object], origin };
        }
        return { kind: "index", operands: [object, this.value(node.property, NUMBER)], origin };
      }
      case "UnaryExpression":
        if (node.operator === "!") return negation(this.test(node.argument));
        if (node.operator !== "-") throw unreadable(`There is no operator ${node.operator} here.`);
        if (node.argument.type === "Literal" && typeof node.argument.value === "number") {
          return constant(0 - node.argument.value);
        }
        return { kind: "negate", operands: [this.value(node.argument, NUMBER)], origin };
      case "ConditionalExpression":
        return {
          kind: "if",
          operands: [this.test(node.test), this.value(node.consequent), this.value(node.alternate)],
          origin,
        };
      case "LogicalExpression":
      case "BinaryExpression":
        return this.#binary(node.operator.replace(/^([=!]=)=$/, "$1"), node.left, node.right);
      case "CallExpression":
        return this.#call(node);
    }
    throw unreadable("It is not plain arithmetic, logic or data.");
  }

  #binary(operator: string, left: Node, right: Node): Expression {
    if (operator === "**") return this.#power(left, right);
    if (operator === "/") throw unreadable("It may give a fraction; write Math.trunc(a / b).");
    if (!Object.hasOwn(PRECEDENCE, operator)) throw unreadable(`There is no operator ${operator} here.`);
    if (!/^[=!<>]/.test(operator)) {
      const wanted = /[&|]/.test(operator) ? BOOL : NUMBER;
      const joinsText = [left, right].some((side) => side.type === "Literal" && typeof side.value === "string");
      if (joinsText && operator === "+") throw unreadable("Strings cannot be joined.");
      return operation(operator as Operator, this.value(left, wanted), this.value(right, wanted));
    }
    const byContent = [left, right].every((side) => calleeOf(side) === "JSON.stringify");
    const sides = [left, right].map((side) => (byContent ? ((side as CallExpression).arguments[0] ?? side) : side));
    // The side whose type is surer goes first, and tells the other's.
    const swapped = sides[1].type === "Literal" || pathOf(sides[0])?.[0] === "_event";
    if (swapped) sides.reverse();
    const sure = this.value(sides[0]);
    const operands = [sure, this.value(sides[1], typeOf(sure))];
    if (!byContent && isCompound(typeOf(sure))) throw unreadable("It compares objects by their identity.");
    return operation(operator as Operator, ...(swapped ? operands.reverse() : operands));
  }

  #power(base: Node, exponent: Node): Expression {
    const count = exponent.type === "Literal" ? exponent.value : undefined;
    if (typeof count !== "number" || !Number.isInteger(count) || count < 1 || count > 30) {
      throw unreadable("An exponent must be a whole number from 1 to 30.");
    }
    return Array<Expression>(count)
      .fill(this.value(base, NUMBER))
      .reduce((product, factor) => operation("*", product, factor));
  }

  #call(node: CallExpression): Expression {
    const { callee, arguments: given } = node;
    const [first, second] = given;
    const name = calleeOf(node);
    const number = (part: Node): Expression => this.value(part, NUMBER);
    const called = `${name}/${given.length}`;
    if (called === "In/1" && first.type === "Literal") {
      const state = this.#names.stateName(String(first.value));
      if (state === undefined) throw unreadable(`There is no state ${excerpt(String(first.value))}.`);
      return { kind: "in", path: [state], operands: [], origin: NOWHERE };
    }
    if (called === "Math.pow/2") return this.#power(first, second);
    if (called === "Math.abs/1") return apply("abs", number(first));
    if (called === "Math.min/2" || called === "Math.max/2") {
      return apply(name === "Math.min" ? "min" : "max", number(first), number(second));
    }
    if (/^Math\.(trunc|floor)\/1$/.test(called) && first.type === "BinaryExpression" && first.operator === "/") {
      const [a, b] = [number(first.left), number(first.right)];
      const modulus = operation("%", operation("+", operation("%", a, b), b), b);
      return operation("/", name === "Math.trunc" ? a : operation("-", a, modulus), b);
    }
    if (callee.type === "MemberExpression") {
      const method = `${keyOf(callee.property, callee.computed)}/${given.length}`;
      const list = (): Expression => this.value(callee.object);
      if (method === "with/2") return apply("replace", list(), number(first), this.value(second));
      if (method === "toSpliced/2" && second.type === "Literal" && second.value === 1) {
        return apply("remove", list(), number(first));
      }
      if (method === "concat/1" && first.type === "ArrayExpression") {
        return this.value(first).operands.reduce((longer, item) => apply("append", longer, item), list());
      }
    }
    throw unreadable(`It calls ${name ? excerpt(name) : "a function"}.`);
  }
}

const NO_NAMES: Names = {
  lookUp(name) {
    throw unreadable(`${name} is not a value.`);
  },
  want() {},
  stateName: () => undefined,
};

/** An expression that names nothing, as JSON is. */
export const constantExpressionOf = (node: Node): Expression => new Translator(NO_NAMES).value(node);
