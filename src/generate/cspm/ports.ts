import type { Channel } from "../../language/declarations.ts";
import { branchesOf, type Component, type Route, type System } from "../../process/system.ts";
import type { Branch } from "../../process/tree.ts";
import type { Line } from "../lines.ts";
import type { Vocabulary } from "./vocabulary.ts";

type End = "in" | "out" | "post";

const endOf = (branch: Branch): End => (branch.kind === "receive" ? "in" : branch.sync ? "out" : "post");

/**
 * In CSP an event has no direction, and all who know it take part. So where a channel has several routes, or one
 * component uses it both ways, its ends get names of their own; a system renames them to `channel_via.route`.
 */
export class Ports {
  readonly #vocabulary: Vocabulary;
  /** For each such channel, the ends in use and the most routes that it has in one system. */
  readonly #split = new Map<Channel, { ends: Set<End>; routes: number }>();

  constructor(components: Component[], systems: System[], vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    const uses = components.map(branchesOf);
    for (const channel of new Set(uses.flat().map((branch) => branch.channel))) {
      const ends = uses.map((branches) => new Set(branches.filter((branch) => branch.channel === channel).map(endOf)));
      const routes = Math.max(1, ...systems.map((system) => routesOn(channel, system).length));
      if (routes > 1 || ends.some(({ size }) => size > 1)) {
        this.#split.set(channel, { ends: new Set(ends.flatMap((some) => [...some])), routes });
      }
    }
  }

  #name(channel: Channel, suffix: End | "via"): string {
    const whole = this.#vocabulary.name(channel);
    return this.#split.has(channel) ? this.#vocabulary.name(`${suffix} of ${whole}`, `${whole}_${suffix}`) : whole;
  }

  of(branch: Branch): string {
    return this.#name(branch.channel, endOf(branch));
  }

  /** What the two ends of a route are called within their components, and what they are called once joined. */
  along(route: Route, system: System): { sender: string; receiver: string; joined: string } {
    const { channel, sync } = route;
    const number = this.#split.has(channel) ? `.${routesOn(channel, system).indexOf(route)}` : "";
    return {
      sender: this.#name(channel, sync ? "out" : "post"),
      receiver: this.#name(channel, "in"),
      joined: this.#name(channel, "via") + number,
    };
  }

  declarations(): Line[] {
    const vocabulary = this.#vocabulary;
    return [...this.#split].flatMap(([channel, { ends, routes }]) => [
      vocabulary.channel([...ends].map((end) => this.#name(channel, end)).join(", "), vocabulary.fieldsOf(channel)),
      vocabulary.channel(this.#name(channel, "via"), [`{0..${routes - 1}}`, ...vocabulary.fieldsOf(channel)]),
    ]);
  }
}

const routesOn = (channel: Channel, { routes }: System): Route[] => routes.filter((route) => route.channel === channel);
