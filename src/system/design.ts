import { type Channel, declare, type Globals, MAX_INPUT_VALUES } from "../language/declarations.ts";
import { attempt, type Diagnostic, isError, Mistake, type Origin } from "../language/diagnostic.ts";
import { didYouMean, freshName } from "../language/names.ts";
import { Tokens } from "../language/tokens.ts";
import { countOf, NOTHING } from "../language/type.ts";
import { DEFAULT_SYSTEM, type Project, type System as SystemText } from "../model/project.ts";
import { inferTypes } from "../process/infer.ts";
import { Library } from "../process/library.ts";
import type { Component, System } from "../process/system.ts";
import { lowerChart } from "../statechart/lower.ts";
import { inputsOf, readChart, type Statechart } from "../statechart/read.ts";
import { unheardEvents } from "./warnings.ts";
import { usersOf, wire } from "./wiring.ts";

/** The charts and the kiltera of a project, as systems of typed processes. */
export interface Design {
  globals: Globals;
  library: Library;
  charts: Component[];
  /** By name; the default one has the empty name. There are none while the design has an error. */
  systems: Map<string, System>;
  /** How far the checker follows an integer that has no declared range. */
  ceiling: number;
  diagnostics: Diagnostic[];
}

/** A chart by its name, or a kiltera process. */
type Member = string | Component;

/** With `openInputs`, the environment may send whatever nothing else does. */
export function designOf(project: Project, openInputs = false): Design {
  const diagnostics: Diagnostic[] = [];
  const globals = declare(project.declarations, diagnostics);
  const statecharts = project.charts.map((chart) => readChart(chart, globals, diagnostics));
  const library = new Library(
    project.texts.filter(({ language }) => language === "kiltera"),
    globals,
    diagnostics,
  );
  const design: Design = { globals, library, charts: [], systems: new Map(), ceiling: ceilingOf(project), diagnostics };

  const texts = [...project.systems];
  if (texts.length === 0 || project.checks.some(({ system }) => system === ""))
    texts.push({ id: "", name: "", run: "", hide: "" });
  const kilteraUnread = diagnostics.some(
    (problem) => isError(problem) && project.texts.some(({ id }) => id === problem.origin.element),
  );
  const memberLists = texts.map((text) =>
    kilteraUnread ? [] : (attempt(diagnostics, () => membersOf(text, statecharts, library)) ?? []),
  );

  // An event that a chart raises is its own, unless it is declared or sent as well.
  const known = new Set(globals.channels.keys());
  design.charts = statecharts.flatMap((chart) => {
    const inputs = inputsOf(chart, globals, known);
    return attempt(diagnostics, () => lowerChart(chart, { inputs, unit: 1, crashes: 0 })) ?? [];
  });
  const processes = memberLists.flat().filter((member) => typeof member !== "string");
  const everything = [...design.charts, ...processes];
  if (openInputs) {
    for (const [channel, { senders }] of usersOf(everything)) {
      if (senders.length > 0 || channel.input) continue;
      const carries = statecharts.some(({ triggers }) => triggers.get(channel.name)?.payload.length);
      if (!channel.declared && !carries) channel.type = NOTHING;
      channel.input = countOf(channel.type) <= MAX_INPUT_VALUES && channel.type.kind !== "unknown";
    }
  }
  inferTypes(everything, diagnostics);
  if (diagnostics.some(isError)) return design;

  const buffers = new Map<Channel, Component>();
  const systems = new Map<string, System>();
  for (const [i, text] of texts.entries()) {
    const taken = new Set(memberLists[i].filter((member) => typeof member === "string"));
    const members = memberLists[i].map((member) => {
      if (typeof member === "string") return design.charts.find(({ name }) => name === member)!;
      const name = freshName(member.name, taken);
      taken.add(name);
      return { ...member, name };
    });
    const name = text.name || freshName(DEFAULT_SYSTEM, new Set(texts.map((other) => other.name)));
    attempt(diagnostics, () => {
      systems.set(text.name, {
        name,
        origin: { element: text.id },
        hidden: hiddenBy(text, globals),
        ...wire(members, buffers),
      });
    });
  }
  if (diagnostics.some(isError)) return design;
  diagnostics.push(...unheardEvents([...systems.values()], statecharts));
  return { ...design, systems };
}

function membersOf({ id, run }: SystemText, charts: Statechart[], library: Library): Member[] {
  const names = charts.map(({ name }) => name);
  if (run.trim() === "") return [...names, ...library.roots.flatMap((root) => library.instantiate(root))];
  const used = new Set<string>();
  return library.parseMembers(new Tokens(run, { element: id, field: "run" }, "kiltera")).flatMap((member): Member[] => {
    const { definition, ports, arguments: given, origin } = member.call;
    if (!names.includes(definition.name)) {
      library.bind(member, names);
      return library.instantiate(member.call);
    }
    if (ports || given.length > 0)
      throw new Mistake("arguments", "A chart is named alone, with no ports or values.", origin);
    if (used.has(definition.name)) throw new Mistake("duplicate", "A system can run each chart only once.", origin);
    used.add(definition.name);
    return [definition.name];
  });
}

function hiddenBy({ id, hide }: SystemText, { channels }: Globals): Set<Channel> {
  const source: Origin = { element: id, field: "hide" };
  const tokens = new Tokens(hide, source, "script");
  const inverted = tokens.at("all") && !channels.has("all") && tokens.take("all");
  if (inverted && !tokens.ended) tokens.expect("but");
  const named = new Set<Channel>();
  while (!tokens.ended) {
    const name = tokens.name("a message's name");
    const channel = channels.get(name.text);
    if (!channel) {
      const message = `No message is called ${name.text}.${didYouMean(name.text, channels.keys())}`;
      throw new Mistake("unknown-name", message, tokens.originOf(name));
    }
    named.add(channel);
    if (!tokens.ended) tokens.expect(",");
  }
  return new Set([...channels.values()].filter((channel) => named.has(channel) !== inverted));
}

/** Well past every number that the design mentions, since a counter is usually compared with one of them. */
function ceilingOf({ declarations, charts, texts, systems }: Project): number {
  const written = [
    ...declarations.map(({ text }) => text),
    ...charts.flatMap(({ variables, states, transitions }) => [
      ...variables.map(({ text }) => text),
      ...states.flatMap(({ entry, exit }) => [entry, exit]),
      ...transitions.map(({ label }) => label),
    ]),
    ...texts.flatMap(({ language, text }) => (language === "kiltera" ? [text] : [])),
    ...systems.map(({ run }) => run),
  ];
  const largest = (written.join(" ").match(/\b\d+\b/g) ?? []).reduce(
    (most, digits) => Math.max(most, Number(digits)),
    0,
  );
  return Math.min(2 ** 30, Math.max(4095, 16 * largest));
}
