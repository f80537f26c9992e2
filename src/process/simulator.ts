import { evaluate, type Store } from "../language/evaluate.ts";
import type { Variable } from "../language/expression.ts";
import { product, valuesOf } from "../language/type.ts";
import type { Value } from "../language/value.ts";
import { type Fault, faultOf, type Local, type Run, run } from "./interpreter.ts";
import { isUrgent, type Route, type Rule, rulesOf, type System } from "./system.ts";
import {
  type Branch,
  type Internal,
  type Mark,
  matchOf,
  receivesOf,
  type Send,
  sendsOf,
  URGENT_KINDS,
} from "./tree.ts";

/** Where each component rests. One that went wrong at the very start rests nowhere. */
export type SystemState = (Local | undefined)[];

/** It has a `route`, an `internal` or `ticks`, unless it is the start. */
export interface SystemStep {
  route?: Route;
  internal?: Internal & { component: number };
  ticks?: number;
  /** Of the message that passes, or that a mishap befalls. */
  payload?: Value;
  /** The sender's and the receiver's, where those are components. */
  branches: { component: number; branch: Branch }[];
  marks: Mark[];
  next: SystemState;
  fault?: Fault & { component: number };
}

/** One component's part in a step. */
interface Part {
  component: number;
  branch?: Branch;
  run: Run;
}

function combine(state: SystemState, parts: Part[], route?: Route, payload?: Value): SystemStep {
  const step: SystemStep = { route, payload, branches: [], marks: [], next: [...state] };
  for (const { component, branch, run } of parts) {
    if (branch) step.branches.push({ component, branch });
    step.marks.push(...run.marks);
    if (run.fault) step.fault ??= { ...run.fault, component };
    else step.next[component] = run.local;
  }
  return step;
}

/** Every way in which the system can start. */
export function startsOf({ components }: System): SystemStep[] {
  const ways = components.map(({ start }, component) => run(start, new Map()).map((run) => ({ component, run })));
  const nowhere = components.map(() => undefined);
  return product(ways).map((parts) => combine(nowhere, parts));
}

/** What a process at rest offers to send by one of its branches. */
export function offersOf(branch: Send, resting: Store): { payload?: Value; store: Store }[] {
  const { each, payload } = branch;
  const stores = each
    ? Array.from({ length: evaluate(each.count, resting) as number }, (_, i) => new Map(resting).set(each.index, i))
    : [resting];
  return stores.map((store) => ({ store, payload: payload && evaluate(payload, store) }));
}

function receipts({ at, store: resting }: Local, component: number, route: Route, payload?: Value): Part[] {
  return receivesOf(at, route.channel).flatMap((branch): Part[] => {
    const store = new Map(resting).set(route.channel, payload!);
    const { bindings, tests } = matchOf(branch);
    for (const { variable, value } of bindings) store.set(variable, evaluate(value, store));
    try {
      if (![...tests, branch.guard].every((test) => evaluate(test, store))) return [];
    } catch (thrown) {
      return [{ component, branch, run: { marks: [], fault: faultOf(thrown) } }];
    }
    return run(branch.body, store).map((run) => ({ component, branch, run }));
  });
}

/** The ways in which a route's receiver takes one message, each with each way in which its sender goes on. */
export function stepsWith(route: Route, state: SystemState, payload?: Value, sent?: () => Part[]): SystemStep[] {
  const { receiver } = route;
  const taken = receiver === undefined ? [] : [receipts(state[receiver]!, receiver, route, payload)];
  if (taken[0]?.length === 0) return [];
  return product(sent ? [...taken, sent()] : taken).map((parts) => combine(state, parts, route, payload));
}

type Wanted = (payload?: Value) => boolean;

function messageSteps(route: Route, state: SystemState, wanted: Wanted): SystemStep[] {
  const { channel, sender } = route;
  if (sender === undefined) {
    const payloads = channel.type.kind === "nothing" ? [undefined] : valuesOf(channel.type);
    return payloads.filter(wanted).flatMap((payload) => stepsWith(route, state, payload));
  }
  const { at, store: resting } = state[sender]!;
  return sendsOf(at, channel, route.sync).flatMap((branch) =>
    offersOf(branch, resting).flatMap(({ payload, store }) => {
      const sent = (): Part[] => run(branch.body, store).map((run) => ({ component: sender, branch, run }));
      return wanted(payload) ? stepsWith(route, state, payload, sent) : [];
    }),
  );
}

function internalSteps(component: number, state: SystemState): SystemStep[] {
  const { at, store } = state[component]!;
  return (at.internals ?? []).flatMap((internal) =>
    (evaluate(internal.guard, store) ? run(internal.body, store) : []).map((run) => ({
      ...combine(state, [{ component, run }], undefined, internal.about && evaluate(internal.about, store)),
      internal: { ...internal, component },
    })),
  );
}

/** Every clock that is running, with the ticks that it has left. */
export const clocksOf = (
  { components }: System,
  state: SystemState,
): { component: number; clock: Variable; left: number }[] =>
  components.flatMap(({ clocks = [] }, component) =>
    clocks.flatMap((clock) =>
      ([state[component]?.store.get(clock) ?? []].flat() as number[])
        .filter((left) => left >= 0)
        .map((left) => ({ component, clock, left })),
    ),
  );

/** The ticks until a clock gets to 0; Infinity if none will. */
export const nextDeadline = (system: System, state: SystemState): number =>
  Math.min(...clocksOf(system, state).map(({ left }) => left || Infinity));

/** Time passes, no further than the next deadline. */
export function elapse({ components }: System, state: SystemState, ticks: number): SystemStep {
  const down = (left: Value): Value =>
    Array.isArray(left) ? left.map(down) : (left as number) > 0 ? (left as number) - ticks : left;
  const next = state.map((local, i) => {
    const { clocks } = components[i];
    if (!clocks) return local;
    const store = new Map(local!.store);
    for (const clock of clocks) store.set(clock, down(store.get(clock)!));
    return { at: local!.at, store };
  });
  return { ticks, branches: [], marks: [], next };
}

export const isMishap = ({ internal }: SystemStep): boolean => internal?.kind === "mishap";

const outranksTick = ({ route, internal }: SystemStep): boolean =>
  route ? isUrgent(route) : URGENT_KINDS.includes(internal!.kind);

/** The steps of one rule, in a fixed order; of a route's, only those whose payload is `wanted`. */
export function stepsBy(system: System, rule: Rule, state: SystemState, wanted: Wanted = () => true): SystemStep[] {
  if (rule === "tick") return stepsFrom(system, state).filter(({ ticks }) => ticks);
  return typeof rule === "number" ? internalSteps(rule, state) : messageSteps(rule, state, wanted);
}

export function stepsFrom(system: System, state: SystemState): SystemStep[] {
  const steps = rulesOf(system).flatMap((rule) => (rule === "tick" ? [] : stepsBy(system, rule, state)));
  const deadline = steps.some(outranksTick) ? Infinity : nextDeadline(system, state);
  return deadline === Infinity ? steps : [...steps, elapse(system, state, steps.length > 0 ? 1 : deadline)];
}

export const hasEnded = ({ at, store }: Local): boolean => evaluate(at.ended, store) === true;

/** The variables of every chart, its location among them, as a check's condition reads them. */
export function observe(system: System, state: SystemState): Store {
  const seen = new Map<Variable, Value>();
  for (const [i, { chart }] of system.components.entries()) {
    const local = state[i];
    if (!chart || !local?.at.configuration) continue;
    const { location, held } = local.at.configuration;
    seen.set(chart.location, evaluate(location, local.store));
    for (const variable of held) seen.set(variable, local.store.get(variable)!);
  }
  return seen;
}
