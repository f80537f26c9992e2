import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { translate } from "../../src/checks/translate.ts";
import { attempt } from "../../src/language/diagnostic.ts";
import { evaluate } from "../../src/language/evaluate.ts";
import { parseLabel } from "../../src/language/label.ts";
import { parseExpression } from "../../src/language/parse-expression.ts";
import { printExpression } from "../../src/language/print-expression.ts";
import { definedness } from "../../src/language/safety.ts";
import { Tokens } from "../../src/language/tokens.ts";
import { holds } from "../../src/language/type.ts";
import { typeOf } from "../../src/language/typing.ts";
import { showValue } from "../../src/language/value.ts";
import { answer, projectOf, resultsOf, textProject } from "../system/harness.ts";

const SOURCE = { element: "here" };

function parse(text, spelling = "script") {
  const tokens = new Tokens(text, SOURCE, spelling);
  const expression = parseExpression(tokens);
  tokens.finish("the end");
  return expression;
}

const value = (text, spelling) => showValue(evaluate(parse(text, spelling), new Map()));

/** Well-typed expressions over the given integer leaves. */
const expressions = (leaves) =>
  fc.letrec((tie) => {
    const shape = (format, ...kinds) =>
      fc
        .tuple(...kinds.map((kind) => (Array.isArray(kind) ? fc.constantFrom(...kind) : tie(kind))))
        .map((parts) => format(...parts));
    const nested = { maxDepth: 4, depthIdentifier: "expression" };
    return {
      int: fc.oneof(
        nested,
        fc.constantFrom(...leaves),
        shape((a, op, b) => `(${a} ${op} ${b})`, "int", ["+", "-", "*", "/", "%"], "int"),
        shape((a, op, b) => `${a} ${op} ${b}`, "int", ["+", "-", "*", "/", "%"], "int"),
        shape((f, a, b) => `${f}(${a}, ${b})`, ["min", "max"], "int", "int"),
        shape((a) => `abs(-(${a}))`, "int"),
        shape((t, a, b) => `(${t} ? ${a} : ${b})`, "bool", "int", "int"),
        shape((l, i) => `${l}[${i}]`, "list", "int"),
        shape((l) => `length(${l})`, "list"),
        shape((a, b, c, field) => `{...{u: ${a}, w: ${b}}, u: ${c}}.${field}`, leaves, "int", "int", ["u", "w"]),
      ),
      bool: fc.oneof(
        nested,
        fc.constantFrom("true", "false"),
        shape((a, op, b) => `${a} ${op} ${b}`, "int", ["<", "<=", ">", ">=", "==", "!="], "int"),
        shape((a, op, b) => `${a} ${op} ${b}`, "bool", ["&&", "||"], "bool"),
        shape((a) => `!(${a})`, "bool"),
        shape((a, b) => `${a} == ${b}`, "list", "list"),
      ),
      list: fc.oneof(
        nested,
        shape((a, b) => `[${a}, ${b}]`, leaves, leaves),
        shape((l, a) => `append(${l}, ${a})`, "list", leaves),
        shape((l, i) => `remove(${l}, ${i})`, "list", "int"),
        shape((l, i, a) => `replace(${l}, ${i}, ${a})`, "list", "int", leaves),
        shape((t, a, b) => `(${t} ? ${a} : ${b})`, "bool", "list", "list"),
      ),
    };
  });

const closed = expressions(["0", "1", "2", "7", "-3"]);
const anyClosed = fc.oneof(closed.int, closed.bool, closed.list);
const outcome = (expression) => attempt([], () => evaluate(expression, new Map()));

describe("values", () => {
  test.each([
    ["1 + 2 * 3 - 4", "3"],
    ["-7 / 2", "-3"],
    ["-7 % 2", "-1"],
    ["1 < 2 == true", "true"],
    ["false && 1 / 0 == 0", "false"],
    ["not 1 == 2 and true", "true"],
    ["true ? 'a' : false ? 'b' : 'c'", "a"],
    ["{b: 1, a: (2, 3)}", "{a: (2, 3), b: 1}"],
    ["replace(append([1], 2), 0, 5)", "[5, 2]"],
  ])("%s is %s", (text, expected) => expect(value(text)).toBe(expected));

  test("kiltera compares with = and has if", () =>
    expect(value("if 1 = 2 or not false then 1 else 0", "kiltera")).toBe("1"));
});

describe("on random expressions", () => {
  test("printing, in either spelling, keeps the tree", () => {
    const shape = (expression) => JSON.stringify(expression, (key, part) => (key === "origin" ? undefined : part));
    const property = fc.property(anyClosed, fc.constantFrom("script", "kiltera"), (text, spelling) => {
      const once = parse(printExpression(parse(text), spelling), spelling);
      expect(outcome(once)).toEqual(outcome(parse(text)));
      expect(shape(parse(printExpression(once, spelling), spelling))).toBe(shape(once));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("the type holds the value, and definedness says whether there is one", () => {
    const property = fc.property(anyClosed, (text) => {
      const expression = parse(text);
      const result = outcome(expression);
      expect(outcome(definedness(expression))).toBe(result !== undefined);
      if (result !== undefined) expect(holds(typeOf(expression), result)).toBe(true);
    });
    fc.assert(property, { seed: 2, numRuns: 1000 });
  });

  test("the engine's code and the CSPm compute what the evaluator does, faults included", () => {
    const open = expressions(["x", "y", "1", "2"]);
    const small = fc.integer({ min: -3, max: 3 });
    const property = fc.property(fc.oneof(open.int, open.list), small, small, (text, x, y) => {
      const expected = outcome(parse(text.replace(/\bx\b/g, `(${x})`).replace(/\by\b/g, `(${y})`)));
      const chart = `chart C {\n var x: -3..3 = ${x}\n var y: -3..3 = ${y}\n var z = ${text}\n state S\n}`;
      const analysis = analyse(
        projectOf(`${chart}\ncheck: always ${expected === undefined ? "true" : `z == ${showValue(expected)}`}`),
      );
      const preview = analyse(textProject("cspm", translate(analysis).previews.cspm.text));
      const verdict = expected === undefined ? "fail" : "pass";
      expect([...resultsOf(analysis), ...resultsOf(preview)].map((result) => result.verdict)).toEqual([
        verdict,
        verdict,
      ]);
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });
});

describe("labels", () => {
  test("any text either parses or is refused with a place", () => {
    const pieces = fc.constantFrom(
      ..."go ( ) [ ] / ; x = == + 1 send raise if else { } , in . \" ' é 💥 ! ? :".split(" "),
      " ",
    );
    const property = fc.property(fc.array(pieces, { maxLength: 14 }), (parts) => {
      const text = parts.join(" ");
      const problems = [];
      const label = attempt(problems, () => parseLabel(new Tokens(text, SOURCE, "script")));
      expect(label !== undefined || problems[0].origin.span.end <= text.length).toBe(true);
    });
    fc.assert(property, { seed: 4, numRuns: 3000 });
  });

  test("nesting past the limit is refused, not overflowed", () => {
    for (const guard of ["(".repeat(50_000), "!".repeat(50_000), `1${" + 1".repeat(50_000)}`]) {
      const { sentence } = answer(`chart C {\n state S\n S -> S: go [${guard}]\n}\ncheck: deadlock free`);
      expect(sentence).toMatch(/more than 400 deep/);
    }
  });
});
