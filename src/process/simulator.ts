import { evaluate, type Store } from "../language/evaluate.ts";
import type { Variable } from "../language/expression.ts";
import { product, valuesOf } from "../language/type.ts";
import type { Value } from "../language/value.ts";
import { type Fault, faultOf, type Local, type Run, run } from "./interpreter.ts";
import { mustEnd, type Route, type System } from "./system.ts";
import { type Branch, type Mark, matchOf, type Send } from "./tree.ts";

/** Where each component rests. One that went wrong at the very start rests nowhere. */
export type SystemState = (Local | undefined)[];

export interface SystemStep {
  /** None, at the start. */
  route?: Route;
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
  return at.branches.flatMap((branch): Part[] => {
    if (branch.kind !== "receive" || branch.channel !== route.channel) return [];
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

/** The steps that go by one route, in a fixed order; with `wanted`, only those whose payload it accepts. */
export function stepsBy(route: Route, state: SystemState, wanted?: (payload?: Value) => boolean): SystemStep[] {
  const { channel, sender, receiver } = route;
  const finish = (payload: Value | undefined, sent: () => Part[][]): SystemStep[] => {
    if (wanted && !wanted(payload)) return [];
    const taken = receiver === undefined ? [] : [receipts(state[receiver]!, receiver, route, payload)];
    if (taken[0]?.length === 0) return [];
    return product([...taken, ...sent()]).map((parts) => combine(state, parts, route, payload));
  };
  if (sender === undefined) {
    const payloads = channel.type.kind === "nothing" ? [undefined] : valuesOf(channel.type);
    return payloads.flatMap((payload) => finish(payload, () => []));
  }
  const { at, store: resting } = state[sender]!;
  return at.branches.flatMap((branch) => {
    if (branch.kind !== "send" || branch.channel !== channel || branch.sync !== route.sync) return [];
    return offersOf(branch, resting).flatMap(({ payload, store }) =>
      finish(payload, () => [run(branch.body, store).map((run) => ({ component: sender, branch, run }))]),
    );
  });
}

export const stepsFrom = (system: System, state: SystemState): SystemStep[] =>
  system.routes.flatMap((route) => stepsBy(route, state));

export const hasEnded = ({ at, store }: Local): boolean => evaluate(at.ended, store) === true;

export const allEnded = (system: System, state: SystemState): boolean =>
  mustEnd(system).every((component) => hasEnded(state[system.components.indexOf(component)]!));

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
