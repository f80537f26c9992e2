import type { Channel } from "../language/declarations.ts";
import {
  type Expression,
  isLiteral,
  literal,
  mayFault,
  newVariable,
  not,
  read,
  type Variable,
  variablesIn,
} from "../language/expression.ts";
import type { Component } from "../process/system.ts";
import {
  assign,
  type Branch,
  type Definition,
  definitionsFrom,
  doing,
  halt,
  type Pattern,
  type Process,
  type Select,
  type Statement,
} from "../process/tree.ts";
import { firstStep } from "./microstep.ts";
import { dispatch, dropFirst, firstOf, flatten, isEmpty, Lists, varies } from "./outbox.ts";
import { edgesAt, type Reaction, reactionsOf } from "./plan.ts";
import type { Statechart } from "./read.ts";
import { type Effect, isActive, isFinished, type Post, regionsIn, type StateNode } from "./structure.ts";

/** How far a step has come. */
interface Progress {
  /** The messages that it will send, while those are known; undefined once they are kept in lists. */
  posts?: Post[];
  /** The locations whose eventless transitions have been written out in line. */
  passed: StateNode[];
  /** How many more times it may branch before it falls back on the lists. Shared by all its branches. */
  budget: { forks: number };
}

const FORKS = 12;

const begin = (): Progress => ({ posts: [], passed: [], budget: { forks: FORKS } });

/** A step that is in the lists already, and is not to be written out any further. */
const LISTED: Progress = { passed: [], budget: { forks: 0 } };

/**
 * A chart as one sequential process, with a definition for each location. A step does all its assignments, runs to
 * completion, and only then sends. `inputs` are the channels that it listens on; its other triggers are only raised.
 */
export function lowerChart(chart: Statechart, inputs: Channel[]): Component {
  const { root, name } = chart;
  const { origin, region: top } = root;
  const lists = new Lists(chart);
  const variables = chart.variables.map(({ variable }) => variable);
  const regions = regionsIn(root).map(({ variable }) => variable);
  const heldAt = memo((location: StateNode) => [...variables, ...regionsIn(location).map(({ variable }) => variable)]);
  const edgesOn = memo((location: StateNode) => {
    const edges = edgesAt(location);
    return (event?: string) => edges.filter((edge) => edge.event === event);
  });

  const unwritten: (() => void)[] = [];
  const define = (name: string, at: StateNode, parameters: Variable[], body: () => Process): Definition => {
    const definition: Definition = { name, ports: [], parameters, body: halt(false, origin), origin: at.origin };
    unwritten.push(() => Object.assign(definition, { body: body() }));
    return definition;
  };
  const stable = memo((at: StateNode) => define(at.name, at, heldAt(at), () => listen(at)));
  const settling = memo((at: StateNode) =>
    define(`settle ${at.name}`, at, [...heldAt(at), ...lists.all], () => complete(at)),
  );
  const captures = new Map<string, Variable>();
  const flushed = new Set<StateNode>();
  const flush: Definition = {
    name: "flush",
    ports: [],
    parameters: [top.variable, ...variables, ...regions, ...lists.all],
    body: halt(false, origin),
    origin,
  };
  const call = (
    definition: Definition,
    given = definition.parameters.map((parameter) => read(parameter)),
  ): Process => ({
    kind: "call",
    definition,
    arguments: given,
    origin: definition.origin,
  });

  const resting = (at: StateNode): Select => ({
    ...halt(false, at.origin),
    configuration: { location: literal(at.name, at.origin), held: heldAt(at) },
  });
  const sending = (where: Select, { channel, payload, origin }: Post, body: Process): Process => ({
    ...where,
    branches: [{ kind: "send", channel, payload, sync: true, body, origin }],
  });

  function listen(at: StateNode): Process {
    const ended = at.parent?.parent ? literal(false, origin) : isFinished(at);
    const branches = inputs.flatMap((channel) => {
      const edges = edgesOn(at)(channel.name);
      const trigger = chart.triggers.get(channel.name)!;
      const items = (edges.length > 0 ? trigger.payload : []).map(
        (variable): Pattern => ({ kind: "bind", variable, origin: variable.origin }),
      );
      const whole: Pattern =
        items.length > 0 ? { kind: "tuple", items, origin: trigger.origin } : { kind: "any", origin };
      const head = {
        kind: "receive",
        channel,
        pattern: items.length === 1 ? items[0] : whole,
        origin: trigger.origin,
      } as const;
      const discard = doing([{ kind: "mark", what: "discarded", origin: at.origin }], call(stable(at)));
      const ways = reactionsOf(edges, at).flatMap((reaction): Branch[] => {
        if (channel.capacity > 0)
          return [{ ...head, guard: literal(true, origin), body: react(reaction, begin(), () => discard) }];
        return isLiteral(reaction.enabled, false)
          ? []
          : [{ ...head, guard: reaction.enabled, body: react(reaction, begin()) }];
      });
      // A transition that can never fire still makes the chart a reader, for whom a sender must wait.
      const never: Branch = { ...head, guard: literal(false, origin), body: call(stable(at)) };
      return ways.length === 0 && edges.length > 0 ? [never] : ways;
    });
    return { ...resting(at), branches, ended };
  }

  /** Takes the microstep of a reaction. Without `otherwise` it is known to be enabled. */
  function react(reaction: Reaction, start: Progress, otherwise?: (progress: Progress) => Process): Process {
    return perform([...reaction.choices, ...reaction.selection], start, (progress) => {
      const certain = !otherwise || isLiteral(reaction.enabled, true);
      const ways = reaction.outcomes.map(({ test, effects, location }) => ({
        test,
        yes: perform(effects, progress, (after) => arrive(location, after)),
      }));
      const last = certain ? ways.pop()!.yes : otherwise(progress);
      return ways.reduceRight<Process>((no, way) => ({ kind: "if", ...way, no }), last);
    });
  }

  function reactTo(
    event: string | undefined,
    at: StateNode,
    progress: Progress,
    otherwise: (progress: Progress) => Process,
  ): Process {
    const options = reactionsOf(edgesOn(at)(event), at).map((reaction) => react(reaction, progress, otherwise));
    return options.length === 1 ? options[0] : { kind: "choose", options };
  }

  function perform(effects: Effect[], start: Progress, then: (progress: Progress) => Process): Process {
    const statements: Statement[] = [];
    let { posts } = start;
    /** Works out a payload now, because it could fault or is about to change. */
    const capture = (post: Post, earlier: Post[]): Post => {
      const { channel, payload, origin } = post;
      const key = `${channel.name} ${earlier.filter((other) => other.channel === channel).length}`;
      const variable = captures.get(key) ?? {
        ...newVariable(`${channel.name}Value`, origin),
        purpose: `what ${channel.name} carries`,
      };
      captures.set(key, variable);
      statements.push(assign(variable, payload!));
      return { ...post, payload: read(variable, payload!.origin) };
    };
    for (const [i, effect] of effects.entries()) {
      const inner = flatten([effect]);
      const has = (kind: Effect["kind"]): boolean => inner.some((part) => part.kind === kind);
      if (posts && effect.kind === "post") {
        posts = [...posts, varies(effect) && mayFault(effect.payload!) ? capture(effect, posts) : effect];
        continue;
      }
      if (posts && effect.kind === "if" && has("post") && start.budget.forks-- > 0) {
        const [yes, no] = [effect.yes, effect.no].map((side) =>
          perform([...side, ...effects.slice(i + 1)], { ...start, posts }, then),
        );
        return doing(statements, { kind: "if", test: effect.test, yes, no });
      }
      if (posts && (has("post") || has("raise"))) {
        statements.push(...lists.open(posts));
        posts = undefined;
      }
      const changes = (variable: Variable): boolean =>
        inner.some((part) => part.kind === "assign" && part.variable === variable);
      posts = posts?.map((post, n, all) =>
        post.payload && variablesIn(post.payload).some(changes) ? capture(post, all.slice(0, n)) : post,
      );
      statements.push(...lists.statementsOf([effect]));
    }
    return doing(statements, then({ ...start, posts }));
  }

  /** Goes on after a microstep, until no eventless transition is enabled and no raised event is left. */
  function arrive(at: StateNode, progress: Progress): Process {
    const { posts, passed, budget } = progress;
    if (edgesOn(at)().length === 0 && (posts || !lists.raised)) return rest(at, progress);
    if (posts && at.kind !== "parallel" && !passed.includes(at) && budget.forks-- > 0) {
      return reactTo(undefined, at, { ...progress, passed: [...passed, at] }, (stayed) => rest(at, stayed));
    }
    return doing(posts ? lists.open(posts) : [], call(settling(at)));
  }

  function complete(at: StateNode): Process {
    return reactTo(undefined, at, LISTED, () => {
      const { raised } = lists;
      if (!raised) return rest(at, LISTED);
      const event = newVariable("event", origin);
      const again = (): Process => call(settling(at));
      const handled = [...chart.raised].filter((name) => edgesOn(at)(name).length > 0);
      const cases = handled.map((name): [string, Process] => [name, reactTo(name, at, LISTED, again)]);
      if (handled.length < chart.raised.size) cases.push(["", again()]);
      const handle = doing([assign(event, firstOf(raised)), dropFirst(raised)], dispatch(read(event), cases));
      return { kind: "if", test: not(isEmpty(raised)), yes: handle, no: rest(at, LISTED) };
    });
  }

  /** The step is complete: sends its messages, then listens. */
  function rest(at: StateNode, { posts }: Progress): Process {
    if (posts || !lists.outbox)
      return (posts ?? []).reduceRight((body, post) => sending(resting(at), post, body), call(stable(at)));
    flushed.add(at);
    stable(at);
    const argumentFor = (variable: Variable): Expression => {
      if (variable === top.variable) return literal(at.name, at.origin);
      const inactive = regions.includes(variable) && !heldAt(at).includes(variable);
      return inactive && variable.type.kind === "enum" ? literal([...variable.type.values][0], origin) : read(variable);
    };
    return call(flush, flush.parameters.map(argumentFor));
  }

  const { entries, location } = firstStep(root);
  const start = perform([...chart.variables, ...entries], begin(), (progress) => arrive(location, progress));
  // Locations that nothing leads to are written too, so that their labels are checked and shown.
  const everywhere = top.leaves.map(stable);
  for (const write of unwritten) write();
  if (flushed.size > 0) {
    const where: Select = {
      ...halt(false, origin),
      configuration: { location: read(top.variable), held: [...variables, ...regions] },
    };
    const resume = dispatch(
      read(top.variable),
      [...flushed].map((at) => [at.name, call(stable(at))]),
    );
    const sendFirst = (): Process =>
      lists.sendFirst(
        (post, body) => sending(where, post, body),
        () => call(flush),
      );
    flush.body = lists.anyPosted ? { kind: "if", test: isEmpty(lists.outbox!), yes: resume, no: sendFirst() } : resume;
  }
  const states = [...chart.states].map(([id, node]) => ({ id, name: node.name, active: isActive(node) }));
  const face = {
    location: top.variable,
    variables,
    regions,
    states,
    transitions: [],
    freeChoices: [...chart.freeChoices],
  };
  const definitions = definitionsFrom(start, everywhere);
  return { name, kind: "chart", origin, start, definitions, chart: face };
}

function memo<T>(make: (location: StateNode) => T): (location: StateNode) => T {
  const made = new Map<StateNode, T>();
  return (location) => {
    if (!made.has(location)) made.set(location, make(location));
    return made.get(location)!;
  };
}
