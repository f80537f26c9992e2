import type { Id } from "../../language/diagnostic.ts";
import { showDuration } from "../../language/duration.ts";
import type { Expression, Variable } from "../../language/expression.ts";
import { freshName } from "../../language/names.ts";
import { countOf } from "../../language/type.ts";
import type { Chart, Point, Project } from "../../model/project.ts";
import type { Effect, Post, Raise } from "../../statechart/effect.ts";
import { domainOf } from "../../statechart/microstep.ts";
import { contains, type Edge, type Entrance, type StateNode } from "../../statechart/structure.ts";
import type { Written } from "../written.ts";
import { Outgoing, targetsOf } from "./outgoing.ts";
import { spellEvent, TypeNames } from "./spelling.ts";
import { type Markup, markup, OURS, printMarkup, SCXML } from "./xml.ts";

/** The nearest XML name. */
const idOf = (name: string): string => name.replace(/[^\p{L}\p{M}\p{N}_.-]+|\.$/gu, "_").replace(/^(?![\p{L}_])/u, "_");

const pointText = (point: Point | undefined): string | undefined => point && `${point.x} ${point.y}`;

const delayText = (milliseconds: number): string =>
  milliseconds % 1000 === 0 ? `${milliseconds / 1000}s` : `${milliseconds}ms`;

/** A final state at the top that can be left. SCXML would stop there, so it is written as a plain state. */
const goesOn = ({ kind, parent, transitions }: StateNode): boolean =>
  kind === "final" && !parent!.parent && transitions.length > 0;

export function writeScxml(project: Project, chart: Chart): Written {
  const outgoing = new Outgoing(project, chart, idOf);
  const text = printMarkup(new Writer(project, chart, outgoing).root());
  return { text: `<?xml version="1.0" encoding="UTF-8"?>\n${text}`, diagnostics: outgoing.diagnostics };
}

class Writer {
  readonly #project: Project;
  readonly #chart: Chart;
  readonly #out: Outgoing;
  readonly #contents: Map<StateNode, StateNode[]>;
  /** The event that stands for each timer. */
  readonly #timers = new Map<Variable, string>();
  readonly #events = new Map<string, string>();
  readonly #takenEvents: Set<string>;
  readonly #cancelled: Set<string>;

  constructor(project: Project, chart: Chart, out: Outgoing) {
    const { edges, effects, triggers, raised } = out.statechart;
    this.#project = project;
    this.#chart = chart;
    this.#out = out;
    this.#contents = out.contents();
    this.#takenEvents = new Set([...triggers.keys(), ...raised]);
    this.#cancelled = new Set(effects.flatMap((effect) => (effect.kind === "cancel" ? [effect.id] : [])));
    for (const { trigger, source } of edges) {
      if (trigger.kind !== "timer" || this.#timers.has(trigger.clock)) continue;
      this.#timers.set(trigger.clock, this.#newEvent(`after_${showDuration(trigger.delay)}_${out.id(source)}`));
    }
  }

  #newEvent(wanted: string): string {
    const name = freshName(wanted, this.#takenEvents);
    this.#takenEvents.add(name);
    return name;
  }

  #event(name: string): string {
    const done = this.#out.doneState(name);
    if (done) return `done.state.${this.#out.id(done)}`;
    const word = name.replace(/[^\p{L}\p{M}\p{N}_.:-]+|\.$/gu, "_") || "_";
    if (word === name || name === "*") return name;
    if (!this.#events.has(name)) this.#events.set(name, this.#newEvent(word));
    this.#out.warn(`The event ${name} is written as ${this.#events.get(name)}, since SCXML needs one word.`);
    return this.#events.get(name)!;
  }

  #at(id: Id): Markup["attributes"] {
    const { positions, bends, folded } = this.#project.layout;
    return { "ct:at": pointText(positions[id]), "ct:via": pointText(bends[id]), "ct:folded": folded?.[id] && "true" };
  }

  root(): Markup {
    const out = this.#out;
    const { id, name, notes = [], omissions = [] } = this.#chart;
    const { root, variables } = out.statechart;
    const ours: Markup[] = [];
    const declare = (line: string): void => void ours.push(markup("ct:declare", {}, line));
    const types = new TypeNames(declare);
    for (const { name, type, origin } of out.inputs) {
      const finite = Number.isFinite(countOf(type));
      const payload = finite && types.spell(type, name);
      if (finite) declare(`input ${spellEvent(this.#event(name))}${payload ? `: ${payload}` : ""}`);
      const line = this.#project.declarations.find((declaration) => declaration.id === origin.element);
      if (/\b(?:queue|when)\b/.test(line?.text ?? "")) out.warn(`SCXML cannot say “${line!.text}” in full.`, origin);
    }
    const data = variables.map(({ variable, value }) => {
      const type = variable.declared ? types.spell(variable.type, variable.name) : undefined;
      return markup("data", { id: out.word(variable), expr: out.script(value), "ct:type": type });
    });
    ours.push(
      ...notes.map((note) => markup("ct:note", this.#at(note.id), note.text)),
      ...omissions.map(({ text, assumed }) => markup("ct:omission", { assumed: assumed ? "true" : undefined }, text)),
    );
    const start = this.#startOf(root);
    // The root has no <initial> to hold actions, so a state that is left at once holds them.
    const passing = start && out.written(root.initial.actions).length > 0 ? start : undefined;
    const attributes = {
      xmlns: SCXML,
      "xmlns:ct": OURS,
      version: "1.0",
      datamodel: "ecmascript",
      name,
      initial: this.#ids(passing ? [passing] : root.initial.targets),
      ...this.#at(id),
    };
    return markup("scxml", attributes, [
      ...ours,
      ...(data.length > 0 ? [markup("datamodel", {}, data)] : []),
      ...(passing ? [markup("state", this.#identity(passing), [this.#entrance(root.initial)])] : []),
      ...this.#contents.get(root)!.map((node) => this.#state(node)),
    ]);
  }

  #ids(nodes: StateNode[]): string | undefined {
    return nodes.map((node) => this.#out.id(node)).join(" ") || undefined;
  }

  #startOf(parent: StateNode): StateNode | undefined {
    return [...this.#out.statechart.states.values()].findLast(
      (node) => node.parent === parent && node.kind === "connector" && this.#out.stateOf(node)!.kind === "start",
    );
  }

  #identity(node: StateNode): Markup["attributes"] {
    const { kind, unnamed } = this.#out.stateOf(node)!;
    const id = this.#out.id(node);
    return {
      id,
      type: node.memory?.deep ? "deep" : undefined,
      "ct:name": id === node.name ? undefined : node.name,
      "ct:kind": kind === "choice" || kind === "start" || goesOn(node) ? kind : undefined,
      "ct:unnamed": unnamed ? "true" : undefined,
      ...this.#at(node.origin.element),
    };
  }

  #entrance({ targets, actions }: Entrance): Markup {
    return markup("transition", { target: this.#ids(targets) }, this.#actions(actions));
  }

  #state(node: StateNode): Markup {
    const out = this.#out;
    const { kind, parent, initial } = node;
    if (kind === "history") {
      const usual = parent!.kind === "parallel" ? { actions: [], targets: parent!.children } : parent!.initial;
      const way = initial.targets.length > 0 ? initial : usual;
      const settled = way.targets.some((target) => target.kind === "history" && target.parent === parent)
        ? { actions: [], targets: parent!.children.slice(0, 1) }
        : way;
      return markup("history", this.#identity(node), settled.targets.length > 0 ? [this.#entrance(settled)] : []);
    }
    const block = (name: string, content: Markup[]): Markup[] =>
      content.length > 0 ? [markup(name, {}, content)] : [];
    const clocks = new Set(
      node.transitions.flatMap(({ trigger }) => (trigger.kind === "timer" ? [trigger.clock] : [])),
    );
    const stops = [...clocks].map((clock) => markup("cancel", { sendid: this.#timers.get(clock) }));
    const element = kind === "parallel" || (kind === "final" && !goesOn(node)) ? kind : "state";
    const result = element === "final" ? out.statechart.results.get(node) : undefined;
    const start = kind === "compound" ? this.#startOf(node) : undefined;
    const own = element === "final" ? [] : node.transitions;
    // A <final> can have no transitions, so its parent takes them.
    const adopted = node.children.flatMap((child) => (child.kind === "final" ? child.transitions : []));
    const attributes = {
      ...this.#identity(node),
      initial: kind === "compound" && !start ? this.#ids(initial.targets) : undefined,
    };
    return markup(element, attributes, [
      ...(start ? [markup("initial", this.#at(start.origin.element), [this.#entrance(initial)])] : []),
      ...block("onentry", this.#actions(node.entry)),
      ...block("onexit", [...this.#actions(node.exit), ...stops]),
      ...block("donedata", this.#payload(result)),
      ...[...adopted, ...own].map((edge) => this.#transition(edge, node)),
      ...this.#contents.get(node)!.map((child) => this.#state(child)),
    ]);
  }

  #transition(edge: Edge, holder: StateNode): Markup {
    const out = this.#out;
    const { trigger, source, origin } = edge;
    const targets = targetsOf(edge);
    const tests = holder === source ? [] : [out.isIn(source)];
    let event: string | undefined;
    if (trigger.kind === "timer") event = this.#timers.get(trigger.clock);
    if (trigger.kind === "events") {
      event = trigger.descriptors.map((name) => this.#event(name)).join(" ");
      if (trigger.descriptors.includes("*"))
        tests.push(...[...this.#timers.values()].map((name) => `_event.name != '${name}'`));
    }
    if (trigger.kind === "spontaneous") {
      event = this.#newEvent(`leave_${out.id(source)}`);
      out.warn(`A bare arrow from ${source.name} is written as waiting for the event ${event}.`, origin);
    }
    const local = domainOf(edge) === holder && targets.every((target) => contains(holder, target.parent));
    const attributes = {
      event,
      cond: out.condition(edge, tests),
      target: this.#ids(targets),
      type: local ? "internal" : undefined,
    };
    return markup("transition", { ...attributes, ...this.#at(origin.element) }, this.#actions(edge.actions));
  }

  #payload(payload: Expression | undefined): Markup[] {
    const out = this.#out;
    if (payload?.kind !== "tuple") return payload ? [markup("content", { expr: out.script(payload) })] : [];
    return payload.operands.map((item, i) =>
      markup("param", { name: payload.fields?.[i] ?? String(i), expr: out.script(item) }),
    );
  }

  #send(message: Post | Raise, later?: { delay: number; id: string }): Markup {
    const event = this.#event(message.kind === "post" ? message.channel.name : message.event);
    if (message.kind === "raise" && !message.payload && !later) return markup("raise", { event });
    const target = message.kind === "post" ? "#_parent" : later ? undefined : "#_internal";
    const id = later && this.#cancelled.has(later.id) ? this.#event(later.id) : undefined;
    const delay = later?.delay ? delayText(later.delay) : undefined;
    return markup("send", { event, target, delay, id }, this.#payload(message.payload));
  }

  #actions(effects: Effect[]): Markup[] {
    const out = this.#out;
    const branches = (no: Effect[]): Markup[] => {
      const [only] = no;
      if (no.length !== 1 || only.kind !== "if") return no.length > 0 ? [markup("else"), ...this.#actions(no)] : [];
      return [markup("elseif", { cond: out.script(only.test) }), ...this.#actions(only.yes), ...branches(only.no)];
    };
    return out.written(effects).flatMap((effect): Markup | Markup[] => {
      switch (effect.kind) {
        case "assign":
          return markup("assign", { location: out.word(effect.variable), expr: out.script(effect.value) });
        case "raise":
        case "post":
          return this.#send(effect);
        case "delayed":
          return this.#send(effect.what, effect);
        case "cancel":
          return markup("cancel", { sendid: this.#event(effect.id) });
        case "arm": {
          const event = this.#timers.get(effect.clock);
          if (effect.delay === 0)
            out.warn("SCXML cannot cancel a timer of no length, so it is 1ms.", effect.clock.origin);
          return markup("send", { event, delay: delayText(effect.delay || 1), id: event });
        }
        case "if":
          return markup("if", { cond: out.script(effect.test) }, [
            ...this.#actions(effect.yes),
            ...branches(effect.no),
          ]);
        default:
          return "values" in effect ? this.#log(effect.values) : [];
      }
    });
  }

  #log(values: Expression[]): Markup {
    const [first, ...rest] = values;
    const label = first?.kind === "literal" && typeof first.value === "string" ? first.value : undefined;
    const printed = label === undefined ? values : rest;
    const parts = printed.map((value) => this.#out.script(value));
    const bracketed = parts.map((text, i) => (parts.length > 1 && printed[i].operands.length > 0 ? `(${text})` : text));
    return markup("log", { label, expr: bracketed.join(" + ' ' + ") || undefined });
  }
}
