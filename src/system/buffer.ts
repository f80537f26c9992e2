import type { Channel } from "../language/declarations.ts";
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
} from "../language/expression.ts";
import { intType, type Type } from "../language/type.ts";
import type { Component } from "../process/system.ts";
import { type Definition, halt, type Process } from "../process/tree.ts";

/**
 * The process that holds a channel's pending messages: its queue if it has one, and otherwise kiltera's bag, which has
 * no bound and hands them on in any order. The channel's type must be known.
 */
export function bufferFor(channel: Channel): Component {
  const { origin, capacity, type } = channel;
  const name = `${channel.name} queue`;
  const zero = literal(0, origin);
  const bare = type.kind === "nothing";
  const typed = (called: string, type: Type, purpose: string): Variable => ({
    ...newVariable(called, origin),
    type,
    purpose,
  });
  const item = bare ? intType({ min: 0, max: 0 }) : type;
  const list: Type = { kind: "list", item, min: 0, max: capacity || Infinity };
  const pending = typed("pending", list, `the number of ${channel.name} messages that are sent and not yet taken`);
  const message = typed("message", item, `what ${channel.name} carries`);
  const index = typed("i", intType({ min: 0, max: 2 ** 30 }), "a place in the queue");
  const length = apply("length", read(pending));
  const definition: Definition = { name, ports: [], parameters: [pending], body: halt(true, origin), origin };
  const holding = (messages: Expression): Process => ({ kind: "call", definition, arguments: [messages], origin });
  definition.body = {
    ...halt(true, origin),
    branches: [
      {
        kind: "receive",
        channel,
        pattern: bare ? { kind: "any", origin } : { kind: "bind", variable: message, origin },
        guard: capacity ? binary("<", length, literal(capacity, origin)) : literal(true, origin),
        body: holding(apply("append", read(pending), bare ? zero : read(message))),
        origin,
      },
      {
        kind: "send",
        channel,
        sync: true,
        each: { index, count: capacity ? apply("min", length, literal(1, origin)) : length },
        payload: bare ? undefined : itemAt(read(pending), read(index)),
        body: holding(apply("remove", read(pending), read(index))),
        origin,
      },
    ],
  };
  const start = holding(emptyList(origin));
  return { name, kind: "queue", origin, start, definitions: [definition] };
}
