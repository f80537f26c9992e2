import { branchesOf, type Component, isTimed, isUrgent, type System } from "../../process/system.ts";
import { indent, type Line, line, surround, wrapped } from "../lines.ts";
import type { Ports } from "./ports.ts";
import { inTime, ownEvent, ownEventsOf } from "./time.ts";
import { productions, type Vocabulary } from "./vocabulary.ts";

const unique = (names: string[]): string[] => [...new Set(names)];

export const blocking = (process: string, events: string[]): string =>
  events.length > 0 ? `(${process} [| ${productions(events)} |] STOP)` : process;

export const renamed = (process: string, pairs: string[][]): string => {
  const changes = pairs.filter(([from, to]) => from !== to).map((pair) => pair.join(" <- "));
  return changes.length > 0 ? `${process}[[ ${changes.join(", ")} ]]` : process;
};

/** One system in CSPm: its components in parallel, and the same as a specification sees it. */
export class Composition {
  readonly #system: System;
  readonly #ports: Ports;
  readonly #vocabulary: Vocabulary;
  /** The components in parallel, with nothing hidden. */
  readonly parts: string;

  constructor(system: System, ports: Ports, vocabulary: Vocabulary) {
    this.#system = system;
    this.#ports = ports;
    this.#vocabulary = vocabulary;
    this.parts = vocabulary.name(this, `${system.name}_parts`);
  }

  /** What each of the system's routes is called in `parts`, and then its other steps. */
  get messages(): string[] {
    const system = this.#system;
    return [...system.routes.map((route) => this.#ports.along(route, system).joined), ...this.#own()];
  }

  #own(...kinds: Parameters<typeof ownEvent>[0][]): string[] {
    return ownEventsOf(this.#system.components)
      .filter((kind) => kinds.length === 0 || kinds.includes(kind))
      .map((kind) => ownEvent(kind, this.#vocabulary));
  }

  /** `signalsOf` gives the checks' own events that a component takes part in; `signals` are all of those. */
  lines(
    startOf: (component: Component) => string,
    signalsOf: (component: Component) => string[],
    signals: string[],
  ): Line[] {
    const [system, ports, vocabulary] = [this.#system, this.#ports, this.#vocabulary];
    const { components, routes, hidden, origin } = system;
    const ends = routes.map((route) => ({ route, ...ports.along(route, system) }));
    const known = new Set<string>();
    const tock = this.#own("tock");
    const parallel = components.flatMap((component, i) => {
      const pairs = ends.flatMap(({ route, sender, receiver, joined }) => [
        ...(route.sender === i ? [[sender, joined]] : []),
        ...(route.receiver === i ? [[receiver, joined]] : []),
      ]);
      const events = [
        ...pairs.map(([, joined]) => joined),
        ...signalsOf(component),
        ...(isTimed(component) ? tock : []),
      ];
      const shared = events.filter((event) => known.has(event));
      for (const event of events) known.add(event);
      const operand = inTime(renamed(startOf(component), pairs), component, system, vocabulary);
      if (i === 0) return line(`${"(".repeat(components.length - 1)}${operand}`, [origin]);
      return [
        line(shared.length > 0 ? `[| ${productions(shared)} |]` : "|||", [origin]),
        line(`${operand})`, [origin]),
      ];
    });
    const unrouted = unique(components.flatMap(branchesOf).map((branch) => ports.of(branch))).filter(
      (port) => !known.has(port),
    );
    const events = ends
      .filter(({ route }) => !route.delivery)
      .map(({ route, joined }) => [joined, vocabulary.name(route.channel)]);
    const unseen = ends.flatMap(({ route: { delivery, channel }, joined }) =>
      delivery ? [joined] : hidden.has(channel) ? [vocabulary.name(channel)] : [],
    );
    unseen.push(...this.#own());
    const joined = [
      ...(parallel.length > 0 ? parallel : [line("STOP")]),
      ...(unrouted.length > 0 ? wrapped("[| {| ", unrouted, ", ", " |} |] STOP", [origin]) : []),
    ];
    const [mishap] = this.#own("mishap");
    return [
      line(`${this.parts} =`, [origin]),
      ...indent(tock.length > 0 ? this.#prioritised(joined, unique(components.flatMap(signalsOf))) : joined),
      ...(mishap
        ? indent([line(`[| {${mishap}} |] CHAOS({${mishap}}) -- A mishap need never happen.`, [origin])])
        : []),
      line(`${vocabulary.name(system)} =`, [origin]),
      ...indent([line(renamed(blocking(this.parts, signals), events), [origin])]),
      ...(unseen.length > 0 ? indent(wrapped("\\ {| ", unique(unseen), ", ", " |}", [origin])) : []),
    ];
  }

  /** Holds the tick back while something urgent can happen, and once one of `probes` has stopped a component. */
  #prioritised(joined: Line[], probes: string[]): Line[] {
    const { routes, origin } = this.#system;
    const { messages } = this;
    const urgent = [...messages.filter((_, i) => routes[i] && isUrgent(routes[i])), ...this.#own("timeout", "self")];
    const tock = this.#own("tock");
    const stops = probes.map((probe) => `${probe} -> RUN({${probe}})`).join(" [] ");
    const stopped = line(`[| ${productions([...tock, ...probes])} |] (RUN(${productions(tock)}) /\\ (${stops}))`, [
      origin,
    ]);
    return [
      line("prioritise(", [origin]),
      ...indent([
        ...surround("", probes.length > 0 ? [...joined, stopped] : joined, ","),
        ...(urgent.length > 0 ? wrapped("<{| ", urgent, ", ", " |},", [origin]) : [line("<{},", [origin])]),
        line(` ${productions(tock)}>)`, [origin]),
      ]),
    ];
  }
}
