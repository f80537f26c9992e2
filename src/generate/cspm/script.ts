import { branchesOf, type Component, mustEnd, type System } from "../../process/system.ts";
import type { Definition } from "../../process/tree.ts";
import type { Design } from "../../system/design.ts";
import type { Question } from "../../system/question.ts";
import { indent, type Line, line, spaced, wrapped } from "../lines.ts";
import { answersOf, eventsOf, type Observer, observerFor, observerLines } from "./observer.ts";
import { Ports } from "./ports.ts";
import { ProcessWriter, type Surroundings } from "./process.ts";
import { productions, type Vocabulary } from "./vocabulary.ts";

const unique = (names: string[]): string[] => [...new Set(names)];

const blocking = (process: string, events: string[]): string =>
  events.length > 0 ? `(${process} [| ${productions(events)} |] STOP)` : process;

const comment = (text: string): Line => line(`-- ${text.replace(/\s+/g, " ")}`);

/** The whole design as CSPm, with an assertion for each question that has the same verdict. */
export function scriptOf(design: Design, questions: Question[], vocabulary: Vocabulary): Line[] {
  const systems = [...design.systems.values()];
  for (const system of systems) vocabulary.name(system, system.name);
  const components = [...new Set([...design.charts, ...systems.flatMap((system) => system.components)])];
  const ports = new Ports(components, systems, vocabulary);
  const observers = new Map(
    questions.flatMap((question, i) =>
      "condition" in question ? [[question as Question, observerFor(question, i + 1, vocabulary)] as const] : [],
    ),
  );
  const answers = new Map(
    design.charts.map((chart) => [
      chart,
      answersOf([chart], `${chart.name}_look`, [...observers.values()], vocabulary),
    ]),
  );
  const otherAnswers = answersOf(
    components.filter(({ chart }) => !chart),
    "Look",
    [...observers.values()],
    vocabulary,
  );

  /** Events of the script's own, and the processes that perform them, written only if they are used. */
  const signals = new Map<string, Line[]>();
  const signal = (event: string, process: string, meaning: string, after?: string): string => {
    const [channel, name] = [vocabulary.name(event), vocabulary.name(process)];
    signals.set(event, [
      comment(meaning),
      vocabulary.channel(channel, []),
      line(`${name} = ${channel} -> ${after ?? name}`),
    ]);
    return name;
  };
  const used = (...events: string[]): string[] =>
    events.filter((event) => signals.has(event)).map((event) => vocabulary.name(event));
  const ending = new Set(
    questions.flatMap(({ kind, system }) => (kind === "deadlock" ? mustEnd(system).map(({ kind }) => kind) : [])),
  );
  const around: Surroundings = {
    vocabulary,
    portOf: (branch) => ports.of(branch),
    fault: () => signal("fault", "Fault", "A value has left its range, or an index or a divisor is bad.", "STOP"),
    ended: ({ kind }) => {
      if (!ending.has(kind)) return undefined;
      return kind === "chart"
        ? signal("finished", "Finished", "Every chart is in a final state, which is no deadlock.")
        : signal("exited", "Exited", "Every process is done, which is no deadlock.");
    },
    look: (component) => (component.chart ? answers.get(component) : otherAnswers),
  };

  const starts = new Map<Component, string>();
  const written = new Set<Definition>();
  const processes = components.flatMap((component) => {
    const writer = new ProcessWriter(component, around);
    const name = component.kind === "chart" ? vocabulary.name(component, component.name) : undefined;
    const start = writer.start();
    starts.set(component, name ?? (start.length > 1 ? `(${start.map(({ text }) => text).join(" ")})` : start[0].text));
    const fresh = component.definitions.filter((definition) => !written.has(definition));
    for (const definition of fresh) written.add(definition);
    return [
      name ? [line(`${name} =`, [component.origin]), ...indent(start)] : [],
      ...fresh.map((definition) => writer.definition(definition)),
      answers.get(component)?.lines ?? [],
    ];
  });

  const looks = [...observers.values()].map(({ look }) => look);
  const partsName = (system: System): string => vocabulary.name(`parts of ${system.name}`, `${system.name}_parts`);
  const joinedIn = (system: System): string[] =>
    unique(system.routes.map((route) => ports.along(route, system).joined));
  const endOf = (system: System): string => (mustEnd(system)[0]?.kind === "process" ? "exited" : "finished");

  function systemLines(system: System): Line[] {
    const { origin, routes } = system;
    const ends = routes.map((route) => ({ route, ...ports.along(route, system) }));
    const known = new Set<string>();
    const parts = system.components.map((component, i) => {
      const own = ends.flatMap(({ route, sender, receiver, joined }) => [
        ...(route.sender === i ? [[sender, joined]] : []),
        ...(route.receiver === i ? [[receiver, joined]] : []),
      ]);
      const pairs = own.filter(([port, joined]) => port !== joined).map((pair) => pair.join(" <- "));
      const watchers = [...observers.values()].filter(({ parties }) => parties.includes(component));
      const events = [
        ...own.map(([, joined]) => joined),
        ...watchers.map(({ look }) => look),
        ...(mustEnd(system).includes(component) ? used(endOf(system)) : []),
      ];
      const shared = events.filter((event) => known.has(event));
      for (const event of events) known.add(event);
      const operand = `${starts.get(component)}${pairs.length > 0 ? `[[ ${pairs.join(", ")} ]]` : ""}`;
      return line(
        i === 0
          ? `${"(".repeat(system.components.length - 1)}${operand}`
          : `  [| ${productions(shared)} |] ${operand})`,
        [origin],
      );
    });
    const unrouted = unique(system.components.flatMap(branchesOf).map((branch) => ports.of(branch))).filter(
      (port) => !known.has(port),
    );
    const renamed = ends.filter(({ route, joined }) => !route.delivery && joined !== vocabulary.name(route.channel));
    const pairs = renamed.map(({ route, joined }) => `${joined} <- ${vocabulary.name(route.channel)}`);
    const hidden = ends.flatMap(({ route: { delivery, channel }, joined }) =>
      delivery ? [joined] : system.hidden.has(channel) ? [vocabulary.name(channel)] : [],
    );
    const whole = blocking(partsName(system), [...used("finished", "exited"), ...looks]);
    return [
      line(`${partsName(system)} =`, [origin]),
      ...indent(parts.length > 0 ? parts : [line("STOP")]),
      ...(unrouted.length > 0 ? indent(wrapped("[| {| ", unrouted, ", ", " |} |] STOP", [origin])) : []),
      line(`${vocabulary.name(system)} = ${whole}${pairs.length > 0 ? `[[ ${pairs.join(", ")} ]]` : ""}`, [origin]),
      ...(hidden.length > 0 ? indent(wrapped("\\ {| ", unique(hidden), ", ", " |}", [origin])) : []),
    ];
  }

  function assertionLines(question: Question, number: number): string[] {
    const { system } = question;
    const fault = used("fault");
    if (question.kind === "refinement") {
      const simple = /^\w+$/.test(question.specification);
      const name = simple ? question.specification : vocabulary.name(`Spec${number}`);
      return [
        ...(simple ? [] : [`${name} = ${question.specification}`]),
        `assert ${blocking(name, fault)} [T= ${vocabulary.name(system)}`,
      ];
    }
    if (question.kind === "deadlock") {
      if (mustEnd(system).length === 0)
        return [`assert ${signal("finished", "Finished", "Nothing runs.")} :[deadlock free [F]]`];
      const open = blocking(partsName(system), [...used(endOf(system) === "exited" ? "finished" : "exited"), ...looks]);
      if (fault.length === 0) return [`assert ${open} :[deadlock free [F]]`];
      // After a fault the watchdog allows nothing, so that a fault is a deadlock.
      const events = productions([...joinedIn(system), ...used(endOf(system)), ...fault]);
      const [watch, event] = [vocabulary.name(`Watchdog${number}`), vocabulary.local("e", new Set())];
      return [
        `${watch} = [] ${event} : ${events} @ ${event} -> (if ${event} == ${fault} then STOP else ${watch})`,
        `assert (${open} [| ${events} |] ${watch}) :[deadlock free [F]]`,
      ];
    }
    const observer = observers.get(question) as Observer;
    const name = vocabulary.name(`Observer${number}`);
    signal("found", "Found", "An observer has found what it looks for.", "STOP");
    const own = eventsOf(observer);
    const open = blocking(partsName(system), [
      ...used("finished", "exited"),
      ...looks.filter((look) => look !== observer.look),
    ]);
    const hidden = [...joinedIn(system), ...own, ...(question.kind === "reachable" ? fault : [])];
    const watched = `(${open} [| ${productions(observer.parties.length > 0 ? own : [])} |] ${name})`;
    return [
      ...observerLines(observer, name, vocabulary.name("found"), vocabulary).map(({ text }) => text),
      `assert ${question.kind === "reachable" ? "not " : ""}STOP [T= ${watched} \\ ${productions(hidden)}`,
    ];
  }

  const composed = systems.map(systemLines);
  const assertions = questions.map((question, i) =>
    [comment(question.name).text, ...assertionLines(question, i + 1)].map((text) =>
      line(text, [{ element: question.origin.element }]),
    ),
  );
  const split = ports.declarations();
  return spaced([
    vocabulary.declarations(),
    split,
    ...signals.values(),
    ...processes,
    otherAnswers?.lines ?? [],
    ...composed,
    ...assertions,
  ]);
}
