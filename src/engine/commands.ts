/**
 * Components given as commands over integer variables. Only numbers occur in it, so that the code generated from it
 * holds nothing that a user wrote.
 */
export interface CommandNetwork {
  kind: "commands";
  variables: Variable[];
  /** The shared pieces of code that rules and `goto` name by index. */
  blocks: Command[];
  /** Run from the state where every variable is at its `min`; each way through is an initial state. */
  start: Rule;
  /** Each way through a rule, from a state, is one transition. */
  rules: Rule[];
}

/** Blocks to run in turn on one state, as the sender and the receiver of a message do. */
export type Rule = number[];

export interface Variable {
  /** Commands keep every stored value within these, which lie within 32 signed bits. */
  min: number;
  max: number;
  /** A scratch variable is no part of the state: a rule writes it before it reads it. */
  scratch: boolean;
}

/** An integer. False is 0 and true is 1. */
export type Term =
  | number
  | { op: "read"; variable: number }
  | { op: Operator; left: Term; right: Term }
  | { op: "if"; test: Term; yes: Term; no: Term };

/** As in JavaScript, except that `/` truncates. No divisor is zero, and no result leaves 32 signed bits. */
export type Operator = "+" | "-" | "*" | "/" | "%" | "==" | "!=" | "<" | "<=" | "&&" | "||";

export type Command =
  | { kind: "sequence"; commands: Command[] }
  | { kind: "assign"; variable: number; value: Term }
  /** Labels the transition, which is otherwise tau. */
  | { kind: "label"; event: Term }
  | { kind: "if"; test: Term; yes: Command; no: Command }
  /** Runs the case whose value is that of `on`; with no such case the rule is blocked. */
  | { kind: "switch"; on: Term; cases: { value: number; body: Command }[] }
  /** Goes on in each way. It stands last in its block, as do `pick` and `goto`. */
  | { kind: "choose"; options: Command[] }
  /** Runs `body` once for each value of the variable from `min` to `max`. */
  | { kind: "pick"; variable: number; min: number; max: number; body: Command }
  /** Goes on with another block, which may lead back to this one. */
  | { kind: "goto"; block: number }
  /** Abandons this way through the rule: it is no transition. */
  | { kind: "blocked" }
  /** The model is at fault: the search ends with a path whose last step is this one. */
  | { kind: "fault" }
  /**
   * A bound of the checker's own was met. With `widen` the search ends at once, to be run again with more room.
   * Without, this transition is left out, its source counts as no deadlock, and the search goes on.
   */
  | { kind: "bound"; bound: number; widen: boolean };

/** One run of a rule may take this many gotos, over all its ways. Past that it is left out, as at a bound. */
export const MAX_GOTOS = 100_000;
