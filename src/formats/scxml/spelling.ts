import type { Expression } from "../../language/expression.ts";
import { freshName, toIdentifier } from "../../language/names.ts";
import { KEYWORDS } from "../../language/parse-expression.ts";
import { printExpression } from "../../language/print-expression.ts";
import { showType, type Type } from "../../language/type.ts";
import { spelt } from "../../model/edits/references.ts";
import { constant, NOWHERE } from "./ecmascript.ts";

const RESERVED = new Set([
  ...KEYWORDS.script,
  ..."after as cancel durable In log onDone param return _ _event".split(" "),
]);

export const print = (expression: Expression): string => printExpression(expression, "script");

export const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");

export const quoted = (text: string): string => print(constant(oneLine(text)));

export const spellEvent = (name: string): string => spelt(oneLine(name), { role: "event" });

export const isIn = (state: string): string => print({ kind: "in", path: [state], operands: [], origin: NOWHERE });

export const isEvent = (name: string): string => `_event.name == ${quoted(name)}`;

/** The nearest name that a variable can have. */
export function variableName(name: string): string {
  const word = toIdentifier(name);
  return RESERVED.has(word) ? `${word}_` : word;
}

/** Writes types as declarations do. An enumeration needs a name there, so it is declared when it is first met. */
export class TypeNames {
  readonly #declare: (line: string) => void;
  readonly #taken: Set<string>;
  readonly #names = new Map<string, string>();

  constructor(declare: (line: string) => void, taken: Iterable<string> = []) {
    this.#declare = declare;
    this.#taken = new Set(["bool", "int", ...taken]);
  }

  /** `holder` is what has the type, and lends it a name. */
  spell(type: Type, holder: string): string {
    return showType(this.#named(type, holder));
  }

  #named(type: Type, holder: string): Type {
    if (type.kind === "list") return { ...type, item: this.#named(type.item, holder) };
    if (type.kind === "tuple")
      return { ...type, items: type.items.map((item, i) => this.#named(item, type.fields?.[i] ?? holder)) };
    if (type.kind !== "enum") return type;
    const [first, ...rest] = [...type.values].map(quoted);
    // Alone, a string would be read as the name of a type.
    const values = [first, ...(rest.length > 0 ? rest : [first])].join(" | ");
    if (!this.#names.has(values)) {
      const name = freshName(
        type.name ?? toIdentifier(holder).replace(/^./u, (letter) => letter.toUpperCase()),
        this.#taken,
      );
      this.#taken.add(name);
      this.#names.set(values, name);
      this.#declare(`type ${name} = ${values}`);
    }
    return { ...type, name: this.#names.get(values) };
  }
}
