import { capitalised } from "../../language/names.ts";
import type { Component } from "../../process/system.ts";
import { type Line, line } from "../lines.ts";
import type { Vocabulary } from "./vocabulary.ts";

const SIGNALS = {
  fault: { meaning: "A value has left its range, or an index or a divisor is bad.", repeats: false },
  finished: { meaning: "Every chart is in a final state, which is no deadlock.", repeats: true },
  exited: { meaning: "Every process is done, which is no deadlock.", repeats: true },
  found: { meaning: "An observer has found what it looks for.", repeats: false },
};

type Signal = keyof typeof SIGNALS;

export const endSignal = (component?: Component): Signal => (component?.kind === "process" ? "exited" : "finished");

/** The events by which a script tells its assertions what is no message. Only those in use are declared. */
export class Signals {
  readonly #vocabulary: Vocabulary;
  readonly #used = new Set<Signal>();

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
  }

  /** The process that gives the signal. */
  process(signal: Signal): string {
    this.#used.add(signal);
    return this.#vocabulary.name(capitalised(signal));
  }

  /** The events of those signals that some process gives. */
  events(...signals: Signal[]): string[] {
    return signals.filter((signal) => this.#used.has(signal)).map((signal) => this.#vocabulary.name(signal));
  }

  declarations(): Line[][] {
    return [...this.#used].map((signal) => {
      const { meaning, repeats } = SIGNALS[signal];
      const [[event], process] = [this.events(signal), this.process(signal)];
      return [`-- ${meaning}`, `channel ${event}`, `${process} = ${event} -> ${repeats ? process : "STOP"}`].map(
        (text) => line(text),
      );
    });
  }
}
