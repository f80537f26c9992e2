import type { Channel } from "../language/declarations.ts";
import type { Id, Origin } from "../language/diagnostic.ts";
import type { Expression, Variable } from "../language/expression.ts";
import { type Branch, type Definition, type Internal, type Process, reach } from "./tree.ts";

/** Sequential processes side by side, and the ways in which they pass messages. */
export interface System {
  name: string;
  origin: Origin;
  components: Component[];
  routes: Route[];
  /** The channels that a specification does not see. */
  hidden: ReadonlySet<Channel>;
  /** The milliseconds of one tick. */
  unit: number;
}

export interface Component {
  name: string;
  kind: "chart" | "process" | "queue";
  origin: Origin;
  start: Process;
  /** All that it calls, and in a chart those of the states that nothing leads to as well. */
  definitions: Definition[];
  /**
   * The variables that time counts down, wherever the component rests, in the design's units. Each is an integer or a
   * list of them, and stays at 0 when it gets there; -1 is a timer that is not running. All are live at every rest.
   */
  clocks?: Variable[];
  /** How often it may crash. */
  crashes?: number;
  chart?: ChartFace;
}

/** What a check or the player may know of a chart. */
export interface ChartFace {
  /** Holds the name of the active state outside every region. Each `Select` of the chart says what that is. */
  location: Variable;
  /** The user's own. */
  variables: Variable[];
  /** Each holds the name of the active state in one orthogonal region, while that region is active. */
  regions: Variable[];
  states: { id: Id; name: string; active: Expression }[];
  /** `guard` reads the variables above, and the channel for the payload; a name left in it is a free choice. */
  transitions: {
    id: Id;
    source: Id;
    hears(event: string | undefined): boolean;
    guard(channel?: Channel): Expression;
    /** Of its timer, if it has one. */
    clock?: Variable;
  }[];
  /** The guards that are only a name. */
  freeChoices: string[];
}

/** One kind of step of a system: a message goes from one component to another. A missing end is the environment. */
export interface Route {
  channel: Channel;
  sender?: number;
  receiver?: number;
  /** Which of the sender's sends take this route. */
  sync: boolean;
  /** A queue hands on a message, which is no second event. */
  delivery: boolean;
}

/** The environment may take its time, and so may a queue until a message is overdue. Any other route outranks the tick. */
export const isUrgent = ({ sender, delivery, sync }: Route): boolean => sender !== undefined && (sync || !delivery);

/** A kind of step: a message by a route, the internal steps of the component with that index, or the tick. */
export type Rule = Route | number | "tick";

const knownRules = new WeakMap<System, Rule[]>();

/** The routes come first, and the tick last. */
export function rulesOf(system: System): Rule[] {
  const { routes, components } = system;
  if (!knownRules.has(system)) {
    const movers = components.flatMap((component, i) => (internalsOf(component).length > 0 ? [i] : []));
    knownRules.set(system, [...routes, ...movers, ...(components.some(isTimed) ? ["tick" as const] : [])]);
  }
  return knownRules.get(system)!;
}

export const isTimed = ({ clocks = [] }: Component): boolean => clocks.length > 0;

/** The components that must all have ended for a standstill to be no deadlock: the charts, or else the processes. */
export function mustEnd({ components }: System): Component[] {
  const charts = components.filter(({ kind }) => kind === "chart");
  return charts.length > 0 ? charts : components.filter(({ kind }) => kind === "process");
}

export const processesOf = ({ start, definitions }: Component): Process[] =>
  reach(start, ...definitions.map(({ body }) => body)).processes;

export const branchesOf = (component: Component): Branch[] =>
  processesOf(component).flatMap((process) => (process.kind === "select" ? process.branches : []));

export const internalsOf = (component: Component): Internal[] =>
  processesOf(component).flatMap((process) => (process.kind === "select" && process.internals) || []);
