import type { Channel } from "../language/declarations.ts";
import type { Origin } from "../language/diagnostic.ts";
import {
  apply,
  binary,
  type Expression,
  emptyList,
  itemAt,
  literal,
  newVariable,
  read,
  type Variable,
  variablesIn,
} from "../language/expression.ts";
import { freshName } from "../language/names.ts";
import { assign, doing, type Process, type Statement } from "../process/tree.ts";
import type { Statechart } from "./read.ts";
import type { Effect, Post } from "./structure.ts";

/** The effects, and all those inside them. */
export const flatten = (effects: Effect[]): Effect[] =>
  effects.flatMap((effect) => (effect.kind === "if" ? [effect, ...flatten([...effect.yes, ...effect.no])] : [effect]));

/** The first of `cases` whose name is the value of `on`, which is always one of them. */
export function dispatch(on: Expression, cases: [string, Process][]): Process {
  return cases
    .slice(0, -1)
    .reduceRight<Process>(
      (no, [name, yes]) => ({ kind: "if", test: binary("==", on, literal(name, on.origin)), yes, no }),
      cases.at(-1)![1],
    );
}

export const firstOf = (list: Variable): Expression => itemAt(read(list), literal(0, list.origin));

export const dropFirst = (list: Variable): Statement =>
  assign(list, apply("remove", read(list), literal(0, list.origin)));

export const isEmpty = (list: Variable): Expression =>
  binary("==", apply("length", read(list)), literal(0, list.origin));

/**
 * A chart's outbox and its queue of raised events, as list variables. A step needs them only when what it sends or
 * raises is not known from the path that it took.
 */
export class Lists {
  readonly outbox?: Variable;
  readonly raised?: Variable;
  readonly all: Variable[];
  /** Beside the outbox, for each channel, the payloads that are not constant. */
  readonly #payloads = new Map<Channel, Variable>();
  /** By the place of its `send`, each post that has been put in the outbox, and its name there. */
  readonly #posted = new Map<Origin, { tag: string; post: Post; listed: boolean }>();
  readonly #tags = new Set<string>();

  constructor({ name, root, states, raised }: Statechart) {
    const list = (called: string, purpose: string): Variable => ({ ...newVariable(called, root.origin), purpose });
    const effects = [...states.values()].flatMap(({ entry, exit, transitions }) =>
      flatten([...entry, ...exit, ...transitions.flatMap(({ actions }) => actions)]),
    );
    const sent = `the number of messages that one step of ${name} sends`;
    for (const effect of effects) {
      if (effect.kind !== "post") continue;
      this.outbox ??= list("outbox", sent);
      if (varies(effect)) this.#payloads.set(effect.channel, list(`${effect.channel.name}Values`, sent));
    }
    if (raised.size > 0) this.raised = list("raised", `the number of events that ${name} has raised and not handled`);
    this.all = [this.outbox, ...this.#payloads.values(), this.raised].filter((variable) => variable !== undefined);
  }

  /** Makes the lists, with `posts` in them. */
  open(posts: Post[]): Statement[] {
    return [...this.all.map((list) => assign(list, emptyList(list.origin))), ...this.statementsOf(posts)];
  }

  statementsOf(effects: Effect[]): Statement[] {
    const push = (list: Variable, item: Expression): Statement => assign(list, apply("append", read(list), item));
    return effects.flatMap((effect): Statement[] => {
      if (effect.kind === "if")
        return [{ ...effect, yes: this.statementsOf(effect.yes), no: this.statementsOf(effect.no) }];
      if (effect.kind === "raise") return [push(this.raised!, literal(effect.event, effect.origin))];
      if (effect.kind !== "post") return [effect];
      const { channel, payload, origin } = effect;
      if (!this.#posted.has(origin)) {
        const tag = freshName(channel.name, this.#tags);
        this.#tags.add(tag);
        this.#posted.set(origin, { tag, post: effect, listed: varies(effect) });
      }
      const { tag, listed } = this.#posted.get(origin)!;
      return [
        push(this.outbox!, literal(tag, origin)),
        ...(listed ? [push(this.#payloads.get(channel)!, payload!)] : []),
      ];
    });
  }

  get anyPosted(): boolean {
    return this.#posted.size > 0;
  }

  /** Sends the first message in the outbox, which is not empty, and goes on as `next`. */
  sendFirst(send: (post: Post, body: Process) => Process, next: () => Process): Process {
    const outbox = this.outbox!;
    const cases = [...this.#posted.values()].map(({ tag, post, listed }): [string, Process] => {
      const payloads = listed ? [this.#payloads.get(post.channel)!] : [];
      const payload = listed ? { ...firstOf(payloads[0]), origin: post.origin } : post.payload;
      return [tag, send({ ...post, payload }, doing([outbox, ...payloads].map(dropFirst), next()))];
    });
    return dispatch(firstOf(outbox), cases);
  }
}

export const varies = ({ payload }: Post): boolean => payload !== undefined && variablesIn(payload).length > 0;
