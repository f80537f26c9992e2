import type { Channel, Mishap } from "../language/declarations.ts";
import {
  all,
  any,
  apply,
  binary,
  type Expression,
  emptyList,
  itemAt,
  literal,
  newVariable,
  not,
  read,
  type Variable,
} from "../language/expression.ts";
import { BOOL, intType, type Type } from "../language/type.ts";
import type { Component } from "../process/system.ts";
import { type Definition, halt, type Internal, type Process, type Receive, type Send } from "../process/tree.ts";
import { restricted } from "./inputs.ts";

type Changes = [Variable | undefined, Expression][];

/**
 * The process that holds a channel's pending messages: its queue if it has one, and otherwise kiltera's bag, which has
 * no bound and hands them on in any order. The channel's type must be known. A tick is `unit` milliseconds.
 */
export function bufferFor(channel: Channel, unit: number): Component {
  const { origin, capacity, type, mishaps, delay } = channel;
  const name = `${channel.name} queue`;
  const number = (value: number): Expression => literal(value, origin);
  const [zero, yes, no] = [number(0), literal(true, origin), literal(false, origin)];
  const bare = type.kind === "nothing";
  const typed = (called: string, type: Type, purpose?: string): Variable => ({
    ...newVariable(called, origin),
    type,
    purpose,
  });

  /** The parameters, with their first values. */
  const firsts = new Map<Variable, Expression>();
  const kept = (variable: Variable, first: Expression): Variable => {
    firsts.set(variable, first);
    return variable;
  };
  const listOf = (called: string, item: Type, purpose?: string): Variable =>
    kept(typed(called, { kind: "list", item, min: 0, max: capacity || Infinity }, purpose), emptyList(origin));
  const item = bare ? intType({ min: 0, max: 0 }) : type;
  const pending = listOf("pending", item, `the number of ${channel.name} messages that are sent and not yet taken`);
  // Beside each message, the ticks until it may be delivered, and until it must be.
  const waits = new Map<Variable, Expression>();
  const clock = (called: string, milliseconds: number): Variable => {
    const variable = listOf(called, intType({ min: 0, max: milliseconds / unit }));
    waits.set(variable, number(milliseconds / unit));
    return variable;
  };
  const earliest = delay?.min ? clock("earliest delivery", delay.min) : undefined;
  const latest = delay && clock("latest delivery", delay.max);
  // The copy of the first message takes no room: the first stays when it has been delivered.
  const doubled = mishaps.has("duplicates") ? kept(typed("duplicated", BOOL), no) : undefined;
  const budgets = new Map<Mishap, Variable>();
  for (const [mishap, max] of mishaps) {
    if (max < Infinity) budgets.set(mishap, kept(typed(`${mishap} left`, intType({ min: 0, max })), number(max)));
  }

  const parameters = [...firsts.keys()];
  const definition: Definition = { name, ports: [], parameters, body: halt(true, origin), origin };
  const holding = (changes: Changes): Process => {
    const given = parameters.map((parameter) => new Map(changes).get(parameter) ?? read(parameter));
    return { kind: "call", definition, arguments: given, origin };
  };
  const length = apply("length", read(pending));
  const has = (i: number): Expression => binary("<", number(i), length);
  const at = (list: Variable, i: number): Expression => itemAt(read(list), number(i));
  const isOut = (list: Variable | undefined, i: number): Expression => (list ? binary("==", at(list, i), zero) : yes);
  const without = (i: Expression): Changes =>
    [pending, ...waits.keys()].map((list) => [list, apply("remove", read(list), i)]);
  const places = Array.from({ length: capacity }, (_, i) => i);

  const message = typed("message", item, `what ${channel.name} carries`);
  const added: [Variable, Expression][] = [[pending, bare ? zero : read(message)], ...waits];
  const receive: Receive = {
    kind: "receive",
    channel,
    pattern: bare ? { kind: "any", origin } : { kind: "bind", variable: message, origin },
    guard: capacity ? binary("<", length, number(capacity)) : yes,
    body: holding(added.map(([list, last]) => [list, apply("append", read(list), last)])),
    origin,
  };

  const index = typed("i", intType({ min: 0, max: 2 ** 30 }), "a place in the queue");
  const deliver = (sync: boolean, count: Expression): Send => {
    const handed = holding(without(read(index)));
    return {
      kind: "send",
      channel,
      sync,
      each: { index, count },
      payload: bare ? undefined : itemAt(read(pending), read(index)),
      body: doubled ? { kind: "if", test: read(doubled), yes: holding([[doubled, no]]), no: handed } : handed,
      origin,
    };
  };
  const deliveries = (): Send[] => {
    if (!latest) return [deliver(false, capacity ? apply("min", length, number(1)) : length)];
    const overdue = any(
      places.map((i) => binary("&&", has(i), isOut(latest, i))),
      origin,
    );
    const ripe = all([has(0), isOut(earliest, 0), not(overdue)], origin);
    const oneIf = (test: Expression): Expression => ({ kind: "if", operands: [test, number(1), zero], origin });
    return [deliver(false, oneIf(ripe)), deliver(true, oneIf(overdue))];
  };

  /** While a copy is pending nothing else befalls the queue, which loses no run: the copy could be made later. */
  const befall = (mishap: Mishap, label: string, i: number, test: Expression, changes: Changes): Internal[] => {
    if (!mishaps.has(mishap)) return [];
    const left = budgets.get(mishap);
    const allowed = [doubled ? not(read(doubled)) : yes, left ? binary(">", read(left), zero) : yes];
    const body = holding(left ? [...changes, [left, binary("-", read(left), number(1))]] : changes);
    const about = bare ? undefined : at(pending, i);
    return [{ kind: "mishap", label, about, guard: all([...allowed, has(i), test], origin), body, origin }];
  };
  const swapped = (list: Variable, i: number): Changes[number] => [
    list,
    apply("replace", apply("replace", read(list), number(i - 1), at(list, i)), number(i), at(list, i - 1)),
  ];
  const internals = [
    ...places.flatMap((i) => befall("loses", "is lost", i, yes, without(number(i)))),
    ...befall("duplicates", "is duplicated", 0, yes, [[doubled, yes]]),
    ...places.slice(1).flatMap((i) => {
      const test = binary("&&", isOut(earliest, i), binary("!=", at(pending, i), at(pending, i - 1)));
      const changes = [swapped(pending, i), ...(latest ? [swapped(latest, i)] : [])];
      return befall("reorders", "overtakes the one before", i, test, changes);
    }),
  ];
  definition.body = { ...halt(true, origin), branches: [restricted(receive), ...deliveries()], internals };
  const start = holding([...firsts]);
  return { name, kind: "queue", origin, start, definitions: [definition], clocks: [...waits.keys()] };
}
