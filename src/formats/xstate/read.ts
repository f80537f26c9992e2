import { attempt, Mistake } from "../../language/diagnostic.ts";
import { showDuration } from "../../language/duration.ts";
import { freshName } from "../../language/names.ts";
import type { Parsed } from "../../model/file/parse.ts";
import { inFile } from "../../model/file/source-map.ts";
import { isPseudo, type State } from "../../model/project.ts";
import { Datamodel, descriptorsFor } from "../scxml/datamodel.ts";
import { Draft, excerpt, type Phrase, unfenced } from "../scxml/draft.ts";
import { constantExpressionOf } from "../scxml/ecmascript.ts";
import { isEvent, isIn, oneLine, print, quoted, spellEvent, variableName } from "../scxml/spelling.ts";
import { entriesOf, field, isNull, type Json, listOf, parseJson, stringOf } from "./json.ts";
import { type Handler, unlessTakenWithin } from "./priority.ts";
import {
  eventsIn,
  handlersOf,
  kindOf,
  millisecondsOf,
  namesOf,
  nodeOf,
  preOrder,
  type StateNode,
  typeName,
  within,
} from "./tree.ts";

/** The keys that are read, and those that mean nothing to a run. */
const KNOWN = new Set(
  `id key type initial states parallel history target on always after onDone invoke entry exit onEntry onExit activities
   context description meta tags version schema schemas types tsTypes order output data $schema predictableActionArguments
   preserveActionOrder`.split(/\s+/),
);

const BEHAVIOUR = ["on", "always", "after", "invoke", "entry", "exit", "onEntry", "onExit", "activities"];

/** Keys that version 5 no longer has. The versions differ on whether a transition leaves its source. */
const VERSION_4 = /(?:"|\b)(?:cond|internal|onEntry|onExit|activities|predictableActionArguments|tsTypes)"?\s*:/;

/** How Stately starts the long name that it makes up for a function with none. */
const INLINE = /^inline:/;

export function readXState(text: string, fileName: string): Parsed {
  const json = parseJson(unfenced(text));
  if (!field(json, "states")?.fields) {
    throw new Mistake("not-xstate", 'This is JSON, but not an XState machine: it has no "states".', inFile(json));
  }
  const draft = new Draft(stringOf(field(json, "id", "key")) || fileName, json);
  new Machine(json, draft, VERSION_4.test(text) || !!field(json, "key")).read();
  return draft.finish(text);
}

/** What a transition waits for, in our language and by its key. `only` is a test that the event is the one meant. */
interface Cause {
  trigger: string;
  key?: string;
  only?: string;
}

interface Arrow extends Handler, Cause {
  targets: State[];
  actions: Phrase[];
  local: boolean;
  at: Json;
}

class Machine {
  readonly #draft: Draft;
  readonly #version4: boolean;
  readonly #nodes: StateNode[];
  readonly #byId = new Map<string, StateNode>();
  readonly #awaited = new Map<string, Json>();
  readonly #raised = new Set<string>();
  readonly #arrows: Arrow[] = [];
  /** The events that start the name of another. XState does not match those by prefix, and we do. */
  readonly #prefixes: Set<string>;
  #logsActions = false;
  #namelessGuards = 0;

  constructor(json: Json, draft: Draft, version4: boolean) {
    this.#draft = draft;
    this.#version4 = version4;
    this.#nodes = preOrder(nodeOf(json, []));
    const ends = this.#nodes.some((node) => node.path.length > 1 && kindOf(node) === "final");
    const invokes = this.#nodes.some((node) => field(node.json, "invoke"));
    const events = [
      ...this.#nodes.flatMap((node) => handlersOf(node).map(([key]) => key)),
      ...eventsIn(json),
      ...(ends || invokes ? ["done.state"] : []),
      ...(invokes ? ["error.platform"] : []),
    ];
    this.#prefixes = new Set(events.flatMap((event) => descriptorsFor(event).slice(1, -1)));
  }

  read(): void {
    const draft = this.#draft;
    const [root, ...nodes] = this.#nodes;
    const rootId = stringOf(field(root.json, "id", "key")) ?? "(machine)";
    const names = namesOf(nodes);
    for (const name of names) draft.names.add(name);
    if (kindOf(root) === "parallel" || BEHAVIOUR.some((key) => hasContent(field(root.json, key)))) {
      root.state = draft.unnamed(kindOf(root), "top", undefined, root.json);
      root.state.initial = true;
    }
    for (const [i, node] of nodes.entries()) {
      const kind = kindOf(node);
      // A final state at the top stops the machine, and with it the root's transitions.
      const ends = kind === "final" && node.parent === root && kindOf(root) === "state";
      node.state = draft.state({ name: names[i], kind, parent: ends ? undefined : node.parent!.state?.id }, node.json);
      const description = stringOf(field(node.json, "description"))?.trim();
      if (description)
        node.state.comment = description
          .split(/\s*[\n\r]\s*/)
          .map(oneLine)
          .join("\n");
    }
    for (const node of this.#nodes) this.#byId.set([rootId, ...node.path].join("."), node);
    for (const node of this.#nodes) {
      const id = stringOf(field(node.json, "id"));
      if (id) this.#byId.set(id, node);
    }
    const context = field(root.json, "context");
    this.#readContext(context);
    for (const node of this.#nodes) this.#readNode(node);
    const inputs = [...this.#awaited].map(([event, at]) => ({
      name: event === "*" ? freshName("other", this.#awaited) : event,
      at,
    }));
    const events = [...new Set([...inputs.map(({ name }) => name), ...this.#raised])];
    for (const arrow of this.#arrows) {
      const tests = [arrow.only, ...arrow.tests, ...unlessTakenWithin(arrow, this.#arrows, events)];
      draft.transition(
        arrow.node.state!,
        arrow.targets,
        { ...arrow, guard: tests.filter(Boolean).join(" && ") },
        arrow.at,
      );
    }
    const canEnd = (node: StateNode): boolean => [...node.children.values()].some((child) => kindOf(child) === "final");
    if (root.state?.kind === "parallel" && [...root.children.values()].every(canEnd)) {
      draft.transition(
        root.state,
        [draft.unnamed("final", "end", undefined, root.json)],
        { trigger: "onDone" },
        root.json,
      );
    }
    if (this.#logsActions && draft.chart.variables.length > 0) {
      draft.loosen("Named actions are only logged, so the context keeps its first values.", context!);
    }
    for (const { name, at } of inputs) {
      if (!this.#raised.has(name))
        draft.project.declarations.push(draft.declaration({ text: `input ${spellEvent(name)}`, at }));
    }
  }

  /** No guard can read it, so a value that we have no type for is not missed. */
  #readContext(context: Json | undefined): void {
    const data = new Datamodel();
    for (const [key, at] of entriesOf(context)) {
      const value = attempt([], () => print(constantExpressionOf(at.node)));
      if (value)
        this.#draft.chart.variables.push(this.#draft.declaration({ text: `${data.declare(key).name} = ${value}`, at }));
    }
  }

  #where({ state, parent }: StateNode): string {
    return excerpt(parent ? state!.name : this.#draft.chart.name);
  }

  #readNode(node: StateNode): void {
    const draft = this.#draft;
    const { json, state } = node;
    for (const [key, at] of entriesOf(json)) {
      if (!KNOWN.has(key)) draft.omit(`"${excerpt(key)}" in ${this.#where(node)}`, at);
    }
    if (kindOf(node) === "state" && node.children.size > 0) {
      const initial = field(json, "initial");
      const entered = this.#defaultOf(node);
      const actions = this.#actions(node, field(initial, "actions"));
      if (initial && !this.#initialOf(node))
        draft.omit(`"initial" in ${this.#where(node)}`, initial, "It names no state.");
      if (entered && within(entered, node) && (node.parent || !state || entered.state!.parent)) {
        draft.initial(state?.id, [entered.state!], actions, initial ?? json);
      }
    }
    if (!state) return;
    if (isPseudo(state)) {
      const targets = this.#targets(node, field(json, "target"));
      if (targets?.length) draft.transition(state, statesOf(targets), {}, json);
      return;
    }
    const started = [field(json, "entry", "onEntry"), field(json, "activities")];
    draft.actions(
      state,
      "entry",
      started.flatMap((actions) => this.#actions(node, actions)),
    );
    draft.actions(state, "exit", this.#actions(node, field(json, "exit", "onExit")));

    this.#transitions(node, field(json, "always"), { trigger: "", key: "" });
    if (node.parent) this.#transitions(node, field(json, "onDone"), { trigger: "onDone" });
    for (const [key, at] of entriesOf(field(json, "after"))) this.#after(node, key, at);
    for (const at of field(json, "after")?.items ?? []) this.#after(node, String(field(at, "delay")?.scalar), at);
    for (const invoke of listOf(field(json, "invoke"))) {
      const source = typeName(field(invoke, "src")) ?? "";
      const id =
        [stringOf(field(invoke, "id")), source].find((name) => /^[\p{L}\d_-]+$/u.test(name ?? "")) ?? state.name;
      draft.omit(`"invoke" of ${excerpt(id)} in ${this.#where(node)}`, invoke, "It may end or fail at any time.");
      this.#input(node, `done.invoke.${id}`, field(invoke, "onDone"));
      this.#input(node, `error.platform.${id}`, field(invoke, "onError"));
      this.#input(node, `snapshot.${id}`, field(invoke, "onSnapshot"));
    }
    for (const [key, at] of handlersOf(node)) {
      const done = this.#byId.get(/^(?:xstate\.)?done\.state\.(.+)/.exec(key)?.[1] ?? "")?.state;
      if (done) this.#transitions(node, at, { trigger: spellEvent(`done.state.${done.name}`) });
      else if (key === "") this.#transitions(node, at, { trigger: "", key });
      else this.#input(node, key, at);
    }
  }

  #initialOf(node: StateNode): StateNode | undefined {
    const initial = field(node.json, "initial");
    const name = stringOf(listOf(field(initial, "target") ?? initial)[0]);
    return name === undefined ? undefined : this.#resolve(node, name.startsWith("#") ? name : `.${name}`);
  }

  #defaultOf(node: StateNode): StateNode | undefined {
    return this.#initialOf(node) ?? [...node.children.values()].find((child) => !isPseudo(child.state!));
  }

  #after(node: StateNode, key: string, at: Json): void {
    const delay = millisecondsOf(key);
    if (delay === undefined) {
      const message = `The delay ${excerpt(key)} in ${this.#where(node)} has no length here, so it may end at any time.`;
      this.#draft.loosen(message, at);
      this.#input(node, `after ${key}`, at);
    } else this.#transitions(node, at, { trigger: `after ${showDuration(delay)}` });
  }

  #input(node: StateNode, written: string, at: Json | undefined): void {
    if (!at) return;
    const key = oneLine(written);
    const event = key.replace(/\.\*$/, "");
    if (!this.#awaited.has(event)) this.#awaited.set(event, at);
    const only = this.#prefixes.has(key) ? isEvent(key) : undefined;
    this.#transitions(node, at, { trigger: event === "*" ? event : spellEvent(event), key, only });
  }

  #transitions(node: StateNode, given: Json | undefined, cause: Cause): void {
    for (const json of listOf(given)) {
      // Before version 4 a transition could be a map from its targets.
      const byTarget = entriesOf(json).filter(([key, inner]) => inner.fields && !TRANSITION_KEYS.has(key));
      for (const [scalar, inner] of byTarget) this.#transition(node, inner, { ...inner, scalar }, cause);
      if (byTarget.length === 0) this.#transition(node, json, json.fields ? field(json, "target") : json, cause);
    }
  }

  #transition(node: StateNode, json: Json, target: Json | undefined, cause: Cause): void {
    let targets = this.#targets(node, target);
    if (!targets) return;
    const relative = listOf(target).some((name) => stringOf(name)?.startsWith("."));
    const [reenter, internal] = [field(json, "reenter")?.scalar, field(json, "internal")?.scalar];
    const stays = reenter !== undefined ? !reenter : (internal ?? (relative || !this.#version4));
    const inside = targets.every((inner) => within(inner, node) && (inner === node || inner.state!.parent));
    const local = inside && (!!stays || !node.parent);
    if (local && targets.length > 0 && kindOf(node) === "parallel" && (this.#version4 || field(node.json, "after"))) {
      this.#draft.omit(
        `that a transition stays within ${this.#where(node)}`,
        json,
        "A parallel state is left and entered again.",
      );
    }
    if (local && targets.includes(node)) {
      // It is not left, but what is inside it starts afresh.
      const regions = [...node.children.values()].filter((child) => !isPseudo(child.state!));
      targets = kindOf(node) === "parallel" ? regions : regions.length > 0 ? [this.#defaultOf(node)!] : [];
    }
    const tests = [this.#inState(node, field(json, "in")), this.#guard(field(json, "guard", "cond"))];
    this.#arrows.push({
      ...cause,
      node,
      tests: tests.filter((test) => test !== undefined),
      targets: statesOf(targets),
      targetless: targets.length === 0,
      actions: this.#actions(node, field(json, "actions")),
      local: local && kindOf(node) === "state",
      at: json,
    });
  }

  #targets(node: StateNode, target: Json | undefined): StateNode[] | undefined {
    const names = listOf(target).flatMap((name) => (isNull(name) || name.scalar === "" ? [] : [String(name.scalar)]));
    // The root stands for its first state, if it is no state itself.
    const targets = names
      .map((name) => this.#resolve(node, name))
      .map((found) => (found && !found.state ? this.#defaultOf(found) : found));
    if (targets.every((found) => found !== undefined)) return targets;
    const missing = excerpt(names[targets.indexOf(undefined)]);
    this.#draft.omit(`a transition in ${this.#where(node)}`, target!, `There is no state ${missing}.`);
    return undefined;
  }

  /** `#id.child`, `.child` or `sibling.child`. */
  #resolve(source: StateNode, name: string): StateNode | undefined {
    const keys = name.split(/(?<!\\)\./).map((key) => key.replaceAll("\\.", "."));
    const down = (from: StateNode | undefined, rest: string[]): StateNode | undefined =>
      rest.reduce((node, key) => node?.children.get(key), from) ?? from?.children.get(rest.join("."));
    if (name.startsWith("#"))
      return this.#byId.get(name.slice(1)) ?? down(this.#byId.get(keys[0].slice(1)), keys.slice(1));
    return keys[0] === "" ? down(source, keys.slice(1)) : down(source.parent ?? source, keys);
  }

  #inState(node: StateNode, json: Json | undefined): string | undefined {
    if (!json) return undefined;
    const name = stringOf(json) ?? "";
    const state = this.#resolve(node.parent ?? node, name)?.state;
    if (state) return isIn(state.name);
    this.#draft.loosen(`"in" in ${this.#where(node)} is a free choice: it names no state.`, json);
    return quoted(`in ${name}`);
  }

  #guard(json: Json | undefined): string | undefined {
    if (!json || isNull(json)) return undefined;
    const given = typeName(json);
    const name = given && !INLINE.test(given) ? given : `guard ${++this.#namelessGuards}`;
    // With other parameters it is another choice.
    const settings = entriesOf(field(json, "params") ?? json).filter(
      ([key]) => field(json, "params") || (key !== "type" && key !== "name"),
    );
    const parameters = settings.map(([, { scalar }]) => String(scalar ?? `#${++this.#namelessGuards}`));
    if (parameters.length > 0) return quoted(`${name}(${parameters.join(", ")})`);
    const taken = this.#draft.chart.variables.some(({ text }) => text.startsWith(`${name} =`));
    return variableName(name) === name && !taken ? name : quoted(name);
  }

  #actions(node: StateNode, given: Json | undefined): Phrase[] {
    return listOf(given).flatMap((at) => {
      const text = isNull(at) ? "" : this.#action(at);
      if (text === undefined) {
        this.#draft.omit(`the action ${excerpt(typeName(at) ?? "with no name")} in ${this.#where(node)}`, at);
      }
      return text ? [{ text, at }] : [];
    });
  }

  #action(json: Json): string | undefined {
    const name = typeName(json);
    if (name === undefined) return undefined;
    if (!name.startsWith("xstate.")) {
      this.#logsActions = true;
      return `log(${quoted(INLINE.test(name) ? "inline action" : name)})`;
    }
    const setting = (key: string): Json | undefined => field(json, key) ?? field(field(json, "params"), key);
    const [event, id] = [typeName(setting("event")), stringOf(setting("id") ?? setting("sendId"))];
    const delay = millisecondsOf(setting("delay")?.scalar ?? 0);
    if (name === "xstate.log") return "";
    if (name === "xstate.cancel") return id && `cancel ${variableName(id)}`;
    if (!/^xstate\.(?:raise|send)$/.test(name) || !event || setting("to") || delay === undefined) return undefined;
    this.#raised.add(oneLine(event));
    if (name === "xstate.raise" && !setting("delay")) return `raise ${spellEvent(event)}`;
    return `raise ${spellEvent(event)} after ${showDuration(delay)}${id ? ` as ${variableName(id)}` : ""}`;
  }
}

const TRANSITION_KEYS = new Set(["actions", "guard", "cond", "in", "meta", "event"]);

const statesOf = (nodes: StateNode[]): State[] => [...new Set(nodes.map(({ state }) => state!))];

const hasContent = (json: Json | undefined): boolean => !!(json?.fields?.size ?? json?.items?.length ?? json?.scalar);
