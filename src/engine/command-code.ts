import type { Command, Term, Variable } from "./commands.ts";

/** Where a variable lies, as its distance from `min`. The words of the state come first, then one for each scratch. */
interface Place {
  word: number;
  shift: number;
  bits: number;
  min: number;
}

export interface Packing {
  places: Place[];
  /** Words of the state that hold variables, and the bits up to the last variable. */
  width: number;
  bits: number;
  /** The word after those of the scratch variables, which holds the label. */
  label: number;
}

/** Puts each variable in the first word that has room for all of it. */
export function pack(variables: Variable[]): Packing {
  const used = [0];
  const places = variables.map(({ min, max, scratch }): Place => {
    const bits = 32 - Math.clz32(max - min);
    if (scratch) return { word: 0, shift: 0, bits: 32, min: 0 };
    let word = used.findIndex((taken) => taken + bits <= 32);
    if (word < 0) word = used.push(0) - 1;
    used[word] += bits;
    return { word, shift: used[word] - bits, bits, min };
  });
  let label = used.length;
  for (const [index, { scratch }] of variables.entries()) if (scratch) places[index].word = label++;
  return { places, width: used.length, bits: 32 * (used.length - 1) + used.at(-1)!, label };
}

/** The commands that do not go on to the next one. */
export type Jump = Extract<Command, { kind: "choose" | "pick" | "goto" | "blocked" | "fault" | "bound" }>;

/** A number as source. Whatever else a network might hold in its place cannot become code. */
export function literal(value: number): string {
  return `(${value | 0})`;
}

const COMPARISONS: Record<string, string> = { "==": "===", "!=": "!==", "<": "<", "<=": "<=" };
const ARITHMETIC: Record<string, string> = { "+": "+", "-": "-", "/": "/", "%": "%", "&&": "&&", "||": "||" };

function isEquation(term: Term): term is { op: "=="; left: { op: "read"; variable: number }; right: number } {
  if (typeof term === "number" || term.op !== "==") return false;
  return typeof term.left !== "number" && term.left.op === "read" && typeof term.right === "number";
}

/** JavaScript tries sparse cases one by one, so a longer switch becomes a binary search. */
const MAX_CASES = 8;

function halve({ on, cases }: Extract<Command, { kind: "switch" }>): Command {
  const sorted = cases.toSorted((a, b) => a.value - b.value);
  const middle = sorted.length >> 1;
  return {
    kind: "if",
    test: { op: "<", left: on, right: sorted[middle].value },
    yes: { kind: "switch", on, cases: sorted.slice(0, middle) },
    no: { kind: "switch", on, cases: sorted.slice(middle) },
  };
}

/** Writes terms and commands as JavaScript. A subclass says where the words are and how control moves. */
export abstract class CommandWriter {
  constructor(protected readonly packing: Packing) {}

  protected abstract load(word: number): string;
  protected abstract store(word: number, value: string): string;
  protected abstract jump(command: Jump): string;

  /** Writes one node of a term or command. Here a subclass can count them. */
  protected abstract nested(write: () => string): string;

  term(term: Term): string {
    return this.nested(() => this.number(term));
  }

  command(command: Command): string {
    return this.nested(() => this.statement(command));
  }

  /** An expression that is truthy unless the term is zero. */
  protected test(term: Term): string {
    if (typeof term === "number" || term.op === "read" || term.op === "if") return this.term(term);
    const { op, left, right } = term;
    if (op === "||") return this.nested(() => this.anyOf(term));
    if (op === "&&") return this.nested(() => `(${this.test(left)} && ${this.test(right)})`);
    return op in COMPARISONS ? `(${this.term(left)} ${COMPARISONS[op]} ${this.term(right)})` : this.term(term);
  }

  /** Comparisons of one variable with constants, such as "in one of these states", become tests of a bit. */
  private anyOf(disjunction: Term): string {
    const others: string[] = [];
    const masks = new Map<number, Map<number, number>>();
    for (const open = [disjunction]; open.length > 0; ) {
      const term = open.pop()!;
      if (typeof term !== "number" && term.op === "||") open.push(term.right, term.left);
      else if (isEquation(term)) {
        const byHigh = masks.get(term.left.variable) ?? new Map<number, number>();
        byHigh.set(term.right >> 5, (byHigh.get(term.right >> 5) ?? 0) | (1 << term.right));
        masks.set(term.left.variable, byHigh);
      } else others.push(this.test(term));
    }
    const bits = [...masks].flatMap(([variable, byHigh]) => {
      const read = (): string => this.term({ op: "read", variable });
      return [...byHigh].map(([high, mask]) => `${read()} >> 5 === ${high} && ${mask} >> ${read()} & 1`);
    });
    return `(${[...others, ...bits].join(" || ")})`;
  }

  private number(term: Term): string {
    if (typeof term === "number") return literal(term);
    if (term.op === "read") return this.read(term.variable);
    if (term.op === "if") return `(${this.test(term.test)} ? ${this.term(term.yes)} : ${this.term(term.no)})`;
    if (term.op in COMPARISONS) return `(${this.test(term)} ? 1 : 0)`;
    const [left, right] = [this.term(term.left), this.term(term.right)];
    return term.op === "*" ? `Math.imul(${left}, ${right})` : `((${left} ${ARITHMETIC[term.op]} ${right}) | 0)`;
  }

  private statement(command: Command): string {
    switch (command.kind) {
      case "sequence":
        return command.commands.map((part) => this.command(part)).join("");
      case "assign":
        return this.assign(command.variable, this.term(command.value));
      case "label":
        return this.store(this.packing.label, this.term(command.event));
      case "if":
        return `if (${this.test(command.test)}) {${this.command(command.yes)}} else {${this.command(command.no)}}`;
      case "switch": {
        if (command.cases.length > MAX_CASES) return this.statement(halve(command));
        const cases = command.cases.map(({ value, body }) => `case ${value | 0}: {${this.command(body)}} break;`);
        return `switch (${this.term(command.on)}) {${cases.join("")} default: ${this.jump({ kind: "blocked" })}}`;
      }
      default:
        return this.jump(command);
    }
  }

  protected assign(variable: number, value: string): string {
    const { word, shift, bits, min } = this.packing.places[variable];
    if (bits === 0) return "";
    const offset = min === 0 ? value : `(${value} - ${literal(min)} | 0)`;
    if (bits === 32) return this.store(word, offset);
    return this.store(word, `${this.load(word)} & ${~(~(-1 << bits) << shift)} | ${offset} << ${shift}`);
  }

  private read(variable: number): string {
    const { word, shift, bits, min } = this.packing.places[variable];
    if (bits === 0) return literal(min);
    const offset = bits === 32 ? this.load(word) : `(${this.load(word)} >> ${shift} & ${~(-1 << bits)})`;
    return min === 0 ? offset : `(${offset} + ${literal(min)} | 0)`;
  }
}
