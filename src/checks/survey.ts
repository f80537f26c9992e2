import type { Limits } from "../engine/question.ts";
import type { Channel } from "../language/declarations.ts";
import { attempt, type Id, type Origin } from "../language/diagnostic.ts";
import { evaluate, type Store } from "../language/evaluate.ts";
import { type Expression, literal, partsIn, rewrite, type Variable } from "../language/expression.ts";
import {
  clocksOf,
  hasEnded,
  observe,
  type SystemState,
  type SystemStep,
  startsOf,
  stepsFrom,
} from "../process/simulator.ts";
import type { ChartFace, System } from "../process/system.ts";
import type { Mark } from "../process/tree.ts";
import { SystemWalker } from "./system-walker.ts";

export type FacedTransition = ChartFace["transitions"][number];

/** About what the simulator needs to hold one state. */
export const STATE_BYTES = 2000;

/** A guard with one of its free choices made. */
export const settled = (guard: Expression, choice: string, value: boolean): Expression =>
  rewrite(guard, (part) => (part.kind === "name" && part.name === choice ? literal(value, part.origin) : undefined));

/** Whether a guard holds for some values of its free choices. */
export function canHold(guard: Expression, store: Store): boolean {
  const free = partsIn(guard).find(({ kind }) => kind === "name");
  if (free?.kind !== "name") return attempt([], () => evaluate(guard, store)) === true;
  return [true, false].some((value) => canHold(settled(guard, free.name, value), store));
}

export const isActive = ({ states }: ChartFace, state: Id, store: Store): boolean =>
  states.some(({ id, active }) => id === state && evaluate(active, store));

/** The transitions of a chart that a step fired, in order. */
export const firedIn = ({ marks }: SystemStep, { transitions }: ChartFace): FacedTransition[] =>
  marks.flatMap(({ what, origin }) => (what === "fired" && transitions.find(({ id }) => id === origin.element)) || []);

/** What has been seen to happen, in the runs of one system or of several. The engine knows no marks, so the simulator looks. */
export class Survey {
  /** The states that were active between steps. */
  readonly rested = new Set<Id>();
  readonly fired = new Set<Id>();
  /** The transitions whose message was on offer while their source was active. */
  readonly prompted = new Set<Id>();
  /** For a transition that was enabled and did not fire, those that did instead. */
  readonly beaten = new Map<Id, Id[]>();
  readonly races = new Set<Mark & { what: "race" }>();
  /** The messages that were on offer to a member of the system, each with a place that sends it. */
  readonly offered = new Map<Channel, Origin>();
  readonly handled = new Set<Channel>();
  /** The states at the top of a chart where it waited, unfinished, while the system went on; and those where it moved. */
  readonly waited = new Set<Id>();
  readonly moved = new Set<Id>();

  /** The clocks that ran, each with whether any time passed meanwhile. */
  readonly aged = new Map<Variable, boolean>();

  /** Visits the system's states until `enough`, or until there are none left. False if it had to leave some out. */
  explore(system: System, { seconds, bytes }: Limits, enough: () => boolean): boolean {
    const deadline = performance.now() + 1000 * seconds;
    const walker = new SystemWalker(system);
    const states = new Map<string, SystemState>();
    let sound = true;
    const take = (step: SystemStep): void => {
      for (const mark of step.marks) {
        if (mark.what === "fired") this.fired.add(mark.origin.element);
        if (mark.what === "race") this.races.add(mark);
      }
      if (step.fault) sound = false;
      else states.set(walker.identify(step.next), step.next);
    };
    startsOf(system).forEach(take);
    for (const state of states.values()) {
      if (performance.now() > deadline || states.size * STATE_BYTES > bytes) return false;
      const steps = stepsFrom(system, state);
      steps.forEach(take);
      this.#note(system, state, steps);
      if (enough()) return true;
    }
    return sound;
  }

  #note(system: System, state: SystemState, steps: SystemStep[]): void {
    const { components, routes } = system;
    const store = observe(system, state);
    for (const { clock, left } of clocksOf(system, state))
      if (left > 0 && !this.aged.get(clock))
        this.aged.set(
          clock,
          steps.some(({ ticks }) => ticks),
        );
    const offers = routes.filter(({ channel, sender, receiver }) => {
      if (receiver === undefined || sender === undefined) return receiver !== undefined;
      const send = state[sender]!.at.branches.find((branch) => branch.kind === "send" && branch.channel === channel);
      if (!send || (send.kind === "send" && send.each && evaluate(send.each.count, state[sender]!.store) === 0))
        return false;
      if (!this.offered.has(channel)) this.offered.set(channel, send.origin);
      return true;
    });
    for (const { route, marks } of steps) {
      if (route?.receiver === undefined || components[route.receiver].kind === "queue") continue;
      if (!marks.some(({ what }) => what === "discarded")) this.handled.add(route.channel);
    }
    for (const [i, { chart }] of components.entries()) {
      if (!chart) continue;
      for (const { id, active } of chart.states)
        if (!this.rested.has(id) && evaluate(active, store)) this.rested.add(id);
      const location = chart.states.find(({ name }) => name === store.get(chart.location))?.id;
      if (location !== undefined && !this.moved.has(location)) {
        const sending = state[i]!.at.branches.some(({ kind }) => kind === "send");
        if (steps.some((step) => firedIn(step, chart).length > 0 && step.next[i] !== state[i]))
          this.moved.add(location);
        else if (steps.length > 0 && !sending && !hasEnded(state[i]!)) this.waited.add(location);
      }
      for (const { id, source, hears, guard } of chart.transitions) {
        if (this.fired.has(id) || this.beaten.has(id) || !this.rested.has(source)) continue;
        const heard = offers.filter(({ receiver, channel }) => receiver === i && hears(channel.name));
        if (heard.length === 0 || !isActive(chart, source, store)) continue;
        this.prompted.add(id);
        const lost = steps.find(
          ({ route, payload }) =>
            heard.includes(route!) && canHold(guard(route!.channel), new Map(store).set(route!.channel, payload!)),
        );
        const winners = lost ? firedIn(lost, chart).filter((other) => other.hears(lost.route!.channel.name)) : [];
        if (winners.length > 0)
          this.beaten.set(
            id,
            winners.map((winner) => winner.id),
          );
      }
    }
  }
}
