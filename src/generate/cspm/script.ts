import { type Component, mustEnd, type System } from "../../process/system.ts";
import type { Definition } from "../../process/tree.ts";
import type { Design } from "../../system/design.ts";
import type { Question } from "../../system/question.ts";
import { indent, type Line, line, spaced } from "../lines.ts";
import { blocking, Composition } from "./composition.ts";
import { answersOf, eventsOf, type Observer, observerFor, observerLines } from "./observer.ts";
import { Ports } from "./ports.ts";
import { ProcessWriter, type Surroundings } from "./process.ts";
import { type Signal, Signals } from "./signals.ts";
import { productions, type Vocabulary } from "./vocabulary.ts";

const endSignal = (component?: Component): Signal => (component?.kind === "process" ? "exited" : "finished");

/** The whole design as CSPm, with an assertion for each question that has the same verdict. */
export function scriptOf(design: Design, questions: Question[], vocabulary: Vocabulary): Line[] {
  const systems = [...design.systems.values()];
  for (const system of systems) vocabulary.name(system, system.name);
  const components = [...new Set([...design.charts, ...systems.flatMap((system) => system.components)])];
  const ports = new Ports(components, systems, vocabulary);
  const signals = new Signals(vocabulary);

  const observers = new Map<Question, Observer>();
  for (const [i, question] of questions.entries()) {
    if ("condition" in question) observers.set(question, observerFor(question, i + 1, vocabulary));
  }
  const watching = [...observers.values()];
  const answers = new Map(
    design.charts.map((chart) => [chart, answersOf([chart], `${chart.name}_look`, watching, vocabulary)]),
  );
  const otherAnswers = answersOf(
    components.filter(({ chart }) => !chart),
    "Look",
    watching,
    vocabulary,
  );

  const ending = new Set(
    questions.flatMap(({ kind, system }) => (kind === "deadlock" ? mustEnd(system).map(({ kind }) => kind) : [])),
  );
  const { starts, paragraphs } = processesOf(components, {
    vocabulary,
    portOf: (branch) => ports.of(branch),
    fault: () => signals.process("fault"),
    ended: (component) => (ending.has(component.kind) ? signals.process(endSignal(component)) : undefined),
    look: (component) => (component.chart ? answers.get(component) : otherAnswers),
  });

  const compositions = new Map(systems.map((system) => [system, new Composition(system, ports, vocabulary)]));
  const probes = [...signals.events("finished", "exited"), ...watching.map(({ look }) => look)];
  const composed = systems.map((system) => {
    const signalsOf = (component: Component): string[] => [
      ...watching.filter(({ parties }) => parties.includes(component)).map(({ look }) => look),
      ...(mustEnd(system).includes(component) ? signals.events(endSignal(component)) : []),
    ];
    return compositions.get(system)!.lines((component) => starts.get(component)!, signalsOf, probes);
  });

  /** The system with only the given probes let through. */
  const opened = (system: System, allowed: string[]): string =>
    blocking(
      compositions.get(system)!.parts,
      probes.filter((probe) => !allowed.includes(probe)),
    );

  function assertionLines(question: Question, number: number): string[] {
    const { system } = question;
    const fault = signals.events("fault");
    const { messages } = compositions.get(system)!;
    const defined = (wanted: string, text: string): [string, string[]] => {
      const name = /^\w+$/.test(text) ? text : vocabulary.name(`${wanted}${number}`);
      return [name, name === text ? [] : [`${name} = ${text}`]];
    };
    if (question.kind === "refinement") {
      const [name, lines] = defined("Spec", question.specification);
      return [...lines, `assert ${blocking(name, fault)} [T= ${vocabulary.name(system)}`];
    }
    if (question.kind === "deadlock") {
      const [first] = mustEnd(system);
      const end = signals.events(endSignal(first));
      let whole = first ? opened(system, end) : signals.process("finished");
      const watchdog: string[] = [];
      if (fault.length > 0 && first) {
        const events = productions([...messages, ...end, ...fault]);
        const [watch, event] = [vocabulary.name(`Watchdog${number}`), vocabulary.local("e", new Set())];
        watchdog.push("-- The watchdog turns a fault into a deadlock.", `${watch} = [] ${event} : ${events} @`);
        watchdog.push(`  ${event} -> (if ${event} == ${fault} then STOP else ${watch})`);
        whole = `${whole} [| ${events} |] ${watch}`;
      }
      const [name, lines] = defined("Check", whole);
      return [...watchdog, ...lines, `assert ${name} :[deadlock free [F]]`];
    }
    const observer = observers.get(question)!;
    const watcher = vocabulary.name(`Observer${number}`);
    const own = eventsOf(observer);
    const hidden = productions([...messages, ...own, ...(question.kind === "reachable" ? fault : [])]);
    const shared = productions(observer.parties.length > 0 ? own : []);
    const [name, lines] = defined("Check", `(${opened(system, own)} [| ${shared} |] ${watcher}) \\ ${hidden}`);
    return [
      ...observerLines(observer, watcher, signals.process("found"), vocabulary).map(({ text }) => text),
      ...lines,
      `assert ${question.kind === "reachable" ? "not " : ""}STOP [T= ${name}`,
    ];
  }

  const assertions = questions.map((question, i) =>
    [`-- ${question.name.replace(/\s+/g, " ")}`, ...assertionLines(question, i + 1)].map((text) =>
      line(text, [{ element: question.origin.element }]),
    ),
  );
  const answering = [...answers.values(), otherAnswers].map((answer) => answer?.lines ?? []);
  // The declarations come first, but are known only when all else has been written.
  const rest = [
    ports.declarations(),
    ...signals.declarations(),
    ...paragraphs,
    ...answering,
    ...composed,
    ...assertions,
  ];
  return spaced([vocabulary.declarations(), ...rest]);
}

/** The definitions of all components, each once, and the process that each component starts as. */
function processesOf(
  components: Component[],
  around: Surroundings,
): { starts: Map<Component, string>; paragraphs: Line[][] } {
  const starts = new Map<Component, string>();
  const written = new Set<Definition>();
  const paragraphs = components.flatMap((component) => {
    const writer = new ProcessWriter(component, around);
    const name = component.kind === "chart" ? around.vocabulary.name(component, component.name) : undefined;
    const start = writer.start();
    starts.set(component, name ?? (start.length > 1 ? `(${start.map(({ text }) => text).join(" ")})` : start[0].text));
    const fresh = component.definitions.filter((definition) => !written.has(definition));
    for (const definition of fresh) written.add(definition);
    const head = name ? [line(`${name} =`, [component.origin]), ...indent(start)] : [];
    return [head, ...fresh.map((definition) => writer.definition(definition))];
  });
  return { starts, paragraphs };
}
