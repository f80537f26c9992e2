import type { Channel } from "../language/declarations.ts";
import type { Origin } from "../language/diagnostic.ts";
import { type Expression, isLiteral, type Variable } from "../language/expression.ts";
import type { Assign, Mark } from "../process/tree.ts";

/** What a chart does within a step, with its names resolved. */
export type Effect =
  | Assign
  | Mark
  | Post
  | Raise
  | Delayed
  | { kind: "cancel"; id: string; origin: Origin }
  /** Starts the timer of an `after` transition, in milliseconds. */
  | { kind: "arm"; clock: Variable; delay: number }
  /** From here on the chart is in the location of this name. */
  | { kind: "enter"; location: string }
  /** A free choice. It never stands inside an `if`. */
  | { kind: "pick"; variable: Variable; values: Expression[] }
  | { kind: "if"; test: Expression; yes: Effect[]; no: Effect[] };

/** Puts a message in the outbox. */
export interface Post {
  kind: "post";
  channel: Channel;
  payload?: Expression;
  origin: Origin;
}

export interface Raise {
  kind: "raise";
  event: string;
  payload?: Expression;
  origin: Origin;
}

/** Sends or raises in a later step, `delay` milliseconds on. */
export interface Delayed {
  kind: "delayed";
  what: Post | Raise;
  delay: number;
  id: string;
}

/** The effects, and all those inside them. */
export const flatten = (effects: Effect[]): Effect[] =>
  effects.flatMap((effect) => (effect.kind === "if" ? [effect, ...flatten([...effect.yes, ...effect.no])] : [effect]));

export function when(test: Expression, yes: Effect[], no: Effect[] = []): Effect[] {
  if (isLiteral(test, true) || isLiteral(test, false)) return isLiteral(test, true) ? yes : no;
  return yes.length + no.length > 0 ? [{ kind: "if", test, yes, no }] : [];
}

/** The effects of the first case whose test holds, or `otherwise`. */
export const firstOf = (cases: { test: Expression; effects: Effect[] }[], otherwise: Effect[] = []): Effect[] =>
  cases.reduceRight((no, { test, effects }) => when(test, effects, no), otherwise);

/** Puts what `expand` gives in place of each effect that is no `if`, and what `change` gives for each test. */
export function expandEffects(
  effects: Effect[],
  expand: (effect: Effect) => Effect[],
  change = (test: Expression): Expression => test,
): Effect[] {
  return effects.flatMap((effect) =>
    effect.kind === "if"
      ? when(change(effect.test), expandEffects(effect.yes, expand, change), expandEffects(effect.no, expand, change))
      : expand(effect),
  );
}

/** The effects with every expression in them changed. */
export function changeEffects(effects: Effect[], change: (expression: Expression) => Expression): Effect[] {
  const message = <T extends Post | Raise>(old: T): T => (old.payload ? { ...old, payload: change(old.payload) } : old);
  const changed = (effect: Effect): Effect => {
    if (effect.kind === "assign") return { ...effect, value: change(effect.value) };
    if (effect.kind === "post" || effect.kind === "raise") return message(effect);
    if (effect.kind === "delayed") return { ...effect, what: message(effect.what) };
    return "values" in effect ? { ...effect, values: effect.values.map(change) } : effect;
  };
  return expandEffects(effects, (effect) => [changed(effect)], change);
}
