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
import { type Assign, assign, doing, type Process } from "../process/tree.ts";
import type { Post, Raise } from "./effect.ts";

export const head = (list: Variable): Expression => itemAt(read(list), literal(0, list.origin));

export const dropHead = (list: Variable): Assign => assign(list, apply("remove", read(list), literal(0, list.origin)));

export const push = (list: Variable, item: Expression): Assign => assign(list, apply("append", read(list), item));

export const clear = (list: Variable): Assign => assign(list, emptyList(list.origin));

export const isEmpty = (list: Variable): Expression =>
  binary("==", apply("length", read(list)), literal(0, list.origin));

export const varies = ({ payload }: Post | Raise): boolean => payload !== undefined && variablesIn(payload).length > 0;

/** The first of `cases` whose name is the value of `on`, which is always one of them. */
export function dispatch(on: Expression, cases: [string, Process][]): Process {
  return cases
    .slice(0, -1)
    .reduceRight<Process>(
      (no, [name, yes]) => ({ kind: "if", test: binary("==", on, literal(name, on.origin)), yes, no }),
      cases.at(-1)![1],
    );
}

export const nameOf = (message: Post | Raise): string =>
  message.kind === "post" ? message.channel.name : message.event;

/** One kind of entry of a `MessageList`. */
export interface Entry<Message> {
  tag: string;
  /** With its payload as it is when the entry is first in the list. */
  message: Message;
  /** Takes it off the list. */
  drop: Assign[];
}

/**
 * Messages in order, as list variables: one of tags, and one for the payloads of each tag that are not constant. It
 * serves as a chart's outbox, and as its queues of events.
 */
export class MessageList<Message extends Post | Raise> {
  readonly tags: Variable;
  readonly variables: Variable[];
  readonly entries: Entry<Message>[] = [];
  readonly #added = new Set<string>();
  readonly #byPlace = new Map<Origin, { tag: string; payloads?: Variable }>();

  /** `messages` are all that may be put in it, each told by its origin. A sent one keeps that, to show in a trace. */
  constructor(name: string, purpose: string, origin: Origin, messages: Message[]) {
    const list = (called: string): Variable => ({ ...newVariable(called, origin), purpose, fifo: true });
    this.tags = list(name);
    const payloadLists = new Map<string, Variable>();
    const taken = new Set<string>();
    for (const message of messages) {
      if (this.#byPlace.has(message.origin)) continue;
      const event = nameOf(message);
      const shared = message.kind === "raise";
      const listed = shared ? message.payload !== undefined : varies(message);
      if (listed && !payloadLists.has(event)) payloadLists.set(event, list(`${name} ${event}`));
      const payloads = listed ? payloadLists.get(event) : undefined;
      const tag = shared ? `${event}${listed ? " with data" : ""}` : freshName(event, taken);
      this.#byPlace.set(message.origin, { tag, payloads });
      if (taken.has(tag)) continue;
      taken.add(tag);
      const payload = payloads ? { ...head(payloads), origin: message.origin } : message.payload;
      this.entries.push({
        tag,
        message: { ...message, payload },
        drop: [this.tags, ...(payloads ? [payloads] : [])].map(dropHead),
      });
    }
    this.variables = messages.length > 0 ? [this.tags, ...payloadLists.values()] : [];
  }

  add({ payload, origin }: Message): Assign[] {
    const { tag, payloads } = this.#byPlace.get(origin)!;
    this.#added.add(tag);
    return [push(this.tags, literal(tag, origin)), ...(payloads ? [push(payloads, payload!)] : [])];
  }

  /** The entries that have been added anywhere so far. */
  get added(): Entry<Message>[] {
    return this.entries.filter(({ tag }) => this.#added.has(tag));
  }

  /** Goes on as `handle` says for the first in the list, which is one of `entries`. */
  first(handle: (entry: Entry<Message>) => Process, entries = this.entries): Process {
    const first = newVariable("first", this.tags.origin);
    const cases = entries.map((entry): [string, Process] => [entry.tag, handle(entry)]);
    return doing(cases.length > 1 ? [assign(first, head(this.tags))] : [], dispatch(read(first), cases));
  }
}
