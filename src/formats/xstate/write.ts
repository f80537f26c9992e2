import { attempt } from "../../language/diagnostic.ts";
import { evaluate } from "../../language/evaluate.ts";
import type { Variable } from "../../language/expression.ts";
import { matches } from "../../language/label.ts";
import { freshName } from "../../language/names.ts";
import { isTuple, type Value } from "../../language/value.ts";
import type { Chart, Project } from "../../model/project.ts";
import type { Effect, Post, Raise } from "../../statechart/effect.ts";
import { domainOf } from "../../statechart/microstep.ts";
import { ancestry, contains, type Edge, hears, type StateNode } from "../../statechart/structure.ts";
import { Outgoing, targetsOf } from "../scxml/outgoing.ts";
import type { Written } from "../written.ts";

/** A dot in a key would be read as a path, and a number would be moved ahead of its siblings. */
const keyOf = (name: string): string => name.replace(/[.\\]|^#|^(?=\d+$)|^(?=__proto__$)/g, "_");

function plain(value: Value): unknown {
  if (typeof value !== "object") return value;
  if (!isTuple(value)) return value.map(plain);
  return Object.fromEntries(value.items.map((item, i) => [value.fields?.[i] ?? i, plain(item)]));
}

const single = <T>(items: T[]): T | T[] | undefined => (items.length > 1 ? items : items[0]);

const objectOf = (pairs: [string, unknown][]): object | undefined =>
  pairs.length > 0 ? Object.fromEntries(pairs) : undefined;

/** In the spelling of version 5. */
export function writeXState(project: Project, chart: Chart): Written {
  const out = new Outgoing(project, chart, keyOf);
  const { root, variables } = out.statechart;
  const store = new Map<Variable, Value>();
  for (const { variable, value } of variables) store.set(variable, attempt([], () => evaluate(value, store)) ?? 0);
  const context = objectOf([...store].map(([variable, value]) => [out.word(variable), plain(value)]));
  const machine = { id: chart.name, context, states: {}, ...new Writer(out).inside(root) };
  for (const { id, text, assumed } of chart.omissions ?? []) {
    if (!assumed) out.warn(`${chart.name} leaves out ${text}, and the file does not say so.`, { element: id });
  }
  const { states, ...head } = machine;
  return { text: `${JSON.stringify({ ...head, states }, null, 2)}\n`, diagnostics: out.diagnostics };
}

class Writer {
  readonly #out: Outgoing;
  readonly #contents: Map<StateNode, StateNode[]>;
  readonly #events: string[];

  constructor(out: Outgoing) {
    this.#out = out;
    this.#contents = out.contents();
    this.#events = [...out.statechart.raised, ...out.inputs.map(({ name }) => name)];
  }

  #path(node: StateNode): string {
    return node.parent ? `${this.#path(node.parent)}.${this.#out.id(node)}` : `#${this.#out.statechart.name}`;
  }

  #targets(from: StateNode, targets: StateNode[]): string | string[] | undefined {
    const spell = (target: StateNode): string => {
      const base = [from, from.parent!].find((outer) => contains(outer, target.parent));
      return base ? this.#path(target).slice(this.#path(base).length + (base === from ? 0 : 1)) : this.#path(target);
    };
    return single(targets.map(spell));
  }

  inside(node: StateNode): object {
    const children = this.#contents.get(node)!;
    const states = children.map((child): [string, unknown] => [this.#out.id(child), this.#state(child)]);
    const [first, ...others] = node.initial.targets;
    if (node.kind !== "compound") return states.length > 0 ? { states: objectOf(states) } : {};
    const actions = this.#actions(node.initial.actions);
    if (others.length === 0 && first.parent === node && first.kind !== "history" && !actions) {
      return { initial: this.#out.id(first), states: objectOf(states) };
    }
    // `initial` names one child, so any other way in goes through a state that is left at once.
    const initial = freshName("start", new Set(states.map(([key]) => key)));
    const target = single(node.initial.targets.map((each) => this.#path(each)));
    return { initial, states: objectOf([[initial, { always: { target, actions } }], ...states]) };
  }

  #state(node: StateNode): object {
    const out = this.#out;
    const description = out.stateOf(node)!.comment;
    if (node.kind === "history") {
      if (this.#actions(node.initial.actions)) out.warn(`The actions out of ${node.name} are left out.`, node.origin);
      const target = this.#targets(node, node.initial.targets);
      return { type: "history", history: node.memory!.deep ? "deep" : "shallow", target, description };
    }
    if (node.kind === "final" && !node.parent!.parent && node.transitions.length > 0) {
      out.warn(`XState stops in ${node.name}, and takes no transition from it.`, node.origin);
    }
    if (out.statechart.results.has(node)) out.warn(`What ${node.name} returns is left out.`, node.origin);
    const tables = {
      on: new Map<string, object[]>(),
      after: new Map<string, object[]>(),
      own: new Map<string, object[]>(),
    };
    for (const edge of node.transitions) {
      for (const [table, key] of this.#keysOf(edge)) {
        if (table === "on" && [...tables.on.keys()].some((earlier) => outranks(key, earlier))) {
          out.warn(`In ${node.name}, XState tries ${key} before the wildcard that stands above it.`, edge.origin);
        }
        tables[table].set(key, [...(tables[table].get(key) ?? []), this.#transition(edge)]);
      }
    }
    const written = (table: Map<string, object[]>): object | undefined =>
      objectOf([...table].map(([key, transitions]) => [key, single(transitions)]));
    return {
      type: node.kind === "final" || node.kind === "parallel" ? node.kind : undefined,
      description,
      entry: this.#actions(node.entry),
      exit: this.#actions(node.exit),
      ...written(tables.own),
      after: written(tables.after),
      on: written(tables.on),
      ...this.inside(node),
    };
  }

  #keysOf({ trigger, source, origin }: Edge): ["on" | "after" | "own", string][] {
    const out = this.#out;
    if (trigger.kind === "eventless") return [["own", "always"]];
    if (trigger.kind === "timer") return [["after", String(trigger.delay)]];
    if (trigger.kind === "spontaneous") {
      const event = `leave ${out.id(source)}`;
      out.warn(`A bare arrow from ${source.name} is written as waiting for the event “${event}”.`, origin);
      return [["on", event]];
    }
    return trigger.descriptors.map((name) => {
      const done = out.doneState(name);
      if (done) return done === source ? ["own", "onDone"] : ["on", `xstate.done.state.${this.#path(done).slice(1)}`];
      return [
        "on",
        name !== "*" && this.#events.some((event) => event !== name && matches(name, event)) ? `${name}.*` : name,
      ];
    });
  }

  #transition(edge: Edge): object {
    const { source, guard: test, origin } = edge;
    const targets = targetsOf(edge);
    const rival = this.#out.statechart.edges.find((inner) => fireTogether(edge, inner));
    if (rival) {
      this.#out.warn(
        `In XState, an event that ${rival.source.name} takes does not reach ${source.name} as well.`,
        origin,
      );
    }
    const named = test.kind === "name" && edge.sources.length === 1;
    const guard = named ? test.name : this.#out.condition(edge);
    if (guard && !named) this.#namesOnly(origin);
    const inward = targets.length > 0 && targets.every((target) => contains(source, target));
    const reenter = (inward && domainOf(edge) !== source) || undefined;
    return { target: this.#targets(source, targets), guard, actions: this.#actions(edge.actions), reenter };
  }

  #namesOnly(origin: Edge["origin"]): void {
    this.#out.warn("JSON holds no code, so guards and actions are written as names, for you to implement.", origin);
  }

  #actions(effects: Effect[]): unknown {
    const actions = this.#out.written(effects).flatMap((effect): unknown[] => {
      if (effect.kind === "arm") return [];
      if (effect.kind === "cancel") return [{ type: "xstate.cancel", params: { sendId: effect.id } }];
      const [message, later] =
        effect.kind === "delayed" ? [effect.what, { delay: effect.delay, id: effect.id }] : [effect];
      if (message.kind === "raise" && !message.payload) {
        return [{ type: "xstate.raise", params: { event: { type: message.event }, ...later } }];
      }
      const [only, ...rest] = effect.kind === "mark" && effect.what === "log" ? effect.values : [];
      if (only?.kind === "literal" && rest.length === 0) return [String(only.value)];
      this.#namesOnly({ element: this.#out.statechart.root.origin.element });
      return [this.#inWords(effect)];
    });
    return single(actions);
  }

  #inWords(effect: Effect): string {
    const out = this.#out;
    const block = (effects: Effect[]): string => `{ ${effects.map((inner) => this.#inWords(inner)).join("; ")} }`;
    const message = (what: Post | Raise): string =>
      `${what.kind === "post" ? `send ${what.channel.name}` : `raise ${what.event}`}${what.payload ? `(${out.script(what.payload)})` : ""}`;
    switch (effect.kind) {
      case "assign":
        return `${out.word(effect.variable)} = ${out.script(effect.value)}`;
      case "post":
      case "raise":
        return message(effect);
      case "delayed":
        return `${message(effect.what)} after ${effect.delay}ms`;
      case "cancel":
        return `cancel ${effect.id}`;
      case "if":
        return `if (${out.script(effect.test)}) ${block(effect.yes)}${effect.no.length > 0 ? ` else ${block(effect.no)}` : ""}`;
      default:
        return `log(${"values" in effect ? effect.values.map((value) => out.script(value)).join(", ") : ""})`;
    }
  }
}

/** XState tries the more exact key first, wherever it stands. */
const outranks = (key: string, earlier: string): boolean =>
  key !== earlier && earlier.endsWith("*") && matches(earlier.replace(/\.\*$/, ""), key);

/** Whether one event can fire a transition in a region, and another around it. */
function fireTogether(outer: Edge, inner: Edge): boolean {
  if (outer.targets.length > 0 && inner.targets.length > 0) return false;
  const around = ancestry(inner.source.parent).some(
    (state) => state.kind === "parallel" && contains(outer.source, state),
  );
  const hearsAny = ({ trigger }: Edge, other: Edge): boolean =>
    trigger.kind === "events"
      ? trigger.descriptors.some((event) => hears(other, event))
      : trigger.kind === "eventless" && hears(other, undefined);
  return around && (hearsAny(outer, inner) || hearsAny(inner, outer));
}
