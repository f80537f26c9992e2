import type { Process, Script } from "../csp/script.ts";
import { TAU } from "../engine/network.ts";
import type { Move, Step, TraceLifeline } from "./trace.ts";
import { distinguished, type Option, type Walker } from "./walker.ts";
import { listed } from "./words.ts";

export interface ScriptOption extends Option<Process> {
  event: number;
}

const LONGEST_NAME = 32;

/** Steps through a CSPm process. */
export class ScriptWalker implements Walker<Process> {
  readonly lifelines: TraceLifeline[];
  readonly #script: Script;
  readonly #process: Process;

  constructor(script: Script, process: Process, text: string) {
    this.#script = script;
    this.#process = process;
    this.lifelines = [
      { name: text.length <= LONGEST_NAME ? text : "The process", kind: "process" },
      { name: "Environment", kind: "environment" },
    ];
  }

  starts(): Option<Process>[] {
    return [
      {
        state: this.#process,
        move: { key: "start", kind: "start", label: "Start", hidden: false, choices: [], origins: [] },
      },
    ];
  }

  next(state: Process): ScriptOption[] {
    const options = this.#script.transitions(state).map(({ event, hidden, target, origins }): ScriptOption => {
      const shown = hidden ?? event;
      const label = shown === TAU ? "An internal step" : this.#script.eventName(shown);
      const kind = shown === TAU ? "internal" : "event";
      const move: Move = {
        key: label,
        kind,
        label,
        hidden: hidden !== undefined,
        from: 0,
        to: event === TAU ? 0 : 1,
        choices: [],
        origins,
      };
      return { event, state: target, move };
    });
    return distinguished(options);
  }

  identify(state: Process): Process {
    return state;
  }

  view(state: Process): Omit<Step, keyof Move> {
    const events = new Set(this.#script.transitions(state).map(({ event }) => event));
    const unstable = events.delete(TAU);
    const offers = `offers ${listed(
      [...events].map((event) => this.#script.eventName(event)),
      "or",
    )}`;
    const text = events.size > 0 ? offers : unstable ? "can only go on by itself" : "can do nothing more";
    return { active: [], variables: [], statuses: [{ lifeline: 0, text }] };
  }
}

/** The events that a specification allows after a trace, by its plain semantics. */
function allowedAfter(script: Script, specification: Process, trace: number[]): number[] {
  const movesOf = (from: Process[]): ReturnType<Script["transitions"]> => {
    const states = new Set(from);
    const visible: ReturnType<Script["transitions"]> = [];
    for (const state of states) {
      for (const move of script.transitions(state)) {
        if (move.event === TAU) states.add(move.target);
        else visible.push(move);
      }
    }
    return visible;
  };
  const last = trace.reduce(
    (moves, event) => movesOf(moves.filter((move) => move.event === event).map(({ target }) => target)),
    movesOf([specification]),
  );
  return [...new Set(last.map(({ event }) => event))];
}

/**
 * The rest of a sentence about the last of `trace`: when it came, and what `name` allows instead. Undefined if the
 * specification allows that event after all.
 */
export function refusalOf(script: Script, specification: Process, name: string, trace: number[]): string | undefined {
  const before = trace.slice(0, -1);
  const allowed = allowedAfter(script, specification, before);
  if (allowed.includes(trace.at(-1)!)) return undefined;
  const when = before.length > 0 ? `after ${script.eventName(before.at(-1)!)}` : "first";
  const instead =
    allowed.length > 0
      ? `only ${listed(
          allowed.map((event) => script.eventName(event)),
          "or",
        )}`
      : "nothing";
  return `${when}, but ${name.length <= LONGEST_NAME ? name : "the specification"} allows ${instead} there.`;
}
