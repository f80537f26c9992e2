import { type Channel, channelNamed, type Globals } from "../language/declarations.ts";
import { attempt, type Diagnostic, type Id, Mistake } from "../language/diagnostic.ts";
import { rewrite } from "../language/expression.ts";
import { didYouMean } from "../language/names.ts";
import { Tokens } from "../language/tokens.ts";
import { type KilteraFile, KilteraParser } from "./parse-kiltera.ts";
import type { Component } from "./system.ts";
import { type Call, type Definition, definitionsFrom, type Process, reach } from "./tree.ts";

export const MAX_INSTANCES = 256;
const MAX_COPIES = 10_000;

/** The kiltera processes of a project, which all its models share. */
export class Library {
  readonly definitions = new Map<string, Definition>();
  /** What the default system runs: each model's `run`, or else its processes that take no values and that no other calls. */
  readonly roots: Call[];
  /** The text of each model, without its `run`. */
  readonly sources: { id: Id; text: string }[] = [];
  readonly #globals: Globals;
  readonly #groups: Map<Definition, Call[]>;
  readonly #copies = new Map<Definition, Map<string, Definition>>();
  readonly #started = new Set<Definition>();
  #copyCount = 0;

  constructor(models: { id: Id; text: string }[], globals: Globals, diagnostics: Diagnostic[]) {
    this.#globals = globals;
    const files = models.flatMap(({ id, text }) => {
      const parser = new KilteraParser(new Tokens(text, { element: id, field: "text" }, "kiltera"), globals);
      const file = attempt(diagnostics, () => parser.file());
      diagnostics.push(...(file?.warnings ?? []));
      this.sources.push({ id, text: text.slice(0, file?.end) });
      return file ?? [];
    });
    this.#groups = new Map(files.flatMap(({ groups }) => [...groups]));
    const siblings = new Set(files.flatMap(({ calls }) => calls.map((call) => call.siblings)));
    for (const scope of [files.flatMap(({ definitions }) => definitions), ...siblings]) {
      const names = new Set<string>();
      for (const { name, origin } of scope) {
        if (names.has(name)) diagnostics.push(new Mistake("duplicate", `${name} is defined twice.`, origin).diagnostic);
        names.add(name);
      }
    }
    for (const definition of files.flatMap((file) => file.definitions))
      this.definitions.set(definition.name, definition);
    // A call may be meant for a model that could not be read.
    const reported = files.length === models.length ? diagnostics : [];
    const calls = files.flatMap((file) => file.calls);
    for (const call of calls) attempt(reported, () => this.bind(call));
    this.roots = files.flatMap(({ run }) => run ?? []);
    const covered = new Set(this.roots.flatMap((root) => this.#within(root.definition)));
    const candidates = files.flatMap(({ run, definitions }) => (run ? [] : definitions));
    const reached = candidates.map((definition) => ({ definition, within: this.#within(definition) }));
    // Of those that call one another, the outermost runs, or else the first.
    for (const { definition, within } of reached.toSorted((a, b) => b.within.length - a.within.length)) {
      if (covered.has(definition) || definition.parameters.length > 0) continue;
      for (const inner of within) covered.add(inner);
      this.roots.push({ kind: "call", definition, arguments: [], origin: definition.origin });
    }
  }

  /** The definition and all that it can call. */
  #within(definition: Definition): Definition[] {
    const found = new Set([definition]);
    for (const outer of found) {
      for (const part of this.#groups.get(outer) ?? []) found.add(part.definition);
      if (outer !== definition && !this.#groups.has(definition)) break;
      for (const inner of reach(outer.body).definitions) found.add(inner);
    }
    return [...found];
  }

  /** The calls in a system's list of members, still to be bound. */
  parseMembers(tokens: Tokens): ReturnType<KilteraParser["members"]> {
    return new KilteraParser(tokens, this.#globals).members();
  }

  /** Gives a parsed call its definition. */
  bind({ call, siblings }: KilteraFile["calls"][number], otherNames: string[] = []): void {
    const { name } = call.definition;
    const definition = siblings.find((sibling) => sibling.name === name) ?? this.definitions.get(name);
    if (!definition) {
      const hint = didYouMean(name, [...this.definitions.keys(), ...siblings.map((s) => s.name), ...otherNames]);
      throw new Mistake("unknown-name", `Nothing is called ${name}.${hint}`, call.origin);
    }
    for (const [given, wanted, brackets] of [
      [call.ports ?? definition.ports, definition.ports, "[]"],
      [call.arguments, definition.parameters, "()"],
    ] as const) {
      if (given.length === wanted.length) continue;
      const list = `${brackets[0]}${wanted.map((item) => item.name).join(", ")}${brackets[1]}`;
      throw new Mistake("arguments", `${name} takes ${list}, but is given ${given.length}.`, call.origin);
    }
    call.definition = definition;
  }

  /** A warning for each process that nothing instantiated so far can call. */
  idle(): Diagnostic[] {
    const used = new Set([...this.#started].flatMap((definition) => this.#within(definition)));
    return [...this.definitions.values()]
      .filter((definition) => !used.has(definition))
      .map(({ name, origin }) => {
        const message = `No system runs ${name}, so it is part of no check. Name it in a system.`;
        return { severity: "warning", code: "never-run", message, origin };
      });
  }

  /** The processes that a call from outside starts, their ports joined by name to the project's channels. */
  instantiate(call: Call): Component[] {
    const ports = (call.ports ?? call.definition.ports).map(({ name, origin }) =>
      channelNamed(this.#globals, name, origin),
    );
    this.#started.add(call.definition);
    const components: Component[] = [];
    const expand = ({ definition, arguments: given, origin }: Call, channels: Channel[], depth: number): void => {
      if (components.length + depth >= MAX_INSTANCES) {
        throw new Mistake("too-large", `This would start more than ${MAX_INSTANCES} processes.`, call.origin);
      }
      const parts = this.#groups.get(definition);
      for (const part of parts ?? []) {
        const values = part.arguments.map((argument) =>
          rewrite(argument, (e) =>
            e.kind === "variable" ? given[definition.parameters.indexOf(e.variable)] : undefined,
          ),
        );
        expand({ ...part, arguments: values }, channelsFor(part, definition, channels), depth + 1);
      }
      if (parts) return;
      const start: Call = { kind: "call", definition: this.#copy(definition, channels), arguments: given, origin };
      const locals = (definition.locals ?? []).map((local) => this.#copy(local, channels));
      const definitions = definitionsFrom(start, locals);
      components.push({ name: definition.name, kind: "process", origin: definition.origin, start, definitions });
    };
    expand(call, ports, 0);
    return components;
  }

  /** The definition with channels in place of its ports, and likewise all that it calls. */
  #copy(first: Definition, firstChannels: Channel[]): Definition {
    const unfilled: [Definition, Definition][] = [];
    const copyOf = (definition: Definition, ports: Channel[]): Definition => {
      const copies = this.#copies.get(definition) ?? new Map<string, Definition>();
      this.#copies.set(definition, copies);
      const key = JSON.stringify(ports.map(({ name }) => name));
      if (!copies.has(key)) {
        if (++this.#copyCount > MAX_COPIES) {
          throw new Mistake("too-large", `Ports are bound in more than ${MAX_COPIES} ways.`, definition.origin);
        }
        copies.set(key, { ...definition, ports });
        unfilled.push([copies.get(key)!, definition]);
      }
      return copies.get(key)!;
    };
    const result = copyOf(first, firstChannels);
    for (const [copy, original] of unfilled) {
      const visit = (process: Process): Process => {
        switch (process.kind) {
          case "do":
          case "pick":
            return { ...process, next: visit(process.next) };
          case "if":
            return { ...process, yes: visit(process.yes), no: visit(process.no) };
          case "choose":
            return { ...process, options: process.options.map(visit) };
          case "select": {
            const branches = process.branches.map((branch) => ({
              ...branch,
              channel: copy.ports[original.ports.indexOf(branch.channel)],
              body: visit(branch.body),
            }));
            return { ...process, branches };
          }
          case "call": {
            if (this.#groups.has(process.definition)) {
              const message = `${process.definition.name} is a par, and starting processes while running is not supported yet.`;
              throw new Mistake("unsupported", message, process.origin);
            }
            const definition = copyOf(process.definition, channelsFor(process, original, copy.ports));
            return { ...process, definition, ports: undefined };
          }
        }
      };
      copy.body = visit(original.body);
    }
    return result;
  }
}

/** The channels that a call hands on, when the caller's ports stand for `channels`. */
function channelsFor(call: Call, caller: Definition, channels: Channel[]): Channel[] {
  return (call.ports ?? call.definition.ports).map(({ name }) => {
    const channel = channels[caller.ports.findIndex((port) => port.name === name)];
    if (channel) return channel;
    const message = `${call.definition.name} needs a port ${name}, which ${caller.name} does not have.`;
    throw new Mistake("unknown-name", message, call.origin);
  });
}
