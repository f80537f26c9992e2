/** Offsets into a text, in UTF-16 units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Names an element of a project while it is open. Ids are never saved. */
export type Id = string;

/** Where a piece of any stage came from: an element, one of its texts, and a place in that text. */
export interface Origin {
  element: Id;
  /** The property that holds the text, such as `label`, `entry` or `text`. */
  field?: string;
  span?: Span;
}

/** A user's mistake, or a likely one. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** Stable, in kebab case. */
  code: string;
  /** One sentence in the user's names, with the repair where we know it. */
  message: string;
  origin: Origin;
  /** A project declaration that would settle it, offered as a button. */
  fix?: { title: string; declaration: string };
}

/** Unwinds a parser or an evaluator to the caller that turns it into a diagnostic. */
export class Mistake extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: string, message: string, origin: Origin) {
    super(message);
    this.diagnostic = { severity: "error", code, message, origin };
  }
}

/** Runs `work`; a mistake in it is added to `diagnostics` and gives undefined. */
export function attempt<T>(diagnostics: Diagnostic[], work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof Mistake)) throw thrown;
    diagnostics.push(thrown.diagnostic);
    return undefined;
  }
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === "error";

/** The line and column of an offset, both from 1. */
export function positionAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}
