import { Mistake, type Origin, type Span } from "./diagnostic.ts";
import { IDENTIFIER } from "./names.ts";

/** The two ways to write an expression: as in JavaScript, on charts and in checks, or as in kiltera. */
export type Spelling = "script" | "kiltera";

export interface Token {
  kind: "name" | "number" | "string" | "symbol" | "end";
  /** As written; for a string, its content. */
  text: string;
  span: Span;
  /** From 0, with a tab stop every four. */
  column: number;
  /** The column of the first token on its line. */
  indentation: number;
}

const MAX_NESTING = 400;

const COMMENT: Record<Spelling, string> = { script: "//.*", kiltera: "//.*|#.*" };
const SYMBOL: Record<Spelling, string> = {
  script: "[=!]==?|[<>+*/%-]=|&&|\\|\\||\\+\\+|--|:=",
  kiltera: "[=!<>:]=|->",
};

const patternFor = (spelling: Spelling): RegExp =>
  new RegExp(
    `(?<blank>\\s+|${COMMENT[spelling]})|(?<name>${IDENTIFIER})|(?<number>\\d+(?:\\.\\d+)?)|` +
      `(?<string>"(?:[^"\\\\\\n]|\\\\.)*"|'(?:[^'\\\\\\n]|\\\\.)*')|\\.{2,3}|${SYMBOL[spelling]}|.`,
    "gu",
  );
const PATTERN: Record<Spelling, RegExp> = { script: patternFor("script"), kiltera: patternFor("kiltera") };

function scan(text: string, spelling: Spelling): Token[] {
  const tokens: Token[] = [];
  let column = 0;
  let indentation: number | undefined;
  for (const match of text.matchAll(PATTERN[spelling])) {
    const [written] = match;
    const { blank, name, number, string } = match.groups!;
    if (blank !== undefined) {
      for (const character of blank) {
        if (character === "\n") [column, indentation] = [0, undefined];
        else column += character === "\t" ? 4 - (column % 4) : 1;
      }
      continue;
    }
    indentation ??= column;
    const kind = name ? "name" : number ? "number" : string ? "string" : "symbol";
    const content = string ? string.slice(1, -1).replace(/\\(.)/gu, "$1") : written;
    const span = { start: match.index, end: match.index + written.length };
    tokens.push({ kind, text: content.normalize(), span, column, indentation });
    column += written.length;
  }
  const end = tokens.at(-1)?.span.end ?? 0;
  return [
    ...tokens,
    { kind: "end", text: "", span: { start: Math.max(0, end - 1), end }, column: -1, indentation: -1 },
  ];
}

export const startsLine = (token: Token): boolean => token.column === token.indentation;

/** A cursor over the tokens of one text. Its methods throw a `Mistake` at the place that they did not expect. */
export class Tokens {
  readonly spelling: Spelling;
  readonly #tokens: Token[];
  readonly #source: Origin;
  #next = 0;
  #depth = 0;

  constructor(text: string, source: Origin, spelling: Spelling) {
    this.spelling = spelling;
    this.#tokens = scan(text, spelling);
    this.#source = source;
  }

  peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#next + ahead, this.#tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    if (token.kind !== "end") this.#next++;
    return token;
  }

  get ended(): boolean {
    return this.peek().kind === "end";
  }

  /** Whether a word or symbol comes next. */
  at(text: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token.text === text && token.kind !== "string";
  }

  take(text: string): boolean {
    const there = this.at(text);
    if (there) this.#next++;
    return there;
  }

  expect(text: string): void {
    if (!this.take(text)) this.fail(`“${text}”`);
  }

  name(what: string): Token {
    return this.peek().kind === "name" ? this.next() : this.fail(what);
  }

  /** Items between commas, up to and including `close`. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(close)) {
      items.push(item());
      if (!this.at(close) && !this.take(",")) this.fail(`“,” or “${close}”`);
    }
    return items;
  }

  finish(expected: string): void {
    if (!this.ended) this.fail(expected);
  }

  fail(expected: string): never {
    const token = this.peek();
    const unclosed = token.kind === "symbol" && /["']/.test(token.text);
    const found = token.kind === "end" ? "but the text ends here" : `not “${token.text}”`;
    const message = unclosed ? "This quotation mark is never closed." : `Expected ${expected}, ${found}.`;
    throw new Mistake("syntax", message, this.originOf(token));
  }

  originOf(token: Token): Origin {
    return { ...this.#source, span: token.span };
  }

  /** From `first` to the last token taken. */
  originSince(first: Token): Origin {
    return { ...this.#source, span: { start: first.span.start, end: this.#tokens[this.#next - 1].span.end } };
  }

  /** Parses one level deeper. Later passes recurse over the tree, so its depth is limited here. */
  nested<T>(parse: () => T): T {
    if (this.#depth >= MAX_NESTING) {
      const message = `This is nested or chained more than ${MAX_NESTING} deep; split it up.`;
      throw new Mistake("too-deep", message, this.originOf(this.peek()));
    }
    this.#depth++;
    try {
      return parse();
    } finally {
      this.#depth--;
    }
  }
}
