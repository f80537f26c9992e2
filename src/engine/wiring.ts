import type { Budget } from "./budget.ts";
import { Field, type Layout } from "./layout.ts";
import { type Lts, type Network, TAU, TICK } from "./network.ts";

/** What a component offers, for ever, once it has ticked. A parallel ticks by synchronising on it. */
export const ENDED = -1;
/** The one state after any tick. */
const OMEGA = -1;
const SKIP: Lts = { row: () => [TICK, 1] };

/** When a port and all its partners have a move, their parent has one on `result`. */
interface Route {
  partners: Port[];
  result: Port;
}

/** One event of one component. */
export class Port {
  /** The round of `Moves` in which it last had a move, and the first and last of those moves. */
  round = 0;
  first = 0;
  last = 0;
  /** The routes that it leads, found when it first has a move. */
  routes: Route[] | undefined = undefined;

  constructor(
    readonly owner: Component,
    readonly event: number,
  ) {}
}

export class Component {
  readonly ports = new Map<number, Port>();
  /** The first `offerCount` of these have moves in the current round. */
  readonly offers: Port[] = [];
  offerCount = 0;
  /** Given by the parent. The root has none. */
  routesFor: ((event: number) => Route[]) | undefined = undefined;

  port(event: number): Port {
    if (!this.ports.has(event)) this.ports.set(event, new Port(this, event));
    return this.ports.get(event)!;
  }
}

/** A table as far as it has been read. It has its own dense codes for states, since tables are shared. */
export class Leaf {
  readonly component = new Component();
  /** By code, where the state's transitions lie in `ports` and `targets`. An unread row starts at -1. */
  readonly starts = [-1];
  readonly ends = [-1];
  readonly ports: Port[] = [];
  readonly targets: number[] = [];
  private readonly states = [0];
  /** By state, counting from `OMEGA`. */
  private readonly codes: (number | undefined)[] = [undefined, 0];

  constructor(
    private readonly lts: Lts,
    readonly field: Field,
  ) {}

  read(code: number, budget: Budget): void {
    const state = this.states[code];
    const row = state === OMEGA ? [ENDED, OMEGA] : this.lts.row(state);
    const events = this.component.ports.size;
    this.starts[code] = this.ports.length;
    for (let i = 0; i < row.length; i += 2) {
      this.ports.push(this.component.port(row[i]));
      this.targets.push(this.codeOf(row[i] === TICK ? OMEGA : row[i + 1]));
    }
    this.ends[code] = this.ports.length;
    budget.claim(ROW_BYTES + TRANSITION_BYTES * (row.length / 2) + EVENT_BYTES * (this.component.ports.size - events));
    budget.checkTime();
  }

  private codeOf(state: number): number {
    const known = this.codes[state - OMEGA];
    if (known !== undefined) return known;
    this.codes[state - OMEGA] = this.states.length;
    this.starts.push(-1);
    this.ends.push(-1);
    return this.states.push(state) - 1;
  }
}

/** About what a leaf's arrays, and the ports and routes for an event, take on the heap. */
const ROW_BYTES = 32;
const TRANSITION_BYTES = 16;
const EVENT_BYTES = 400;

/** A network as components joined by routes. */
export class Wiring {
  readonly leaves: Leaf[] = [];
  /** Every component but the root, each after the parts of itself and of its siblings, with which it may synchronise. */
  readonly parts: Component[] = [];
  readonly root: Component;

  constructor(
    network: Network,
    private readonly layout: Layout,
  ) {
    this.root = this.wire(network);
  }

  private wire(network: Network): Component {
    if (network.kind === "table") {
      const leaf = new Leaf(network.lts, new Field(this.layout));
      this.leaves.push(leaf);
      return leaf.component;
    }
    const whole = new Component();
    const route = (event: number, partners: Port[] = []): Route => ({ partners, result: whole.port(event) });
    if (network.kind === "relabel") {
      const part = this.part(network.part, (event) =>
        (event <= TICK ? [event] : network.images(event)).map((image) => route(image)),
      );
      this.parts.push(part);
      return whole;
    }
    const groups = new Map<number, number[][]>();
    const parts: Component[] = network.parts.map((part, index) =>
      this.part(part, (event) => {
        if (event <= TICK) return event === ENDED ? [] : [route(TAU)];
        if (!groups.has(event)) groups.set(event, network.groups(event));
        const portOf = (partner: number): Port => parts[partner].port(event);
        const led = groups.get(event)!.filter((group) => group[0] === index);
        return led.map((group) => route(event, group.slice(1).map(portOf)));
      }),
    );
    // An extra leaf makes the whole's own tick, and so remembers it.
    const ended = parts.map((part) => part.port(ENDED));
    const ending = this.part({ kind: "table", lts: SKIP }, (event) => [route(event, event === TICK ? ended : [])]);
    for (const part of [...parts, ending]) this.parts.push(part);
    return whole;
  }

  private part(network: Network, routesFor: (event: number) => Route[]): Component {
    const part = this.wire(network);
    part.routesFor = routesFor;
    return part;
  }
}
