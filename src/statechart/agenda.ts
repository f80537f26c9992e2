import { showDuration } from "../language/duration.ts";
import { binary, type Expression, literal, newVariable, not, read, type Variable } from "../language/expression.ts";
import { intType } from "../language/type.ts";
import { type Assign, assign } from "../process/tree.ts";
import { type Delayed, type Effect, expandEffects, type Post, type Raise } from "./effect.ts";
import { clear, dropHead, head, isEmpty, MessageList, nameOf, push, varies } from "./lists.ts";
import type { Statechart } from "./read.ts";

/** One place that sends or raises with a delay. What it has pending is in order of age, and so of deadline. */
export interface Postponed {
  label: string;
  due: Expression;
  /** With the payload of the oldest. */
  message: Post | Raise;
  /** Takes the oldest off. */
  drop: Assign[];
}

/** What a chart has left for later steps: running timers, delayed messages, and events that it has queued for itself. */
export class Agenda {
  readonly clocks: Variable[] = [];
  readonly postponed: Postponed[] = [];
  readonly queued: MessageList<Raise>;
  /** Its lists, with their first values. */
  readonly lists: Assign[];
  readonly #unit: number;
  readonly #sites = new Map<unknown, { id: string; clock: Variable; payloads: Variable[] }>();

  /** A tick is `unit` milliseconds. */
  constructor({ name, root, effects }: Statechart, unit: number) {
    this.#unit = unit;
    const delayed = effects.filter((effect) => effect.kind === "delayed");
    const immediate = delayed.flatMap(({ what, delay }) => (delay === 0 && what.kind === "raise" ? [what] : []));
    this.queued = new MessageList(
      "later",
      `the number of events that ${name} has queued for itself`,
      root.origin,
      immediate,
    );
    for (const effect of effects) {
      if (effect.kind === "delayed" && effect.delay > 0 && !this.#sites.has(effect.what.origin)) this.#postpone(effect);
      if (effect.kind !== "arm" || this.clocks.includes(effect.clock)) continue;
      Object.assign(effect.clock, { type: intType({ min: -1, max: effect.delay / unit }), declared: true });
      this.clocks.push(effect.clock);
    }
    const pending = [...this.#sites.values()].flatMap(({ clock, payloads }) => [clock, ...payloads]);
    this.lists = [...this.queued.variables, ...pending].map(clear);
  }

  #postpone({ what, delay, id }: Delayed): void {
    const label = `${nameOf(what)} after ${showDuration(delay)}`;
    const list = (name: string): Variable => ({
      ...newVariable(name, what.origin),
      purpose: `the number of pending “${label}”`,
    });
    const clock = list(label);
    clock.type = { kind: "list", item: intType({ min: 0, max: delay / this.#unit }), min: 0, max: 0 };
    const payloads = varies(what) ? [list(`${nameOf(what)} values`)] : [];
    this.#sites.set(what.origin, { id, clock, payloads });
    this.clocks.push(clock);
    this.postponed.push({
      label,
      due: binary("&&", not(isEmpty(clock)), binary("==", head(clock), literal(0, what.origin))),
      message: payloads.length > 0 ? { ...what, payload: { ...head(payloads[0]), origin: what.origin } } : what,
      drop: [clock, ...payloads].map(dropHead),
    });
  }

  /** Puts assignments in place of the effects that start and cancel delays. */
  expand(effects: Effect[]): Effect[] {
    return expandEffects(effects, (effect) => {
      if (effect.kind === "arm") return [assign(effect.clock, literal(effect.delay / this.#unit, effect.clock.origin))];
      if (effect.kind === "cancel") {
        return [...this.#sites.values()].flatMap(({ id, clock, payloads }) =>
          id === effect.id ? [clock, ...payloads].map(clear) : [],
        );
      }
      if (effect.kind !== "delayed") return [effect];
      const { what, delay } = effect;
      if (delay === 0) return this.queued.add(what as Raise);
      const { clock, payloads } = this.#sites.get(what.origin)!;
      return [
        push(clock, literal(delay / this.#unit, what.origin)),
        ...payloads.map((list) => push(list, what.payload!)),
      ];
    });
  }
}

export const hasRunOut = (clock: Variable): Expression => binary("==", read(clock), literal(0, clock.origin));
