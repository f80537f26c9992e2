import { type Diagnostic, type Id, isError, Mistake, positionAt, type Span } from "../../language/diagnostic.ts";
import { freshName, toIdentifier } from "../../language/names.ts";
import { inFileOrder } from "../../model/file/format.ts";
import type { Parsed } from "../../model/file/parse.ts";
import { inFile, placeAt, type SourceMap, spanOf } from "../../model/file/source-map.ts";
import {
  type Chart,
  type Declaration,
  emptyProject,
  newId,
  type Omission,
  type Project,
  type State,
  type Transition,
} from "../../model/project.ts";
import { designOf } from "../../system/design.ts";

/** Of elements in XML, of values in JSON, and of operators in an expression. */
export const MAX_DEPTH = 200;
const MAX_ELEMENTS = 20_000;
const MAX_WARNINGS = 200;
/** Faults that take more rounds than this to come out stay in their labels, to be mended there. */
const MAX_ROUNDS = 50;

export const tooDeep = (at: Span): Mistake =>
  new Mistake("too-deep", `This file is nested more than ${MAX_DEPTH} deep.`, inFile(at));

/** Part of a text in our language, and what it was written from. */
export interface Phrase {
  text: string;
  at: Span;
}

/** The places in a file whose translation does not type, by their offsets, each with the reason. */
export type Refusals = ReadonlyMap<number, string>;

/** On one line, and short enough to quote. */
export function excerpt(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > 80 ? `${line.slice(0, 79).replace(/\p{Cs}$/u, "")}…` : line;
}

/** A text that was copied with the Markdown fence around it, with that blanked out. */
export const unfenced = (text: string): string =>
  text.replace(
    /^(\s*)(```\w{0,20})([\s\S]*)```(?=\s*$)/,
    (_, before, fence, body) => before + " ".repeat(fence.length) + body,
  );

/** A project of one chart, as an importer builds it up, with the place in the file of each part. */
export class Draft {
  readonly project: Project;
  readonly chart: Chart;
  /** The names of states: those that the file gives must be added before any is made up. */
  readonly names = new Set<string>();
  readonly #map: SourceMap = new Map();
  readonly #states = new Map<Id | undefined, State>();
  /** `what` is there for those that are omissions. */
  readonly #losses: { message: string; at: Span; what?: string; code?: string }[] = [];

  constructor(name: string, at: Span) {
    this.chart = { id: this.place(at), name: toIdentifier(name), variables: [], states: [], transitions: [] };
    this.project = { ...emptyProject(excerpt(name)), charts: [this.chart] };
  }

  /** The id for a new element. */
  place(at: Span): Id {
    if (this.#map.size >= MAX_ELEMENTS) {
      throw new Mistake("too-large", `A chart may have at most ${MAX_ELEMENTS} parts.`, inFile(at));
    }
    const id = newId();
    this.#map.set(id, placeAt(at));
    return id;
  }

  #text(id: Id, field: string, phrases: Phrase[]): string {
    let from = 0;
    const pieces = phrases.map(({ text, at: { start } }) => {
      from += text.length;
      return { from: from - text.length, start, end: start };
    });
    this.#map.get(id)!.fields.set(field, pieces);
    return phrases.map(({ text }) => text).join("");
  }

  declaration(phrase: Phrase): Declaration {
    const id = this.place(phrase.at);
    return { id, text: this.#text(id, "text", [phrase]) };
  }

  state(fields: Omit<State, "id">, at: Span): State {
    const state: State = { id: this.place(at), ...fields };
    if (!state.parent) delete state.parent;
    this.names.add(state.name);
    this.chart.states.push(state);
    this.#states.set(state.id, state);
    return state;
  }

  /** A state that the file does not have. */
  unnamed(kind: State["kind"], wanted: string, parent: Id | undefined, at: Span): State {
    return this.state({ name: freshName(wanted, this.names), kind, unnamed: true, parent }, at);
  }

  actions(state: State, field: "entry" | "exit", actions: Phrase[]): void {
    if (actions.length > 0) state[field] = this.#text(state.id, field, sequence(actions, ""));
  }

  /** The states around one, innermost first. */
  ancestors({ parent }: State): State[] {
    const above = this.#states.get(parent);
    return above ? [above, ...this.ancestors(above)] : [];
  }

  /** With no target it is internal, and with several it goes through a fork. */
  transition(
    source: State,
    targets: State[],
    { trigger, guard, actions = [], local }: { trigger?: string; guard?: string; actions?: Phrase[]; local?: boolean },
    at: Span,
  ): Transition {
    const id = this.place(at);
    const head = [trigger, guard && `[${guard}]`].filter(Boolean).join(" ");
    const label = this.#text(id, "label", [{ text: head, at }, ...sequence(actions, head ? " / " : "/ ")]);
    const transition: Transition = { id, source: source.id, target: (targets[0] ?? source).id, label };
    if (targets.length === 0 || local) transition.kind = targets.length === 0 ? "internal" : "local";
    this.chart.transitions.push(transition);
    if (targets.length > 1) {
      const holdsAll = (around: State): boolean => targets.every((target) => this.ancestors(target).includes(around));
      const holder = this.ancestors(targets[0]).find((around) => around.kind === "state" && holdsAll(around));
      const fork = this.unnamed("fork", "fork", holder?.id, at);
      transition.target = fork.id;
      for (const target of targets) this.transition(fork, [target], {}, at);
    }
    return transition;
  }

  /** Says how a state, or the chart, is entered by default: with a mark where that will do. */
  initial(parent: Id | undefined, targets: State[], actions: Phrase[], at: Span): Transition | undefined {
    const [first] = targets;
    if (targets.length === 1 && actions.length === 0 && first.parent === parent && !/history/i.test(first.kind)) {
      first.initial = true;
      return undefined;
    }
    return this.transition(this.unnamed("start", "start", parent, at), targets, { actions }, at);
  }

  /** Names something that was dropped, and on which a verdict could depend. */
  omit(what: string, at: Span, reason = "", code?: string): void {
    this.#losses.push({ message: `The import leaves out ${what}. ${reason}`.trim(), at, what, code });
  }

  /** Names something that was replaced by a free choice, which allows all that it did. */
  loosen(message: string, at: Span): void {
    this.#losses.push({ message, at });
  }

  omission(omission: Omission): void {
    this.chart.omissions ??= [];
    this.chart.omissions.push(omission);
  }

  finish(text: string): Parsed {
    const { chart } = this;
    const losses = this.#losses.toSorted((a, b) => a.at.start - b.at.start);
    const rest = losses.splice(MAX_WARNINGS);
    if (rest.length > 0) {
      const what = rest.some((loss) => loss.what) ? `${rest.length} more parts` : undefined;
      losses.push({ message: `From here on, ${rest.length} more parts cannot be taken.`, at: rest[0].at, what });
    }
    const diagnostics = losses.map(({ message, at, what, code = "unsupported" }): Diagnostic => {
      const origin = what ? { element: this.place(at) } : inFile(at);
      if (what) this.omission({ id: origin.element, text: `${what}, line ${positionAt(text, at.start).line}` });
      return { severity: "warning", code, message, origin };
    });
    // Forks and starts were added last.
    chart.states = inFileOrder(chart.states);
    return { project: this.project, diagnostics, map: this.#map };
  }
}

const sequence = (actions: Phrase[], opening: string): Phrase[] =>
  actions.map(({ text, at }, i) => ({ text: `${i === 0 ? opening : "; "}${text}`, at }));

/** Reads a file again and again, each time without the guards and actions that the translator found fault with. */
export function wellTyped(read: (refusals: Refusals) => Parsed): Parsed {
  const refusals = new Map<number, string>();
  for (let round = 1; ; round++) {
    const parsed = read(refusals);
    const before = refusals.size;
    for (const { origin, message } of designOf(parsed.project!).diagnostics.filter(isError)) {
      const span = origin.field && spanOf(parsed.map, origin);
      if (span && !refusals.has(span.start)) refusals.set(span.start, message);
    }
    if (refusals.size === before || round === MAX_ROUNDS) return parsed;
  }
}
