import { showDuration } from "../language/duration.ts";
import {
  all,
  binary,
  type Expression,
  literal,
  newVariable,
  not,
  read,
  type Variable,
} from "../language/expression.ts";
import { intType, type Type } from "../language/type.ts";
import { type Assign, assign } from "../process/tree.ts";
import { type Delayed, type Effect, expandEffects, type Post, type Raise } from "./effect.ts";
import { clear, dropHead, head, isEmpty, MessageList, nameOf, push } from "./lists.ts";
import type { Statechart } from "./read.ts";

/** One kind of delayed message. */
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
  /** Messages of one delay wait in one line, which is then in order of deadline. What `cancel` names has its own. */
  readonly #lines: { sites: Delayed[]; clock: Variable; messages: MessageList<Post | Raise> }[] = [];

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
      if (effect.kind !== "arm" || this.clocks.includes(effect.clock)) continue;
      Object.assign(effect.clock, { type: intType({ min: -1, max: effect.delay / unit }), declared: true });
      this.clocks.push(effect.clock);
    }
    const cancelled = new Set(effects.flatMap((effect) => (effect.kind === "cancel" ? [effect.id] : [])));
    const lineOf = ({ delay, what, id }: Delayed): string => `${delay} ${what.kind} ${cancelled.has(id) && id}`;
    const waiting = delayed.filter(({ delay }) => delay > 0);
    for (const line of new Set(waiting.map(lineOf))) this.#open(waiting.filter((site) => lineOf(site) === line));
    const pending = this.#lines.flatMap(({ clock, messages }) => [clock, ...messages.variables]);
    this.lists = [...this.queued.variables, ...pending].map(clear);
  }

  #open(sites: Delayed[]): void {
    const [
      {
        delay,
        what: { origin },
      },
    ] = sites;
    const labelOf = (name: string): string => `${name} after ${showDuration(delay)}`;
    const label = labelOf([...new Set(sites.map(({ what }) => nameOf(what)))].join(" or "));
    const purpose = `the number of pending “${label}”`;
    const type: Type = { kind: "list", item: intType({ min: 0, max: delay / this.#unit }), min: 0, max: 0 };
    const clock = { ...newVariable(label, origin), type, purpose };
    const messages = new MessageList(
      "pending",
      purpose,
      origin,
      sites.map(({ what }) => what),
    );
    this.#lines.push({ sites, clock, messages });
    this.clocks.push(clock);
    for (const { tag, message, drop } of messages.entries) {
      const due = all(
        [
          not(isEmpty(clock)),
          binary("==", head(clock), literal(0, origin)),
          binary("==", head(messages.tags), literal(tag, origin)),
        ],
        origin,
      );
      this.postponed.push({ label: labelOf(nameOf(message)), due, message, drop: [dropHead(clock), ...drop] });
    }
  }

  /** Puts assignments in place of the effects that start and cancel delays. */
  expand(effects: Effect[]): Effect[] {
    return expandEffects(effects, (effect) => {
      if (effect.kind === "arm") return [assign(effect.clock, literal(effect.delay / this.#unit, effect.clock.origin))];
      if (effect.kind === "cancel") {
        const named = this.#lines.filter(({ sites }) => sites[0].id === effect.id);
        return named.flatMap(({ clock, messages }) => [clock, ...messages.variables].map(clear));
      }
      if (effect.kind !== "delayed") return [effect];
      const { what, delay } = effect;
      if (delay === 0) return this.queued.add(what as Raise);
      const { clock, messages } = this.#lines.find(({ sites }) =>
        sites.some((site) => site.what.origin === what.origin),
      )!;
      return [push(clock, literal(delay / this.#unit, what.origin)), ...messages.add(what)];
    });
  }
}

export const hasRunOut = (clock: Variable): Expression => binary("==", read(clock), literal(0, clock.origin));
