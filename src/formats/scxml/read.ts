import { declare } from "../../language/declarations.ts";
import { type Id, Mistake } from "../../language/diagnostic.ts";
import { freshName } from "../../language/names.ts";
import type { Parsed } from "../../model/file/parse.ts";
import { inFile } from "../../model/file/source-map.ts";
import type { Point, State } from "../../model/project.ts";
import { Content, type Reading } from "./content.ts";
import { Datamodel, firstValue } from "./datamodel.ts";
import { Draft, excerpt, wellTyped } from "./draft.ts";
import { unreadable } from "./ecmascript.ts";
import { oneLine, print, spellEvent, TypeNames } from "./spelling.ts";
import { mayReadUnset } from "./unset.ts";
import { attribute, childrenNamed, isDecoration, parseTags, type Tag } from "./xml.ts";

const STATES = ["state", "parallel", "final", "history"];

/** What an element may hold. */
const INSIDE = new Map([
  ["scxml", ["state", "parallel", "final", "datamodel", "initial", "transition", "onentry", "onexit"]],
  ["state", [...STATES, "datamodel", "initial", "transition", "onentry", "onexit"]],
  ["parallel", [...STATES, "datamodel", "transition", "onentry", "onexit"]],
  ["final", ["onentry", "onexit", "donedata"]],
  ["history", ["transition"]],
]);

/** Types that are still growing after this many readings are left to the translator to find fault with. */
const MAX_READINGS = 12;

export function readScxml(text: string, fileName: string): Parsed {
  const root = parseTags(text);
  if (root.name !== "scxml") {
    throw new Mistake("not-scxml", `This is XML, but it starts with <${root.name}>, not <scxml>.`, inFile(root));
  }
  return wellTyped((refusals) => {
    const data = new Datamodel();
    for (let count = 1; ; count++) {
      const draft = new Draft(attribute(root, "name") ?? fileName, root);
      new Document(root, { draft, data, refusals, states: new Map() }).read();
      if (!data.learnt() || count === MAX_READINGS) return draft.finish(text);
    }
  });
}

const allowedIn = (tag: Tag, ...names: string[]): Tag[] =>
  childrenNamed(tag, ...names.filter((name) => INSIDE.get(tag.name)!.includes(name)));

/** The states inside an element, in document order. */
const statesIn = (tag: Tag): Tag[] => allowedIn(tag, ...STATES).flatMap((state) => [state, ...statesIn(state)]);

const descriptorsOf = (transition: Tag): string[] => [
  ...new Set(
    attribute(transition, "event")
      ?.split(/\s+/)
      .map((word) => word.replace(/\.\*?$/, "") || "*"),
  ),
];

function kindOf(tag: Tag): State["kind"] {
  if (tag.name === "history") return attribute(tag, "type") === "deep" ? "deepHistory" : "history";
  const ours = (["choice", "start", "final"] as const).find((kind) => kind === attribute(tag, "ct:kind"));
  return ours && childrenNamed(tag, ...STATES).length === 0 ? ours : (tag.name as State["kind"]);
}

function pointOf(tag: Tag, name: string): Point | undefined {
  const [x, y] = attribute(tag, name)?.split(/\s+/).map(Number) ?? [];
  return Math.abs(x) < 1e9 && Math.abs(y) < 1e9 ? { x, y } : undefined;
}

class Document {
  readonly #root: Tag;
  readonly #reading: Reading;
  readonly #states = new Map<Tag, State>();
  /** The descriptors of the transitions into each state, by its id. */
  readonly #entering = new Map<string, string[]>();

  constructor(root: Tag, reading: Reading) {
    this.#root = root;
    this.#reading = reading;
  }

  read(): void {
    const root = this.#root;
    const { draft } = this.#reading;
    const tags = [root, ...statesIn(root)];
    for (const tag of tags.slice(1)) draft.names.add(attribute(tag, "id") ?? "");
    for (const transition of tags.flatMap((tag) => allowedIn(tag, "transition"))) {
      for (const id of attribute(transition, "target")?.split(/\s+/) ?? []) {
        if (!this.#entering.has(id)) this.#entering.set(id, []);
        this.#entering.get(id)!.push(...descriptorsOf(transition));
      }
    }
    // The standard does not let the root have behaviour, but several processors do.
    const busy = allowedIn(root, "transition", "onentry", "onexit").length > 0;
    if (busy) this.#states.set(root, draft.unnamed("state", "top", undefined, root));
    this.#addStates(root);
    this.#readOurs();
    const valueless = this.#readData(tags);
    for (const tag of tags) this.#readBehaviour(tag);
    valueless();
    this.#declareInputs();
  }

  #content(tag: Tag, descriptors: string[] = []): Content {
    const name = tag === this.#root ? this.#reading.draft.chart.name : this.#states.get(tag)!.name;
    return new Content(this.#reading, name, descriptors);
  }

  #place(id: Id, tag: Tag): void {
    const { layout } = this.#reading.draft.project;
    const [at, via] = [pointOf(tag, "ct:at"), pointOf(tag, "ct:via")];
    if (at) layout.positions[id] = at;
    if (via) layout.bends[id] = via;
    if (attribute(tag, "ct:folded")) layout.folded = { ...layout.folded, [id]: true };
  }

  #addStates(holder: Tag): void {
    const { draft } = this.#reading;
    for (const tag of allowedIn(holder, ...STATES)) {
      const id = attribute(tag, "id");
      if (id && this.#reading.states.has(id)) {
        throw new Mistake("duplicate", `There is already a state with the id ${excerpt(id)}.`, inFile(tag));
      }
      const wanted = oneLine(attribute(tag, "ct:name") ?? id ?? tag.name);
      const name = wanted === id ? id : freshName(wanted, draft.names);
      const kind = kindOf(tag);
      const parent = holder === this.#root && kind === "final" ? undefined : this.#states.get(holder)?.id;
      const state = draft.state({ name, kind, parent }, tag);
      if (attribute(tag, "ct:unnamed") || (!id && tag.name === "history")) state.unnamed = true;
      this.#states.set(tag, state);
      if (id) this.#reading.states.set(id, state);
      this.#place(state.id, tag);
      this.#addStates(tag);
    }
  }

  /** What our own export adds. */
  #readOurs(): void {
    const { draft, data, refusals } = this.#reading;
    const { chart, project } = draft;
    this.#place(chart.id, this.#root);
    for (const at of this.#root.children) {
      const text = at.name === "ct:note" ? at.text : at.text.replace(/\s+/g, " ").trim();
      if (at.name === "ct:declare") {
        if (refusals.has(at.start)) this.#content(this.#root).leaveOut(at);
        else project.declarations.push(draft.declaration({ text, at }));
      } else if (at.name === "ct:omission") {
        const assumed = attribute(at, "assumed") ? { assumed: true } : {};
        draft.omission({ id: draft.place(at), text, ...assumed });
      } else if (at.name === "ct:note") {
        chart.notes = [...(chart.notes ?? []), { id: draft.place(at), text }];
        this.#place(chart.notes.at(-1)!.id, at);
      }
    }
    for (const { name, type, input } of declare(project.declarations, []).channels.values()) {
      if (input) data.declared.set(name, type);
    }
  }

  /** Gives what declares the variables of loops, once those have been met. */
  #readData(holders: Tag[]): () => void {
    const { draft, data } = this.#reading;
    const root = this.#root;
    const written = new Set<string>();
    const declarations = holders
      .flatMap((holder) =>
        allowedIn(holder, "datamodel").flatMap(({ children }) => children.map((tag) => ({ holder, tag }))),
      )
      .sort((a, b) => a.tag.start - b.tag.start);
    for (const { holder, tag } of declarations) {
      const content = this.#content(holder);
      if (isDecoration(tag)) continue;
      content.taking(tag, () => {
        const id = attribute(tag, "id");
        if (tag.name !== "data" || !id) throw unreadable("");
        if (written.has(id)) throw unreadable(`${excerpt(id)} is declared twice.`);
        const value = content.valueIn(tag);
        const variable = data.declare(id);
        if (value) data.assign(variable, value);
        written.add(id);
        const type = attribute(tag, "ct:type")?.replace(/\s+/g, " ");
        const first = print(value ?? firstValue(data.typeShown(variable)));
        const text = `${variable.name}${type ? `: ${type}` : ""} = ${first}`;
        if (!value && mayReadUnset(root, holders.slice(1), id)) {
          const reason = `It may be read before it is assigned, and is then ${excerpt(first)}.`;
          draft.omit(`that ${excerpt(id)} starts with no value`, tag, reason, "no-value");
        }
        draft.chart.variables.push(draft.declaration({ text, at: tag }));
      });
    }
    if (attribute(root, "binding") === "late" && declarations.some(({ holder }) => holder !== root)) {
      draft.omit('binding="late"', root, "All data gets its value at the start.");
    }
    const language = attribute(root, "datamodel") ?? "null";
    if (!/^(?:null|ecmascript|javascript)$/i.test(language)) {
      draft.omit(`the data model ${excerpt(language)}`, root, "Its expressions are read as ECMAScript.");
    }
    return () => {
      for (const [id, variable] of data.variables) {
        const text = `${variable.name} = ${print(firstValue(data.typeShown(variable)))}`;
        if (!written.has(id)) draft.chart.variables.push(draft.declaration({ text, at: root }));
      }
    };
  }

  #targets(tag: Tag, name: string): State[] {
    const written = attribute(tag, name);
    // Some editors allow spaces in an id.
    const ids =
      written === undefined ? [] : this.#reading.states.has(written) ? [written] : [...new Set(written.split(/\s+/))];
    return ids.map((id) => {
      if (!this.#reading.states.has(id)) throw unreadable(`There is no state ${excerpt(id)}.`);
      return this.#reading.states.get(id)!;
    });
  }

  #readBehaviour(tag: Tag): void {
    const { draft } = this.#reading;
    const state = this.#states.get(tag);
    for (const child of tag.children) {
      if (!INSIDE.get(tag.name)!.includes(child.name) && !isDecoration(child)) this.#content(tag).leaveOut(child);
    }
    if (tag.name === "scxml" || tag.name === "state") this.#readInitial(tag);
    if (!state) return;
    const transitions = allowedIn(tag, "transition");
    const bodyOf = (name: string): Tag[] => allowedIn(tag, name).flatMap(({ children }) => children);
    const entering = this.#content(tag, this.#entering.get(attribute(tag, "id") ?? ""));
    draft.actions(state, "entry", [...entering.actions(bodyOf("onentry")), ...this.#doneData(tag, entering)]);
    draft.actions(state, "exit", this.#content(tag, transitions.flatMap(descriptorsOf)).actions(bodyOf("onexit")));
    for (const transition of transitions) this.#readTransition(tag, transition);
  }

  #doneData(tag: Tag, content: Content): { text: string; at: Tag }[] {
    const { draft, data } = this.#reading;
    const [parent] = draft.ancestors(this.#states.get(tag)!);
    const [at] = allowedIn(tag, "donedata");
    if (tag.name !== "final" || !parent) return [];
    const value = content.taking(at ?? tag, () => {
      const payload = at && content.payload(at);
      if (payload) data.raise(`done.state.${parent.name}`, payload);
      return payload;
    });
    return value ? [{ text: `return ${print(value)}`, at }] : [];
  }

  #readInitial(tag: Tag): void {
    const { draft } = this.#reading;
    const holder = this.#states.get(tag);
    const [initial] = allowedIn(tag, "initial");
    const [transition] = initial ? childrenNamed(initial, "transition") : [];
    const content = this.#content(tag);
    const targets = content.trying(transition ?? { ...tag, name: "initial" }, () => {
      const named = transition ? this.#targets(transition, "target") : this.#targets(tag, "initial");
      const outside = holder && named.find((target) => !draft.ancestors(target).includes(holder));
      if (outside) throw unreadable(`${excerpt(outside.name)} is not inside it.`);
      return named;
    });
    const [first] = allowedIn(tag, "state", "parallel", "final").map((child) => this.#states.get(child)!);
    const entered = targets?.length ? targets : first && first.parent === holder?.id ? [first] : [];
    if (tag === this.#root && holder) holder.initial = true;
    if (entered.length === 0) return;
    const arrow = draft.initial(holder?.id, entered, content.actions(transition?.children ?? []), transition ?? tag);
    if (!arrow || !transition) return;
    this.#place(arrow.source, initial);
    this.#place(arrow.id, transition);
  }

  #readTransition(holder: Tag, tag: Tag): void {
    const { draft, data } = this.#reading;
    const source = this.#states.get(holder)!;
    const descriptors = descriptorsOf(tag).map((name) =>
      name.replace(/(?<=^done\.state\.).*/, (id) => this.#reading.states.get(id)?.name ?? id),
    );
    const content = this.#content(holder, descriptors);
    const targets = content.trying(tag, () => this.#targets(tag, "target"));
    if (!targets) return;
    for (const descriptor of descriptors) data.awaited.add(descriptor);
    const trigger =
      String(descriptors) === `done.state.${source.name}`
        ? "onDone"
        : descriptors.map((name) => (name === "*" ? name : spellEvent(name))).join(", ");
    const local =
      attribute(tag, "type") === "internal" &&
      source.kind === "state" &&
      targets.every((target) => draft.ancestors(target).includes(source));
    const label = { trigger, guard: content.guard(tag), actions: content.actions(tag.children), local };
    this.#place(draft.transition(source, targets, label, tag).id, tag);
  }

  #declareInputs(): void {
    const { draft, data, refusals } = this.#reading;
    const { declarations } = draft.project;
    const at = this.#root;
    const line = (text: string): void => void declarations.push(draft.declaration({ text, at }));
    const types = new TypeNames(line, declare(declarations, []).types.keys());
    for (const name of data.inputs) {
      const guess = refusals.has(at.start) ? undefined : data.guessed.get(name);
      const payload = guess && types.spell(guess, name);
      line(`input ${spellEvent(name)}${payload ? `: ${payload}` : ""}`);
      if (payload)
        draft.omit(`payloads of ${excerpt(name)} beyond ${payload}`, at, "The file does not say what it carries.");
    }
  }
}
