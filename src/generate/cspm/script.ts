import { type Component, mustEnd } from "../../process/system.ts";
import type { Definition } from "../../process/tree.ts";
import type { Design } from "../../system/design.ts";
import { type Question, systemsOf } from "../../system/question.ts";
import { indent, type Line, line, spaced } from "../lines.ts";
import { assertionLines } from "./assertions.ts";
import { Composition } from "./composition.ts";
import { answersOf, type Observer, observerFor } from "./observer.ts";
import { Ports } from "./ports.ts";
import { ProcessWriter, type Surroundings } from "./process.ts";
import { endSignal, Signals } from "./signals.ts";
import { timeDeclarations } from "./time.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** The whole design as CSPm, with an assertion for each question that has the same verdict. */
export function scriptOf(design: Design, questions: Question[], vocabulary: Vocabulary): Line[] {
  const systems = [...new Set([...design.systems.values(), ...questions.flatMap(systemsOf)])];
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

  const setting = { vocabulary, signals, compositions, observers, probes };
  const assertions = questions.map((question, i) =>
    [`-- ${question.name.replace(/\s+/g, " ")}`, ...assertionLines(question, i + 1, setting)].map((text) =>
      line(text, [{ element: question.origin.element }]),
    ),
  );
  const answering = [...answers.values(), otherAnswers].map((answer) => answer?.lines ?? []);
  // The declarations come first, but are known only when all else has been written.
  const rest = [
    ports.declarations(),
    ...signals.declarations(),
    timeDeclarations(components, systems, vocabulary),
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
