import type { Operation, ProcessOperator } from "../syntax/tree.ts";
import { BOOL, CHAR, EVENTS, INT, PROC, type Shape, sequenceOf, setOf, shape, type Type } from "./type.ts";

const [a, b]: Type[] = [{ level: Infinity }, { level: Infinity }];
const [set, list, text] = [setOf(a), sequenceOf(a), sequenceOf(CHAR)];
const from = (...parts: Type[]): Shape => shape("->", ...parts);

function table(rows: [names: string, type: Type][]): Map<string, Type> {
  return new Map(rows.flatMap(([names, type]) => names.split(" ").map((name) => [name, type])));
}

const BUILT_IN = table([
  ["STOP SKIP DIV", PROC],
  ["RUN CHAOS", from(EVENTS, PROC)],
  ["prioritise prioritise_nocache", from(PROC, sequenceOf(EVENTS), PROC)],
  ["True False", BOOL],
  ["Bool", setOf(BOOL)],
  ["Int", setOf(INT)],
  ["Char", setOf(CHAR)],
  ["Events", EVENTS],
  ["union inter diff", from(set, set, set)],
  ["Union Inter", from(setOf(set), set)],
  ["member", from(a, set, BOOL)],
  ["card", from(set, INT)],
  ["empty", from(set, BOOL)],
  ["set", from(list, set)],
  ["seq", from(set, list)],
  ["Set", from(set, setOf(set))],
  ["Seq", from(set, setOf(list))],
  ["productions extensions", from(b, set)],
  ["length", from(list, INT)],
  ["null", from(list, BOOL)],
  ["head", from(list, a)],
  ["tail", from(list, list)],
  ["concat", from(sequenceOf(list), list)],
  ["elem", from(a, list, BOOL)],
  ["error", from(text, a)],
  ["show", from(a, text)],
]);

/** The rest of the library is compressions. */
export const typeOfBuiltIn = (name: string): Type => BUILT_IN.get(name) ?? from(PROC, PROC);

/** An operand that is a list of pairs, or an open end of a range, is not asked for its type. */
const OPERATORS = table([
  ["+ - * / %", from(INT, INT, INT)],
  ["== != < <= > >=", from(a, a, BOOL)],
  ["and or", from(BOOL, BOOL, BOOL)],
  ["negate", from(INT, INT)],
  ["not", from(BOOL, BOOL)],
  ["#", from(list, INT)],
  ["^", from(list, list, list)],
  ["@@", from(a, a, a)],
  ["_", from(a)],
  ["set-range", from(INT, INT, setOf(INT))],
  ["sequence-range", from(INT, INT, sequenceOf(INT))],
  ["&", from(BOOL, PROC, PROC)],
  ["; [> /\\ [] |~| |||", from(PROC, PROC, PROC)],
  ["\\ |\\ rename", from(PROC, EVENTS, PROC)],
  ["interface exception linked", from(PROC, EVENTS, PROC, PROC)],
  ["alphabetised", from(PROC, EVENTS, EVENTS, PROC, PROC)],
]);

export const typeOfOperator = (operator: Operation["operator"] | ProcessOperator): Type => OPERATORS.get(operator)!;
