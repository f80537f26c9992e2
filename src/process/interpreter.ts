import { MAX_GOTOS } from "../engine/commands.ts";
import { Mistake, type Origin } from "../language/diagnostic.ts";
import { evaluate, type Store } from "../language/evaluate.ts";
import type { Expression, Holder, Variable } from "../language/expression.ts";
import { holds, showType } from "../language/type.ts";
import { showValue, type Value } from "../language/value.ts";
import { type Lap, repeats } from "./lap.ts";
import { liveAt } from "./liveness.ts";
import type { Definition, Mark, Process, Select, Statement } from "./tree.ts";

/** A process at rest. */
export interface Local {
  at: Select;
  store: Store;
}

export interface Fault {
  /** An `endless` step is known to repeat itself; a `long` one was given up. */
  kind: "error" | "endless" | "long";
  /** A clause: `count would become 4, outside 0..3`. */
  message: string;
  origin: Origin;
}

/** One way in which a step of one process can go. */
export type Run = { marks: Mark[] } & ({ local: Local; fault?: undefined } | { fault: Fault; local?: undefined });

interface Visit {
  key: string;
  caller?: Visit;
}

interface Way {
  process: Process;
  store: Map<Variable, Value>;
  marks: Mark[];
  calls: number;
  visit?: Visit;
  lap?: Lap;
}

/** So many calls in one step are ordinary, and are not watched for repeats. */
const UNWATCHED_CALLS = 8;

/** A lap starts at each call whose number is a power of two, up to this one. */
const LAST_LAP = 256;

/** A step with so many marks prints no more. */
const MAX_LOGGED = 1000;

const serials = new WeakMap<Select | Definition, number>();
let nextSerial = 0;

function keyOf(place: Select | Definition, values: (Value | undefined)[]): string {
  if (!serials.has(place)) serials.set(place, nextSerial++);
  return `${serials.get(place)}${JSON.stringify(values)}`;
}

/** Equal for equal states of one process. */
export const localKey = ({ at, store }: Local): string =>
  keyOf(
    at,
    [...liveAt(at)].map((variable) => store.get(variable)),
  );

function checked(expression: Expression, store: Store, into: Holder, verb: string): Value {
  const value = evaluate(expression, store);
  if (!into.declared || holds(into.type, value)) return value;
  const message = `${into.name} would ${verb} ${showValue(value)}, outside ${showType(into.type)}`;
  throw new Mistake("fault", message, expression.origin);
}

function execute(statements: Statement[], way: Way): void {
  for (const statement of statements) {
    if (statement.kind === "assign") {
      const { variable, value } = statement;
      if (way.lap && variable.fifo && value.kind === "apply" && value.builtin === "remove") {
        const [item] = way.store.get(variable) as Value[];
        way.lap = { ...way.lap, taken: [...way.lap.taken, { queue: variable, item }] };
      }
      way.store.set(variable, checked(value, way.store, variable, "become"));
    } else if (statement.kind === "if")
      execute(evaluate(statement.test, way.store) ? statement.yes : statement.no, way);
    else if (statement.what === "log") {
      if (way.marks.length >= MAX_LOGGED) continue;
      way.marks = [...way.marks, { ...statement, printed: statement.values.map((v) => print(v, way.store)).join(" ") }];
    } else if (!way.marks.includes(statement)) way.marks = [...way.marks, statement];
  }
}

/** A log changes nothing, so a value that cannot be worked out is only told of. */
function print(value: Expression, store: Store): string {
  try {
    return showValue(evaluate(value, store));
  } catch (thrown) {
    return `(${faultOf(thrown).message})`;
  }
}

export const faultOf = (thrown: unknown): Fault => {
  if (!(thrown instanceof Mistake)) throw thrown;
  return { kind: "error", message: thrown.message, origin: thrown.diagnostic.origin };
};

/**
 * Every way in which a process can come to rest. It walks the tree with plain values, and shares nothing with the
 * engine's generated code, so that each can check the other.
 */
export function run(start: Process, initial: Store): Run[] {
  const runs: Run[] = [];
  const seen = new Set<string>();
  const ways: Way[] = [{ process: start, store: new Map(initial), marks: [], calls: 0 }];
  let fuel = MAX_GOTOS;

  /** Takes one way as far as its next fork, or its end. */
  const follow = (way: Way): Run | undefined => {
    const fork = (forks: Partial<Way>[]): undefined => {
      for (const change of forks.toReversed()) ways.push({ ...way, store: new Map(way.store), ...change });
    };
    for (;;) {
      const { process, store, marks } = way;
      switch (process.kind) {
        case "do":
          execute(process.statements, way);
          way.process = process.next;
          break;
        case "if":
          way.process = evaluate(process.test, store) ? process.yes : process.no;
          break;
        case "choose":
          return fork(process.options.map((option) => ({ process: option })));
        case "pick": {
          const { variable, values, next } = process;
          const different = new Map(values.map((each) => evaluate(each, store)).map((v) => [JSON.stringify(v), v]));
          return fork(
            [...different.values()].map((value) => {
              const choice = variable.purpose ? showValue(value) : `${variable.name} is ${showValue(value)}`;
              const chosen: Mark[] =
                different.size > 1 ? [{ kind: "mark", what: "chose", choice, origin: variable.origin }] : [];
              return { process: next, store: new Map(store).set(variable, value), marks: [...marks, ...chosen] };
            }),
          );
        }
        case "call": {
          const { definition, origin } = process;
          const values = process.arguments.map((given, i) => checked(given, store, definition.parameters[i], "become"));
          if (++way.calls > UNWATCHED_CALLS || ways.length + runs.length > UNWATCHED_CALLS) {
            const key = keyOf(definition, values);
            if (seen.has(key)) {
              let visit = way.visit;
              while (visit && visit.key !== key) visit = visit.caller;
              return visit && { marks, fault: { kind: "endless", message: "its step never ends", origin } };
            }
            if (way.lap?.definition === definition && repeats(way.lap, values)) {
              const message = "its step never ends, and keeps sending or raising events";
              return { marks, fault: { kind: "endless", message, origin } };
            }
            if (Number.isInteger(Math.log2(way.calls)) && way.calls <= LAST_LAP)
              way.lap = { definition, values, taken: [] };
            else if (way.calls > 2 * LAST_LAP) way.lap = undefined;
            seen.add(key);
            way.visit = { key, caller: way.visit };
            fuel -= Math.ceil(key.length / 100);
            if (fuel <= 0) {
              ways.length = 0;
              return { marks, fault: { kind: "long", message: "its step goes on too long to follow", origin } };
            }
          }
          way.store = new Map(definition.parameters.map((parameter, i) => [parameter, values[i]]));
          way.process = definition.body;
          break;
        }
        case "select":
          for (const branch of process.branches) {
            if (branch.kind === "send" && branch.payload && !branch.each) {
              checked(branch.payload, store, branch.channel, "carry");
            }
          }
          return { marks, local: { at: process, store } };
      }
    }
  };

  for (let way = ways.pop(); way; way = ways.pop()) {
    try {
      const ended = follow(way);
      if (ended) runs.push(ended);
    } catch (thrown) {
      runs.push({ marks: way.marks, fault: faultOf(thrown) });
    }
  }
  return runs.length > 1 ? distinct(runs) : runs;
}

/** Of runs that differ only in their free choices, or that go wrong alike, the first. */
function distinct(runs: Run[]): Run[] {
  const firsts = new Map<string, Run>();
  for (const each of runs) {
    const deeds = each.marks
      .filter(({ what }) => what !== "chose")
      .map(({ what, origin }) => `${what} ${origin.element}`);
    const key = each.fault ? each.fault.message : `${localKey(each.local)} ${[...new Set(deeds)].sort()}`;
    if (!firsts.has(key)) firsts.set(key, each);
  }
  return [...firsts.values()];
}
