/** Events are small integers. A front end numbers its own from `FIRST_EVENT` and keeps their names. */
export const TAU = 0;
export const TICK = 1;
export const FIRST_EVENT = 2;

/** A transition system with numbered states, starting in state 0, that is explored only as far as it is asked. */
export interface Lts {
  /**
   * The transitions of a state as `[event, target, event, target, ...]`, in a fixed order. Targets are numbered
   * densely as they are first met. It may throw, when the model is at fault in that state.
   */
  row(state: number): ArrayLike<number>;
}

/** Components, and the rules by which they move together. */
export type Network = Table | Parallel | Relabel;

export interface Table {
  kind: "table";
  lts: Lts;
}

/**
 * Parts side by side. Tau never synchronises. A part's tick is a tau of the whole, which ticks once every part has.
 */
export interface Parallel {
  kind: "parallel";
  parts: Network[];
  /** Each group of parts, by index, that can perform the event together. No group means that it is blocked. */
  groups(event: number): number[][];
}

/** Hiding and renaming. It is not asked about tau or tick. */
export interface Relabel {
  kind: "relabel";
  part: Network;
  /** What the part's event becomes: `[TAU]` hides it, several offer a choice, none blocks it. */
  images(event: number): number[];
}
