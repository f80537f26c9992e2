import {
  ArrowRightFromLine,
  CircleHelp,
  Equal,
  Hash,
  Locate,
  OctagonPause,
  Play,
  ShieldCheck,
  Unlink2,
} from "lucide-react";
import type { ChannelSummary } from "../../../checks/translation.ts";
import type { Arrow, Shape } from "../../../drawing/shape.ts";
import { mentionsIn } from "../../../model/edits/mentions.ts";
import { nameOfVariable, spelt } from "../../../model/edits/references.ts";
import { type Chart, type Check, isPseudo } from "../../../model/project.ts";
import { addCheck } from "../../checks/add.ts";
import { keyedEvent } from "../../checks/questions.ts";
import { choose } from "../../commands/picker.ts";
import { toggleBreakpoint } from "../../player/breakpoints.ts";
import { canFire, fire } from "../../player/fire.ts";
import { askWhy } from "../../player/why.ts";
import { useDocument } from "../../store/document.ts";
import { usePlayer } from "../../store/player.ts";
import { useTranslation } from "../../store/translation.ts";
import { about, selected, sole, soleArrow, soleChart, soleState } from "../selection.ts";
import { currentScene } from "../store.ts";
import { frameOfSoleVariable } from "./change.ts";

/** The names of a chart's instances in a system. */
const instancesOf = ({ id }: Chart, system: string): string[] =>
  useTranslation.getState().instances.flatMap((each) => (each.system === system && each.chart === id ? each.name : []));

/** The first system that runs all of these charts, or else the default one. */
const systemFor = (charts: Chart[]): string =>
  useDocument
    .getState()
    .project.systems.find(({ name }) => charts.every((chart) => instancesOf(chart, name).length > 0))?.name ?? "";

/** Checks a condition made of the tests that each state is active: in any instance, where its chart has several. */
function checkStates(kind: "reachable" | "invariant", shapes: Shape[], condition: (tests: string[][]) => string): void {
  const system = systemFor(shapes.map(({ chart }) => chart));
  const tests = shapes.map(({ chart, state }) => {
    const owners = instancesOf(chart, system);
    return (owners.length > 0 ? owners : [chart.name]).map(
      (owner) => `in(${owner}.${spelt(state!.name, { role: "state" })})`,
    );
  });
  const names = shapes.map(({ state }) => state!.name).join(" and ");
  const name = kind === "reachable" ? `${names} can be reached` : `${names} are never active together`;
  addCheck({ name, kind, system, text: condition(tests) });
}

const anyOf = (tests: string[]): string => (tests.length > 1 ? `(${tests.join(" || ")})` : tests[0]);

/** The selection, if it is all in `drawn` and has from `least` to `most` members. */
function selectedOf<T>(drawn: Map<string, T>, least: number, most: number): T[] | undefined {
  const ids = selected();
  return ids.length >= least && ids.length <= most && ids.every((id) => drawn.has(id))
    ? ids.map((id) => drawn.get(id)!)
    : undefined;
}

const canRestIn = ({ state }: Shape): boolean => state !== undefined && !isPseudo(state);

const channels = (): ChannelSummary[] => useTranslation.getState().channels;

/** The messages that a transition receives or sends. */
function messagesOf({ transition }: Arrow): ChannelSummary[] {
  const events = mentionsIn(transition.label, "label").filter(({ role }) => role === "event");
  return [...new Set(events.flatMap((event) => channels().filter(({ name }) => name === event.name)))];
}

const talking = (): Arrow[] | undefined => {
  const arrows = selectedOf(currentScene().arrows, 1, 2);
  return arrows?.every((arrow) => messagesOf(arrow).length > 0) ? arrows : undefined;
};

/** Offers checks of one kind on the charts of some transitions, each as its sentence and its text. */
function offer(
  title: string,
  arrows: Arrow[],
  kind: Check["kind"],
  offers: [label: string, text: string][],
  nothing?: string,
): void {
  const system = systemFor(arrows.map(({ source }) => source.chart));
  const choices = [...new Map(offers)].map(([label, text]) => ({
    label,
    run: () => addCheck({ name: "", kind, system, text }),
  }));
  choose(title, choices, choices.length > 0 ? undefined : nothing);
}

function neverBefore(arrows: Arrow[]): void {
  const [firsts, seconds = channels()] = arrows.map(messagesOf);
  const pairs = firsts.flatMap((a) => seconds.filter((b) => b !== a).map((b) => [a, b]));
  const both = arrows.length > 1 ? [...pairs, ...pairs.map((pair) => pair.toReversed())] : pairs;
  const texts = both.map((pair) => pair.map(({ name }) => spelt(name, { role: "event" })).join(" before "));
  offer(
    "Check that…",
    arrows,
    "precedence",
    texts.map((text) => [`Never ${text}`, text]),
    "That takes two different messages.",
  );
}

/** With each part of its payload as the key, and with no key. */
function onceOffers(channel: ChannelSummary): [string, string][] {
  const event = spelt(channel.name, { role: "event" });
  const parts = channel.payload ? keyedEvent(channel).split("(key").at(-1)!.split(",") : [];
  const keyed = parts.map((_, key) => `${event}(${parts.map((_, part) => (part === key ? "key" : "_")).join(", ")})`);
  return [
    ...keyed.map((text): [string, string] => [`${text} at most once for each key`, text]),
    [`${event} at most once in all`, event],
  ];
}

const isOpen = (): boolean => usePlayer.getState().subject !== undefined;

export const CHECKS = [
  about(soleState, {
    label: "Can this be reached?",
    icon: Locate,
    suits: canRestIn,
    run: (shape) => checkStates("reachable", [shape], ([tests]) => tests.join(" || ")),
  }),
  about(() => selectedOf(currentScene().shapes, 2, 8), {
    label: "Never these together",
    icon: Unlink2,
    suits: (shapes) => shapes.every(canRestIn),
    run: (shapes) => checkStates("invariant", shapes, (tests) => `!(${tests.map(anyOf).join(" && ")})`),
  }),
  about(() => soleChart() ?? frameOfSoleVariable(), {
    label: "This always holds…",
    icon: ShieldCheck,
    run({ chart }) {
      const variable = nameOfVariable(chart.variables.find(({ id }) => id === sole())?.text ?? "");
      const system = systemFor([chart]);
      const [owner = chart.name] = instancesOf(chart, system);
      addCheck({ name: "", kind: "invariant", system, text: variable ? `${owner}.${variable.name} ` : "" }, true);
    },
  }),
  about(talking, { label: "Never before…", icon: ArrowRightFromLine, run: neverBefore }),
  about(talking, {
    label: "At most once for each…",
    icon: Hash,
    run: (arrows) => offer("Check that…", arrows, "once", arrows.flatMap(messagesOf).flatMap(onceOffers)),
  }),
  about(soleChart, {
    label: "Behaves as…",
    icon: Equal,
    run({ chart }) {
      const { charts, systems } = useDocument.getState().project;
      const others = [...charts, ...systems].filter(({ id }) => id !== chart.id);
      choose(
        `${chart.name} does only what this does…`,
        others.map(({ name }) => ({
          label: name,
          run: () => addCheck({ name: "", kind: "conformance", system: chart.name, text: name }),
        })),
        others.length > 0 ? undefined : "Draw another chart first, to compare it with.",
      );
    },
  }),
];

export const IN_RUN = [
  about(soleArrow, { label: "Fire", icon: Play, keys: ["."], suits: () => canFire(sole()), run: () => fire(sole()) }),
  about(soleArrow, { label: "Why?", icon: CircleHelp, keys: ["w"], suits: isOpen, run: () => askWhy(sole()) }),
  about(() => soleArrow() ?? soleState(), {
    label: "Toggle breakpoint",
    icon: OctagonPause,
    keys: ["b"],
    suits: isOpen,
    checked: () => usePlayer.getState().breakpoints.includes(sole()),
    run: () => toggleBreakpoint(sole()),
  }),
];
