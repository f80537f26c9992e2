import { counted } from "../language/counted.ts";
import { constantExpression } from "../language/declarations.ts";
import { attempt, type Diagnostic, isError, Mistake } from "../language/diagnostic.ts";
import { showDuration } from "../language/duration.ts";
import { evaluate } from "../language/evaluate.ts";
import { describeType, join } from "../language/type.ts";
import { typeOf } from "../language/typing.ts";
import type { Value } from "../language/value.ts";
import { isPseudo, type Project } from "../model/project.ts";
import {
  elapse,
  isMishap,
  nextDeadline,
  observe,
  type SystemState,
  type SystemStep,
  startsOf,
  stepsBy,
  stepsWith,
} from "../process/simulator.ts";
import { type Rule, rulesOf, type System } from "../process/system.ts";
import { receivesOf } from "../process/tree.ts";
import { designOf } from "../system/design.ts";

export interface GivenEvent {
  event: string;
  data?: Value;
  /** The time that passes before it is sent. */
  afterMs?: number;
}

/** A configuration is the names of the active atomic states. After an error the run goes no further. */
export interface EventRun {
  diagnostics: Diagnostic[];
  initial: string[];
  steps: { configuration: string[] }[];
  /** Once the timers have run out. */
  final: string[];
}

/** The steps that a system may take by itself between two events. */
const MAX_STEPS = 100_000;

/** After the last event, time passes as far as this many deadlines. */
const MAX_DEADLINES = 1000;

/** Sends the events to the project's first system. No mishap happens, and of several possible steps the first is taken. */
export function runEvents(project: Project, events: GivenEvent[]): EventRun {
  const extraInputs = events.map(({ event, data }) => ({ name: event, payload: data }));
  const { systems, diagnostics } = designOf(project, { extraInputs, unit: 1 });
  const result: EventRun = { diagnostics, initial: [], steps: [], final: [] };
  if (diagnostics.some(isError)) return result;
  const [system] = systems.values();
  const states = project.charts.flatMap((chart) => chart.states).filter((state) => !isPseudo(state));
  const parents = new Set(states.map(({ parent }) => parent));
  attempt(diagnostics, () => {
    const runner = new Runner(system);
    const configuration = (): string[] => {
      const seen = observe(system, runner.state);
      return system.components
        .flatMap(({ chart }) => chart?.states ?? [])
        .filter(({ id, active }) => !parents.has(id) && evaluate(active, seen))
        .map(({ name }) => name);
    };
    result.initial = configuration();
    for (const { event, data, afterMs = 0 } of events) {
      runner.send(event, data, afterMs);
      result.steps.push({ configuration: configuration() });
    }
    const elapsed = runner.runOut();
    result.final = configuration();
    if (elapsed === undefined) return;
    const message = `Timers are still running after ${counted(MAX_DEADLINES, "deadline")}; the run ends ${showDuration(elapsed)} after its last event.`;
    diagnostics.push({ severity: "warning", code: "endless-timers", message, origin: originOf(system) });
  });
  return result;
}

const originOf = ({ components, origin }: System): Diagnostic["origin"] => components[0]?.origin ?? origin;

/** One run of a system whose tick is a millisecond. Between calls it has nothing to do but wait. */
class Runner {
  state: SystemState = [];
  readonly #system: System;
  readonly #ownRules: Rule[];
  #fuel = MAX_STEPS;

  constructor(system: System) {
    this.#system = system;
    this.#ownRules = rulesOf(system).filter((rule) =>
      typeof rule === "object" ? rule.sender !== undefined : rule !== "tick",
    );
    this.#take(startsOf(system)[0]);
  }

  /** An event that nothing takes is no step. */
  send(event: string, data: Value | undefined, afterMs: number): void {
    this.#fuel = MAX_STEPS;
    for (let left = afterMs; left > 0; ) left -= this.#wait(left);
    const routes = this.#system.routes.filter(({ channel, sender }) => sender === undefined && channel.name === event);
    for (const { channel, receiver } of routes) {
      const reader = receivesOf(this.state[receiver!]!.at, channel).find(({ pattern }) => pattern.kind !== "any");
      if (!reader || (data !== undefined && join(channel.type, typeOf(constantExpression(data, reader.origin)))))
        continue;
      throw new Mistake("type", `${event} needs data that is ${describeType(channel.type)}.`, reader.origin);
    }
    this.#take(routes.flatMap((route) => stepsWith(route, this.state, data))[0]);
  }

  /** Lets the timers run out. If they do not, it gives the time that has passed. */
  runOut(): number | undefined {
    this.#fuel = MAX_STEPS;
    let elapsed = 0;
    for (let deadlines = 0; nextDeadline(this.#system, this.state) < Infinity; deadlines++) {
      if (deadlines === MAX_DEADLINES) return elapsed;
      elapsed += this.#wait(Infinity);
    }
    return undefined;
  }

  /** Time passes, as far as the next deadline at most. */
  #wait(most: number): number {
    const ticks = Math.min(most, nextDeadline(this.#system, this.state));
    this.#take(elapse(this.#system, this.state, ticks));
    return ticks;
  }

  /** Takes the step, and all that follow by themselves. */
  #take(first: SystemStep | undefined): void {
    for (let step = first; step; step = this.#ownStep()) {
      const { fault } = step;
      if (fault) {
        const message = `${this.#system.components[fault.component].name} goes wrong: ${fault.message}.`;
        throw new Mistake("fault", message, fault.origin);
      }
      if (this.#fuel-- === 0) {
        const message = `The run takes more than ${counted(MAX_STEPS, "step")} without an event, and is given up.`;
        throw new Mistake("too-long", message, originOf(this.#system));
      }
      this.state = step.next;
    }
  }

  #ownStep(): SystemStep | undefined {
    for (const rule of this.#ownRules) {
      const step = stepsBy(this.#system, rule, this.state).find((each) => !isMishap(each));
      if (step) return step;
    }
    return undefined;
  }
}
