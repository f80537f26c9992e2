import { Mistake } from "../language/diagnostic.ts";
import {
  binary,
  isLiteral,
  literal,
  mayFault,
  newVariable,
  not,
  read,
  type Variable,
  variablesIn,
} from "../language/expression.ts";
import { type Assign, assign, doing, type Process, type Statement } from "../process/tree.ts";
import type { Agenda } from "./agenda.ts";
import { type Effect, expandEffects, firstOf, flatten, type Post, type Raise } from "./effect.ts";
import { clear, isEmpty, MessageList, varies } from "./lists.ts";
import type { Occasions } from "./occasions.ts";
import { type Occasion, type Reaction, reactionsOf } from "./plan.ts";
import type { Statechart } from "./read.ts";
import { regionsIn, type StateNode } from "./structure.ts";

/** How far a step has come. */
export interface Progress {
  at: StateNode;
  /** The messages that it will send, while those are known; undefined once they are kept in lists. */
  posts?: Post[];
  /** The locations whose eventless transitions have been written out in line. */
  passed: StateNode[];
  /** How many more times it may branch before it falls back on the lists. Shared by all its branches. */
  budget: { forks: number };
}

type Then = (progress: Progress) => Process;

/** Where a step goes when it cannot be written out in line any further. */
export interface Exits {
  /** To the definition that is `Steps.complete`. */
  settle(at: StateNode): Process;
  /** The step is complete, and has only to send. */
  rest: Then;
}

const FORKS = 12;

/** A branch copies the effects that follow it, so it is made only where they are few. */
const MOST_COPIED = 12;

export const begin = (at: StateNode): Progress => ({ at, posts: [], passed: [], budget: { forks: FORKS } });

/**
 * Writes a chart's steps as processes. A step does all its assignments, runs to completion, and only then sends. Where
 * the path that it took tells what it sends, the sends are written out; otherwise they wait in list variables.
 */
export class Steps {
  readonly outbox: MessageList<Post>;
  /** The variables that live only within a step, with their first values. */
  readonly lists: Assign[];
  readonly #chart: Statechart;
  readonly #occasions: Occasions;
  readonly #agenda: Agenda;
  readonly #exits: Exits;
  readonly #raised: MessageList<Raise>;
  /** Under Statemate, whether each event was raised in the microstep before. */
  readonly #present = new Map<string, Variable>();
  readonly #captures = new Map<string, Variable>();
  readonly #locations: Map<string, StateNode>;

  constructor(chart: Statechart, occasions: Occasions, agenda: Agenda, exits: Exits) {
    [this.#chart, this.#occasions, this.#agenda, this.#exits] = [chart, occasions, agenda, exits];
    const { name, root, effects } = chart;
    const posts = effects.flatMap((effect) =>
      effect.kind === "post" ? [effect] : effect.kind === "delayed" && effect.what.kind === "post" ? [effect.what] : [],
    );
    const raises = effects.filter((effect) => effect.kind === "raise");
    for (const { event, payload } of chart.semantics === "statemate" ? raises.splice(0) : []) {
      if (payload)
        throw new Mistake(
          "unsupported",
          "Under Statemate a raised event carries no value; keep it in a variable.",
          payload.origin,
        );
      this.#present.set(event, newVariable(event, root.origin));
    }
    this.outbox = new MessageList(
      "outbox",
      `the number of messages that one step of ${name} sends`,
      root.origin,
      posts,
    );
    this.#raised = new MessageList(
      "raised",
      `the number of events that ${name} has raised and not handled`,
      root.origin,
      raises,
    );
    this.lists = [...[...this.outbox.variables, ...this.#raised.variables].map(clear), ...this.#forgetEvents()];
    this.#locations = new Map(root.region.leaves.map((leaf) => [leaf.name, leaf]));
  }

  #forgetEvents(): Assign[] {
    return [...this.#present.values()].map((flag) => assign(flag, literal(false, flag.origin)));
  }

  /** Takes the microstep of a reaction, and the rest of the step. Without `otherwise` it is known to be enabled. */
  react(reaction: Reaction, progress: Progress, otherwise?: Then): Process {
    const ways = reaction.outcomes.map(({ test, effects }) => ({
      test,
      yes: this.take(effects, progress),
    }));
    const last = !otherwise || isLiteral(reaction.enabled, true) ? ways.pop()!.yes : otherwise(progress);
    return doing(
      reaction.choices,
      ways.reduceRight<Process>((no, way) => ({ kind: "if", ...way, no }), last),
    );
  }

  answer(occasion: Occasion, progress: Progress, otherwise: Then): Process {
    const options = reactionsOf(this.#chart, progress.at, occasion).map((reaction) =>
      this.react(reaction, progress, otherwise),
    );
    return options.length === 1 ? options[0] : { kind: "choose", options };
  }

  /** Answers an event of the chart's own, after `drop` has taken it off its list. */
  answerRaised(message: Raise, drop: Assign[], progress: Progress, otherwise: Then): Process {
    const { occasion, bindings } = this.#occasions.raised(progress.at, message);
    return doing([...bindings, ...drop], this.answer(occasion, progress, otherwise));
  }

  /** Does the effects of a microstep, and the rest of the step. */
  take(effects: Effect[], progress: Progress): Process {
    return this.#perform(this.#agenda.expand(effects), progress);
  }

  #perform(effects: Effect[], start: Progress): Process {
    const statements: Statement[] = [];
    let { posts, at } = start;
    /** Works out a payload now, because it could fault or is about to change. */
    const capture = (post: Post, earlier: Post[]): Post => {
      const { channel, payload, origin } = post;
      const key = `${channel.name} ${earlier.filter((other) => other.channel === channel).length}`;
      const variable = this.#captures.get(key) ?? {
        ...newVariable(`${channel.name} value`, origin),
        purpose: `what ${channel.name} carries`,
      };
      this.#captures.set(key, variable);
      statements.push(assign(variable, payload!));
      return { ...post, payload: read(variable, payload!.origin) };
    };
    for (const [i, effect] of effects.entries()) {
      const inner = flatten([effect]);
      const has = (kind: Effect["kind"]): boolean => inner.some((part) => part.kind === kind);
      const onward = (first: Effect[]): Process =>
        this.#perform([...first, ...effects.slice(i + 1)], { ...start, posts, at });
      if (effect.kind === "pick") return doing(statements, { ...effect, next: onward([]) });
      const forks = effect.kind === "if" && (has("enter") || (posts !== undefined && has("post")));
      const copiesLittle = forks && flatten(effects.slice(i + 1)).length <= MOST_COPIED;
      if (forks && has("enter") && !copiesLittle)
        return doing(statements, this.#perform(this.#enterLast(effects.slice(i), at), { ...start, posts, at }));
      if (copiesLittle && (has("enter") || start.budget.forks-- > 0)) {
        return doing(statements, { kind: "if", test: effect.test, yes: onward(effect.yes), no: onward(effect.no) });
      }
      if (effect.kind === "enter") at = this.#locations.get(effect.location)!;
      else if (posts && effect.kind === "post")
        posts = [...posts, varies(effect) && mayFault(effect.payload!) ? capture(effect, posts) : effect];
      else {
        if (posts && (has("post") || has("raise"))) {
          statements.push(...this.#open(posts));
          posts = undefined;
        }
        const changes = (variable: Variable): boolean =>
          inner.some((part) => part.kind === "assign" && part.variable === variable);
        posts = posts?.map((post, n, all) =>
          post.payload && variablesIn(post.payload).some(changes) ? capture(post, all.slice(0, n)) : post,
        );
        statements.push(...this.#statementsOf([effect]));
      }
    }
    return doing(statements, this.#arrive({ ...start, posts, at }));
  }

  /** The same effects, with the location kept in a variable until the very end. */
  #enterLast(effects: Effect[], from: StateNode): Effect[] {
    const { origin } = from;
    const bound = newVariable("bound for", origin);
    const others = new Set(
      flatten(effects).flatMap((effect) =>
        effect.kind === "enter" && effect.location !== from.name ? [effect.location] : [],
      ),
    );
    const regions = [...others].flatMap((name) => regionsIn(this.#locations.get(name)!));
    const cases = [...others].map((location) => ({
      test: binary("==", read(bound), literal(location, origin)),
      effects: [{ kind: "enter", location } as const],
    }));
    return [
      assign(bound, literal(from.name, origin)),
      ...regions.map(({ variable, leaves }) => assign(variable, literal(leaves[0].name, origin))),
      ...expandEffects(effects, (effect) => [
        effect.kind === "enter" ? assign(bound, literal(effect.location, origin)) : effect,
      ]),
      ...firstOf(cases),
    ];
  }

  /** Makes the lists, with `posts` in them. */
  #open(posts: Post[]): Statement[] {
    return [...this.lists, ...this.#statementsOf(posts)];
  }

  #statementsOf(effects: Effect[]): Statement[] {
    const expanded = expandEffects(effects, (effect) => {
      if (effect.kind === "post") return this.outbox.add(effect);
      if (effect.kind !== "raise") return [effect];
      const flag = this.#present.get(effect.event);
      return flag ? [assign(flag, literal(true, effect.origin))] : this.#raised.add(effect);
    });
    return expanded as Statement[];
  }

  /** Goes on after a microstep, until no eventless transition is enabled and no raised event is left. */
  #arrive(progress: Progress): Process {
    const { at, posts, passed, budget } = progress;
    const eventless = this.#occasions.unprompted(at);
    const raises = this.#raised.entries.length + this.#present.size > 0;
    if (eventless.triggered.length === 0 && (posts || !raises)) return this.#exits.rest(progress);
    if (posts && at.kind !== "parallel" && !passed.includes(at) && budget.forks-- > 0) {
      return this.answer(eventless, { ...progress, passed: [...passed, at] }, this.#exits.rest);
    }
    return doing(posts ? this.#open(posts) : [], this.#exits.settle(at));
  }

  /** The rest of a step whose messages and raised events are in the lists. */
  complete(at: StateNode): Process {
    const progress: Progress = { at, passed: [], budget: { forks: 0 } };
    const raised = this.#raised;
    const seen = new Map([...this.#present].map(([event, { origin }]) => [event, newVariable(`saw ${event}`, origin)]));
    const looks = [...this.#present].map(([event, flag]) => assign(seen.get(event)!, read(flag)));
    const rest = this.answer(this.#occasions.unprompted(at, seen), progress, () => {
      if (raised.entries.length === 0) return this.#exits.rest(progress);
      const yes = raised.first(({ message, drop }) =>
        this.answerRaised(message, drop, progress, () => this.#exits.settle(at)),
      );
      return { kind: "if", test: not(isEmpty(raised.tags)), yes, no: this.#exits.rest(progress) };
    });
    return doing([...looks, ...this.#forgetEvents()], rest);
  }
}
