import type { Channel } from "../language/declarations.ts";
import type { Origin } from "../language/diagnostic.ts";
import { binary, type Expression, itemOf, literal, read, type Variable } from "../language/expression.ts";
import type { Scalar } from "../language/value.ts";

/**
 * A sequential process. It rests only at a `select`; all that lies between two of those is one atomic step. Charts and
 * kiltera both become this tree, and the simulator, the engine and the previews all read it.
 */
export type Process =
  | { kind: "do"; statements: Statement[]; next: Process }
  | { kind: "if"; test: Expression; yes: Process; no: Process }
  | { kind: "choose"; options: Process[] }
  | { kind: "pick"; variable: Variable; values: Expression[]; next: Process }
  | Call
  | Select;

/** Goes on as the definition, which sees its parameters and no other variable. */
export interface Call {
  kind: "call";
  definition: Definition;
  arguments: Expression[];
  /** By position. Left out, each port is the caller's of the same name. */
  ports?: Channel[];
  origin: Origin;
}

/** Waits until one of its branches can pass a message. */
export interface Select {
  kind: "select";
  branches: Branch[];
  internals?: Internal[];
  /** Whether it is right to stay here for good. */
  ended: Expression;
  /** In a chart: the name of its location, and the variables that checks and the player may look at. */
  configuration?: { location: Expression; held: Variable[] };
  origin: Origin;
}

/** A step that a process at rest takes by itself. No event shows it. */
export interface Internal {
  /** A `timeout` and a `self` (an event that a chart has queued for itself) outrank the tick. A `spontaneous` step may take its time, and a `mishap` need never happen. */
  kind: "timeout" | "self" | "spontaneous" | "mishap";
  /** For the trace: `after 5s`, `retry`, `crashes`. */
  label: string;
  /** In a queue: the message that the label tells of. */
  about?: Expression;
  /** It cannot fault. */
  guard: Expression;
  body: Process;
  origin: Origin;
}

export const URGENT_KINDS: Internal["kind"][] = ["timeout", "self"];

export type Branch = Send | Receive;

export interface Send {
  kind: "send";
  channel: Channel;
  payload?: Expression;
  /** A plain send leaves its message pending; a synchronous one waits for the receiver. A queue's is one when overdue. */
  sync: boolean;
  /** Offered once for each index below `count`, and so not at all while that is 0. */
  each?: { index: Variable; count: Expression };
  body: Process;
  origin: Origin;
}

export interface Receive {
  kind: "receive";
  channel: Channel;
  pattern: Pattern;
  /** It sees what the pattern binds. A message that fails either is not taken. */
  guard: Expression;
  body: Process;
  origin: Origin;
}

export type Pattern = { origin: Origin } & (
  | { kind: "any" }
  | { kind: "bind"; variable: Variable }
  | { kind: "literal"; value: Scalar }
  | { kind: "tuple"; items: Pattern[] }
);

export type Statement = Assign | Mark | { kind: "if"; test: Expression; yes: Statement[]; no: Statement[] };

export interface Assign {
  kind: "assign";
  variable: Variable;
  value: Expression;
}

/** Does nothing, but tells a trace what happened. */
export type Mark = { kind: "mark"; origin: Origin } & (
  | { what: "fired" | "discarded" }
  | { what: "chose"; choice: string }
  /** A run gives it `printed`. */
  | { what: "log"; values: Expression[]; printed?: string }
  /** Two writes of the variable in one step, whose order the chart does not say. */
  | { what: "race"; variable: Variable }
);

export interface Definition {
  name: string;
  ports: Channel[];
  parameters: Variable[];
  body: Process;
  /** The definitions written inside it, which share its ports. */
  locals?: Definition[];
  origin: Origin;
}

export const assign = (variable: Variable, value: Expression): Assign => ({ kind: "assign", variable, value });

export const doing = (statements: Statement[], next: Process): Process =>
  statements.length === 0 ? next : { kind: "do", statements, next };

/** `done` if it has ended, and otherwise `stop`. */
export const halt = (ended: boolean, origin: Origin): Select => ({
  kind: "select",
  branches: [],
  ended: literal(ended, origin),
  origin,
});

export const sendsOf = ({ branches }: Select, channel: Channel, sync: boolean): Send[] =>
  branches.filter((send): send is Send => send.kind === "send" && send.channel === channel && send.sync === sync);

export const receivesOf = ({ branches }: Select, channel: Channel): Receive[] =>
  branches.filter((receive): receive is Receive => receive.kind === "receive" && receive.channel === channel);

/** The processes that can come next within one definition. */
function successorsOf(process: Process): Process[] {
  switch (process.kind) {
    case "do":
    case "pick":
      return [process.next];
    case "if":
      return [process.yes, process.no];
    case "choose":
      return process.options;
    case "select":
      return [...process.branches, ...(process.internals ?? [])].map(({ body }) => body);
    case "call":
      return [];
  }
}

/** Every process that can follow from `starts`, through calls too, and the definitions called; each once. */
export function reach(...starts: Process[]): { processes: Process[]; definitions: Definition[] } {
  const processes = new Set(starts);
  const definitions = new Set<Definition>();
  for (const process of processes) {
    for (const next of successorsOf(process)) processes.add(next);
    if (process.kind !== "call") continue;
    definitions.add(process.definition);
    processes.add(process.definition.body);
  }
  return { processes: [...processes], definitions: [...definitions] };
}

/** The definitions that `start` can call, with `others` and all that those can. */
export const definitionsFrom = (start: Process, others: Definition[] = []): Definition[] => [
  ...new Set([...others, ...reach(start, ...others.map(({ body }) => body)).definitions]),
];

/** Each part of a receive's pattern, with the part of the message that it stands for. The message is read from its channel. */
export function partsOfPattern({ pattern, channel }: Receive): { pattern: Pattern; part: Expression }[] {
  const visit = (pattern: Pattern, part: Expression): ReturnType<typeof partsOfPattern> => [
    { pattern, part },
    ...(pattern.kind === "tuple" ? pattern.items : []).flatMap((item, i) => visit(item, itemOf(part, i, item.origin))),
  ];
  return visit(pattern, read(channel, pattern.origin));
}

/** A pattern as plain statements and tests. */
export function matchOf(receive: Receive): { bindings: Assign[]; tests: Expression[] } {
  const parts = partsOfPattern(receive);
  return {
    bindings: parts.flatMap(({ pattern, part }) => (pattern.kind === "bind" ? [assign(pattern.variable, part)] : [])),
    tests: parts.flatMap(({ pattern, part }) =>
      pattern.kind === "literal" ? [binary("==", part, literal(pattern.value, pattern.origin))] : [],
    ),
  };
}

/** A call's arguments as assignments made all at once, without those that change nothing. */
export const bindingsOf = ({ definition, arguments: given }: Call): Assign[] =>
  definition.parameters
    .map((parameter, i) => assign(parameter, given[i]))
    .filter(({ variable, value }) => value.kind !== "variable" || value.variable !== variable);
