import { hasEnded, isMishap, type SystemState, type SystemStep, startsOf, stepsFrom } from "../process/simulator.ts";
import { mustEnd, type System } from "../process/system.ts";
import { SystemWalker } from "./system-walker.ts";

/** The engine cannot tell a discard from a delivery, so the simulator looks, through this many steps. */
const MOST_STEPS = 20_000;

/** A state that is no deadlock only because the environment can go on queueing inputs that are all discarded. */
export function onlyDiscarding(system: System): SystemState | undefined {
  const { components, routes } = system;
  const fills = routes.filter(({ sender, receiver }) => sender === undefined && components[receiver!].kind === "queue");
  if (fills.length === 0) return undefined;
  const isIdle = ({ route, ticks, marks }: SystemStep): boolean =>
    !!ticks || fills.includes(route!) || marks.some(({ what }) => what === "discarded");
  const walker = new SystemWalker(system);
  /** Each state, with those from which an idle step leads to it. */
  type Node = { state: SystemState; before: Node[] };
  const nodes = new Map<string, Node>();
  const nodeOf = ({ next }: SystemStep): Node => {
    const key = walker.identify(next);
    if (!nodes.has(key)) nodes.set(key, { state: next, before: [] });
    return nodes.get(key)!;
  };
  startsOf(system).forEach(nodeOf);
  const lively = new Set<Node>();
  let taken = 0;
  for (const node of nodes.values()) {
    if (taken > MOST_STEPS) lively.add(node);
    for (const step of lively.has(node) ? [] : stepsFrom(system, node.state)) {
      taken++;
      const next = step.fault ? undefined : nodeOf(step);
      if (isMishap(step)) continue;
      if (next && isIdle(step)) next.before.push(node);
      else lively.add(node);
    }
  }
  for (const { before } of lively) for (const node of before) lively.add(node);
  const ending = mustEnd(system).map((component) => components.indexOf(component));
  return [...nodes.values()].find((node) => !lively.has(node) && ending.some((i) => !hasEnded(node.state[i]!)))?.state;
}
