import { evaluate } from "../language/evaluate.ts";
import type { Variable } from "../language/expression.ts";
import { showMessage, showValue } from "../language/value.ts";
import { type Local, localKey } from "../process/interpreter.ts";
import { liveAt } from "../process/liveness.ts";
import {
  hasEnded,
  observe,
  offersOf,
  type SystemState,
  type SystemStep,
  startsOf,
  stepsFrom,
} from "../process/simulator.ts";
import type { Component, System } from "../process/system.ts";
import type { Move, Step, TraceLifeline } from "./trace.ts";
import { distinguished, type Option, type Walker } from "./walker.ts";
import { listed } from "./words.ts";

export interface SystemOption extends Option<SystemState> {
  step: SystemStep;
}

/** What a component at rest is ready for, as a phrase. */
export function statusOf({ kind }: Component, local: Local): string {
  const { at, store } = local;
  const sends = at.branches.flatMap((branch) =>
    branch.kind === "send"
      ? offersOf(branch, store).map(({ payload }) => showMessage(branch.channel.name, payload))
      : [],
  );
  if (kind === "queue") return sends.length > 0 ? `has ${listed([...new Set(sends)], "or")} to deliver` : "is empty";
  if (sends.length > 0) return `is sending ${listed(sends, "or")}`;
  if (hasEnded(local)) return "has finished";
  // On a queue a chart takes everything, if only to discard it.
  const wanted = at.branches.filter(
    ({ body }) =>
      body.kind !== "do" || !body.statements.some((first) => first.kind === "mark" && first.what === "discarded"),
  );
  const awaited = [...new Set(wanted.map(({ channel }) => channel.name))];
  return awaited.length > 0 ? `waits for ${listed(awaited, "or")}` : "has no way to go on";
}

export class SystemWalker implements Walker<SystemState> {
  readonly lifelines: TraceLifeline[];
  readonly #system: System;

  constructor(system: System) {
    this.#system = system;
    this.lifelines = system.components.map(({ name, kind, origin }) => ({
      name,
      kind,
      element: kind === "queue" ? undefined : origin.element,
    }));
    if (system.routes.some(({ sender, receiver }) => sender === undefined || receiver === undefined)) {
      this.lifelines.push({ name: "Environment", kind: "environment" });
    }
  }

  starts(): SystemOption[] {
    return this.optionsOf(startsOf(this.#system));
  }

  next(state: SystemState): SystemOption[] {
    return this.optionsOf(stepsFrom(this.#system, state));
  }

  optionsOf(steps: SystemStep[]): SystemOption[] {
    return distinguished(steps.map((step) => ({ step, state: step.next, move: this.#moveOf(step) })));
  }

  identify(state: SystemState): string {
    return state.map((local) => local && localKey(local)).join("|");
  }

  view(state: SystemState): Omit<Step, keyof Move> {
    const seen = observe(this.#system, state);
    const view: Omit<Step, keyof Move> = { active: [], variables: [], statuses: [] };
    for (const [lifeline, component] of this.#system.components.entries()) {
      const local = state[lifeline];
      if (!local) continue;
      const { chart } = component;
      for (const { id, active } of chart?.states ?? []) if (evaluate(active, seen)) view.active.push(id);
      const shown: Variable[] = chart ? chart.variables : [...liveAt(local.at)];
      const counts = component.kind === "queue" && local.at.branches[0].channel.type.kind === "nothing";
      for (const variable of shown) {
        const value = local.store.get(variable)!;
        view.variables.push({
          lifeline,
          name: variable.name,
          value: showValue(counts && Array.isArray(value) ? value.length : value),
        });
      }
      view.statuses.push({ lifeline, text: statusOf(component, local) });
    }
    return view;
  }

  #moveOf({ route, payload, branches, marks, fault }: SystemStep): Move {
    const { components, hidden } = this.#system;
    const choices = marks.flatMap((mark) => (mark.what === "chose" ? [mark.choice] : []));
    // A chart's listener stands for many transitions; the marks say which of them fired.
    const places = branches.filter(
      ({ component, branch }) =>
        components[component].kind === "process" || (components[component].chart && branch.kind === "send"),
    );
    const origins = [
      ...places.map(({ component, branch }) =>
        components[component].chart ? { element: branch.origin.element } : branch.origin,
      ),
      ...marks.filter(({ what }) => what === "fired").map(({ origin }) => origin),
      ...(fault ? [fault.origin] : []),
    ];
    const common = {
      choices,
      origins,
      fault: fault && `${components[fault.component].name} goes wrong: ${fault.message}.`,
    };
    if (!route)
      return { ...common, key: ["start", ...choices].join(", "), kind: "start", label: "Start", hidden: false };
    const [from, to] = [route.sender ?? components.length, route.receiver ?? components.length];
    const label = showMessage(route.channel.name, payload);
    const discarded = marks.some(({ what }) => what === "discarded");
    const kind = route.delivery ? (discarded ? "discard" : "delivery") : "event";
    const key = [`${this.lifelines[from].name} to ${this.lifelines[to].name}: ${label}`, ...choices].join(", ");
    return { ...common, key, kind, label, hidden: !route.delivery && hidden.has(route.channel), from, to };
  }
}
