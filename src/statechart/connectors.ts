import { type Diagnostic, type Id, Mistake } from "../language/diagnostic.ts";
import { all, literal, newVariable, not, read } from "../language/expression.ts";
import type { Chart, Transition } from "../model/project.ts";
import { type Assign, assign } from "../process/tree.ts";
import {
  contains,
  type Edge,
  type Entrance,
  orthogonal,
  type StateNode,
  type Structure,
  structureOf,
} from "./structure.ts";

/** One drawn arrow, with its label read. Its `actions` begin with its mark. */
export interface Segment extends Pick<Edge, "trigger" | "guard" | "otherwise" | "actions"> {
  transition: Transition;
}

const mutuallyOrthogonal = (nodes: StateNode[]): boolean =>
  nodes.every((a, i) => nodes.slice(0, i).every((b) => orthogonal(a, b)));

/**
 * The starts, forks and joins whose arrows can all be taken at once. Any other can only be a choice among its arrows,
 * which is worth a warning on a fork or a join.
 */
export function connectorsOf(chart: Chart, diagnostics: Diagnostic[]): Set<Id> {
  const candidates = chart.states.filter(({ kind }) => kind === "start" || kind === "fork" || kind === "join");
  const connectors = new Set(candidates.map(({ id }) => id));
  if (candidates.length === 0) return connectors;
  const { states } = structureOf(chart, connectors);
  for (const { id, kind, name } of candidates) {
    const [into, outOf] = (["target", "source"] as const).map((end) =>
      chart.transitions.filter((transition) => transition[end] === id),
    );
    const ends = (kind === "join" ? into.map(({ source }) => source) : outOf.map(({ target }) => target)).map(
      (end) => states.get(end)!,
    );
    const plain =
      kind === "join"
        ? ends.every((end) => end.kind !== "connector" && end.kind !== "history")
        : outOf.every(({ label }) => /^\s*(\/|$)/.test(label));
    const inside =
      kind !== "start" ||
      (into.length === 0 && ends.every((end) => end.parent && contains(states.get(id)!.parent!, end.parent)));
    if (plain && inside && outOf.length > 0 && mutuallyOrthogonal(ends)) continue;
    connectors.delete(id);
    if (kind === "start" || ends.length < 2) continue;
    const need =
      kind === "join" ? "come from different regions" : "have no event or guard, and go to different regions";
    const message = `The arrows of the ${kind} ${name} should ${need} of one parallel state. Until they do, it takes one at a time.`;
    diagnostics.push({ severity: "warning", code: "not-parallel", message, origin: { element: id } });
  }
  return connectors;
}

/** Puts the segments together as whole transitions, and as the default entrances of states. It gives the variables that joins keep. */
export function connect(chart: Chart, { states }: Structure, drawn: Segment[]): Assign[] {
  const { segments, latches } = latched(drawn, (id) => states.get(id)!, chart);
  const kindOf = new Map(chart.states.map(({ id, kind }) => [states.get(id)!, kind]));
  const is = (node: StateNode, kind: string): boolean => node.kind === "connector" && kindOf.get(node) === kind;
  const endOf = (segment: Segment, end: "source" | "target"): StateNode => states.get(segment.transition[end])!;
  const at = (node: StateNode, end: "source" | "target"): Segment[] =>
    segments.filter((segment) => endOf(segment, end) === node);

  /** Takes all of `ways` together, through any forks. */
  const onward = (ways: Segment[], passed: StateNode[] = []): Entrance => {
    const parts = ways.map((segment): Entrance => {
      const { actions, transition } = segment;
      const target = endOf(segment, "target");
      if (transition.kind === "internal") return { actions, targets: [] };
      if (target.kind !== "connector") return { actions, targets: [target] };
      if (passed.includes(target))
        throw new Mistake("cycle", `${target.name} leads back to itself, through no state.`, target.origin);
      const rest = onward(at(target, "source"), [...passed, target]);
      return { actions: [...actions, ...rest.actions], targets: rest.targets };
    });
    return { actions: parts.flatMap(({ actions }) => actions), targets: parts.flatMap(({ targets }) => targets) };
  };

  for (const segment of segments) {
    const [source, target] = [endOf(segment, "source"), endOf(segment, "target")];
    if (source.kind === "connector" || source.kind === "history") continue;
    const origin = { element: segment.transition.id };
    if (!is(target, "join")) {
      const { trigger, guard, transition } = segment;
      source.transitions.push({
        origin,
        source,
        sources: [source],
        local: transition.kind === "local",
        otherwise: segment.otherwise || kindOf.get(source) === "choice",
        trigger,
        guard,
        ...onward([segment]),
      });
      continue;
    }
    const joined = at(target, "target");
    const caused = (some: Segment[]): Segment | undefined => some.find(isCaused);
    if (segment !== (caused(joined) ?? joined[0])) continue;
    for (const out of at(target, "source")) {
      const rest = onward([out]);
      source.transitions.push({
        origin,
        source,
        sources: joined.map((each) => endOf(each, "source")),
        local: false,
        trigger: (caused([segment, out]) ?? segment).trigger,
        guard: all(
          [...joined, out].map(({ guard }) => guard),
          origin,
        ),
        actions: [...joined.flatMap(({ actions }) => actions), ...rest.actions],
        targets: rest.targets,
      });
    }
  }

  for (const node of states.values()) {
    if (is(node, "start")) node.parent!.initial = onward(at(node, "source"));
    if (node.kind !== "history") continue;
    // A default that lies outside the parent, or is itself a history, could never be settled.
    const ways = at(node, "source").filter((segment) => {
      const { targets } = onward([segment]);
      return targets.every(
        (target) =>
          contains(node.parent!, target.parent) && !(target.kind === "history" && target.parent === node.parent),
      );
    });
    node.initial = onward(mutuallyOrthogonal(onward(ways).targets) ? ways : ways.slice(0, 1));
  }
  return latches;
}

const isCaused = ({ trigger }: Segment): boolean => trigger.kind === "events" || trigger.kind === "timer";

/**
 * A join whose arrows wait for different things cannot take them at one moment. Each of those into it then becomes an
 * internal transition that notes its trigger, and the join waits for the notes.
 */
function latched(
  drawn: Segment[],
  nodeOf: (id: Id) => StateNode,
  { states }: Chart,
): { segments: Segment[]; latches: Assign[] } {
  const latches: Assign[] = [];
  const split = new Set<Segment>();
  for (const { id } of states.filter(({ id, kind }) => kind === "join" && nodeOf(id).kind === "connector")) {
    const caused = drawn.filter(
      (segment) => isCaused(segment) && [segment.transition.source, segment.transition.target].includes(id),
    );
    const into = caused.filter(({ transition }) => transition.target === id);
    const causes = new Set(
      caused.map(({ trigger }) => (trigger.kind === "events" ? String(trigger.descriptors) : trigger)),
    );
    if (causes.size > 1) for (const segment of into) split.add(segment);
  }
  const segments = drawn.flatMap((segment): Segment[] => {
    if (!split.has(segment)) return [segment];
    const { transition, guard, actions } = segment;
    const source = nodeOf(transition.source);
    const noted = newVariable(`${source.name} is ready`, source.origin);
    const set = (value: boolean): Assign => assign(noted, literal(value, source.origin));
    latches.push(set(false));
    source.exit.push(set(false));
    const note = { ...transition, target: transition.source, kind: "internal" } as const;
    return [
      {
        ...segment,
        transition: note,
        guard: all([not(read(noted)), guard], source.origin),
        actions: [...actions, set(true)],
      },
      { transition, trigger: { kind: "eventless" }, guard: read(noted), actions: [] },
    ];
  });
  return { segments, latches };
}
