import type { Globals } from "../language/declarations.ts";
import { attempt, type Diagnostic, Mistake } from "../language/diagnostic.ts";
import { evaluate } from "../language/evaluate.ts";
import { freshName, toIdentifier } from "../language/names.ts";
import { Tokens } from "../language/tokens.ts";
import { typeOf } from "../language/typing.ts";
import { showValue, type Value } from "../language/value.ts";
import type { Chart, System } from "../model/project.ts";
import { type Library, MAX_INSTANCES } from "../process/library.ts";
import type { Component } from "../process/system.ts";
import type { Call } from "../process/tree.ts";
import { readChart, type Statechart } from "../statechart/read.ts";

/** A chart with values for its parameters, under the name that conditions know it by. */
export interface Instance {
  name: string;
  statechart: Statechart;
}

/** A kiltera process is a component already. */
export type Member = Instance | Component;

export const isInstance = (member: Member): member is Instance => "statechart" in member;

/** Says who runs in each system. Systems that run a chart by the same name and values share the instance. */
export class Roster {
  /** Each chart by its own name, with its parameters' own values. */
  readonly plain: Instance[];
  readonly #charts: Chart[];
  readonly #globals: Globals;
  readonly #diagnostics: Diagnostic[];
  readonly #instances = new Map<string, Instance>();

  constructor(charts: Chart[], globals: Globals, diagnostics: Diagnostic[]) {
    this.#charts = charts;
    this.#globals = globals;
    this.#diagnostics = diagnostics;
    this.plain = charts.map((chart) => this.#instance(chart, chart.name, []));
  }

  #instance(chart: Chart, name: string, values: Value[]): Instance {
    const key = JSON.stringify([chart.id, name, values]);
    if (!this.#instances.has(key))
      this.#instances.set(key, { name, statechart: readChart(chart, this.#globals, this.#diagnostics, values) });
    return this.#instances.get(key)!;
  }

  /** Each has a name of its own. A wrong list is reported, and has none. */
  membersOf(system: System, library: Library): Member[] {
    const members = attempt(this.#diagnostics, () => this.#listed(system, library)) ?? [];
    const taken = new Set(members.filter(isInstance).map(({ name }) => name));
    return members.map((member) => {
      if (isInstance(member)) return member;
      const name = freshName(member.name, taken);
      taken.add(name);
      return { ...member, name };
    });
  }

  #listed({ id, run }: System, library: Library): Member[] {
    if (run.trim() === "") return [...this.plain, ...library.roots.flatMap((root) => library.instantiate(root))];
    const names = this.#charts.map(({ name }) => name);
    const entries = library.parseMembers(new Tokens(run, { element: id, field: "run" }, "kiltera"));
    const wanted = ({ alias, call }: (typeof entries)[number]): string => alias ?? call.definition.name;
    const taken = new Set(entries.flatMap(({ alias }) => alias ?? []));
    return entries.flatMap((entry, position): Member[] => {
      const { alias, call } = entry;
      if (position >= MAX_INSTANCES)
        throw new Mistake("too-large", `A system may have ${MAX_INSTANCES} members at most.`, call.origin);
      const namesakes = entries.filter((other) => other !== entry && wanted(other) === wanted(entry));
      if (alias && namesakes.length > 0)
        throw new Mistake("duplicate", `Two members are called ${alias}.`, call.origin);
      const index = names.indexOf(call.definition.name);
      if (index < 0) {
        library.bind(entry, names);
        return library.instantiate(call).map((process) => ({ ...process, name: alias ?? process.name }));
      }
      const values = valuesOf(call, this.plain[index].statechart);
      const told = toIdentifier(`${names[index]} ${values.map(showValue).join("_")}`);
      const free = { has: (name: string) => taken.has(name) || (name !== names[index] && names.includes(name)) };
      const name = namesakes.length > 0 ? freshName(told, free) : wanted(entry);
      taken.add(name);
      return [this.#instance(this.#charts[index], name, values)];
    });
  }
}

function valuesOf({ ports, arguments: given, origin }: Call, { name, parameters }: Statechart): Value[] {
  if (ports) throw new Mistake("arguments", "A chart has no ports: its messages join by name.", origin);
  if (given.length > parameters.length) {
    const message =
      parameters.length > 0
        ? `${name} takes (${parameters.join(", ")}), but is given ${given.length}.`
        : `${name} takes no values. Give it a parameter, as in param id: 0..3 = 0.`;
    throw new Mistake("arguments", message, origin);
  }
  for (const value of given) typeOf(value);
  return given.map((value) => evaluate(value, new Map()));
}
