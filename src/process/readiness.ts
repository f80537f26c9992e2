import type { Command } from "../engine/commands.ts";
import { type Channel, constantExpression } from "../language/declarations.ts";
import { Mistake } from "../language/diagnostic.ts";
import { all, binary, type Expression, not, rewrite, type Variable, variablesIn } from "../language/expression.ts";
import { definedness } from "../language/safety.ts";
import { countOf, MAX_INT, valuesOf } from "../language/type.ts";
import { BLOCKED, branch, type Memory, sequence } from "./memory.ts";
import {
  arithmetic,
  asWord,
  both,
  constant,
  either,
  less,
  NONE,
  type Packed,
  type Places,
  pack,
  type Word,
} from "./packing.ts";
import { type Component, isUrgent, type Route, type System } from "./system.ts";
import { type Internal, matchOf, type Receive, receivesOf, type Select, sendsOf, URGENT_KINDS } from "./tree.ts";

/** A component's variables, and where it rests. */
interface Resting extends Places {
  component: Component;
  byRest(valueAt: (select: Select) => Word): Word;
}

/** So many payloads of an input are put to its guards, one by one. */
const MAX_PAYLOADS = 1024;

/** Joined by halves, so that the term stays shallow. */
function some(tests: Word[]): Word {
  const half = tests.length >> 1;
  return half === 0 ? (tests[0] ?? constant(0)) : either(some(tests.slice(0, half)), some(tests.slice(half)));
}

/** Whether a receive takes the message in its channel. With a guard that cannot be worked out it does, and goes wrong. */
function acceptance(receive: Receive): Expression {
  const { bindings, tests } = matchOf(receive);
  const guard = all([...tests, receive.guard], receive.origin);
  return rewrite(binary("||", not(definedness(guard)), guard), (part) =>
    part.kind === "variable" ? bindings.find(({ variable }) => variable === part.variable)?.value : undefined,
  );
}

const testOf = (condition: Expression, part: Places, given?: Variable, value = NONE): Word =>
  asWord(pack(condition, placesWith(part, given, value)));

const placesWith = (part: Places, given: Variable | undefined, value: Packed): Places => ({
  placeOf: (variable) => (variable === given ? value : part.placeOf(variable)),
  codeOf: (name) => part.codeOf(name),
});

const wordsIn = (place: Packed): Word[] =>
  place.kind === "word" ? [place] : place.kind === "none" ? [] : place.items.flatMap(wordsIn);

const clocksIn = (parts: Resting[]): Word[] =>
  parts.flatMap((part) => (part.component.clocks ?? []).flatMap((clock) => wordsIn(part.placeOf(clock))));

/** Tests on a state for whether a kind of step can happen there. The engine's rules cannot ask that of each other. */
export class Readiness {
  readonly #routes: Route[];
  readonly #parts: Resting[];

  constructor({ routes }: System, parts: Resting[]) {
    this.#routes = routes;
    this.#parts = parts;
  }

  urgent(): Word {
    return some([this.#internal(URGENT_KINDS), ...this.#routes.filter(isUrgent).map((route) => this.#passable(route))]);
  }

  /** An input, a spontaneous step, or a delivery that may yet wait. */
  leisurely(): Word {
    const routes = this.#routes.filter((route) => !isUrgent(route));
    return some([this.#internal(["spontaneous"]), ...routes.map((route) => this.#passable(route))]);
  }

  mishap(): Word {
    return this.#internal(["mishap"]);
  }

  running(): Word {
    return some(clocksIn(this.#parts).map((clock) => less(constant(0), clock)));
  }

  progress(): Word {
    return some([this.running(), this.urgent(), this.leisurely()]);
  }

  #internal(kinds: Internal["kind"][]): Word {
    const enabled = (part: Resting): Word =>
      part.byRest(({ internals = [] }) =>
        some(internals.filter(({ kind }) => kinds.includes(kind)).map(({ guard }) => testOf(guard, part))),
      );
    return some(this.#parts.map(enabled));
  }

  #passable({ channel, sender, receiver, sync }: Route): Word {
    const [from, to] = [sender, receiver].map((i) => (i === undefined ? undefined : this.#parts[i]));
    let choosy = false;
    const taken = (payload: Packed): Word =>
      to?.byRest((select) => {
        const tests = receivesOf(select, channel).map(acceptance);
        choosy ||= tests.some((test) => variablesIn(test).includes(channel));
        return some(tests.map((test) => testOf(test, to, channel, payload)));
      }) ?? constant(1);
    // Unless a guard reads the payload, one test serves for all of them.
    const ready = taken(NONE);
    if (!from) return choosy ? some(payloadsOf(channel, to!).map(taken)) : ready;
    const offered = from.byRest((select) =>
      some(
        sendsOf(select, channel, sync).flatMap(({ each, payload }) => {
          const count = each ? asWord(pack(each.count, from)) : constant(1);
          return Array.from({ length: count.max }, (_, i) => {
            const there = less(constant(i), count);
            if (!choosy || !payload) return there;
            return both(there, taken(pack(payload, placesWith(from, each?.index, constant(i)))));
          });
        }),
      ),
    );
    return choosy ? offered : both(offered, ready);
  }
}

function payloadsOf({ name, type, origin }: Channel, places: Places): Packed[] {
  if (countOf(type) <= MAX_PAYLOADS)
    return valuesOf(type).map((value) => pack(constantExpression(value, origin), places));
  const message = `With timers or faults, an input that a guard reads may have ${MAX_PAYLOADS} payloads; narrow ${name}.`;
  throw new Mistake("too-large", message, origin);
}

/** The rule of time: one tick if something else could happen first, and otherwise all up to the next deadline. */
export function tickOf(readiness: Readiness, parts: Resting[], memory: Memory): Command {
  const clocks = clocksIn(parts).filter(({ max }) => max > 0);
  const ticks = memory.word({ min: 1, max: MAX_INT }, true);
  const put = (place: Word, { term }: Word): Command => ({
    kind: "assign",
    variable: memory.slotOf(place),
    value: term,
  });
  const runs = (clock: Word): Word => less(constant(0), clock);
  const toDeadline = sequence(
    put(ticks, constant(MAX_INT)),
    ...clocks.map((clock) => branch(both(runs(clock), less(clock, ticks)), put(ticks, clock))),
  );
  const pass = sequence(
    branch(readiness.urgent(), BLOCKED),
    branch(either(readiness.leisurely(), readiness.mishap()), put(ticks, constant(1)), toDeadline),
    ...clocks.map((clock) => branch(runs(clock), put(clock, arithmetic("-", clock, ticks)))),
  );
  return branch(readiness.running(), pass, BLOCKED);
}
