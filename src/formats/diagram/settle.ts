import { inFileOrder } from "../../model/file/format.ts";
import { isPseudo, type State, type Transition } from "../../model/project.ts";
import { settleBars } from "./bars.ts";
import { Graph } from "./graph.ts";
import { nameStates } from "./naming.ts";
import type { Sketch } from "./sketch.ts";

/** A start with one plain arrow to a state beside it only marks that state. */
function markInitials(sketch: Sketch): void {
  const { chart } = sketch;
  const graph = new Graph(chart);
  const markers = new Set<Transition>();
  for (const start of chart.states.filter(({ kind }) => kind === "start")) {
    const [arrows, [target]] = [graph.out(start), graph.targets(start)];
    if (graph.into(start).length > 0) start.kind = "choice";
    else if (arrows.every((arrow) => !arrow.label && arrow.target === target.id)) {
      if (target && (target.parent !== start.parent || isPseudo(target))) continue;
      if (graph.childrenOf(graph.parentOf(start)).some(({ initial }) => initial)) continue;
      if (target) target.initial = true;
      for (const arrow of arrows) markers.add(arrow);
      sketch.remove(start);
    }
  }
  chart.transitions = chart.transitions.filter((arrow) => !markers.has(arrow));
}

/** Where nothing is marked, the flow of the arrows suggests where it starts. */
function chooseInitials(sketch: Sketch): void {
  const graph = new Graph(sketch.chart);
  for (const parent of [undefined, ...sketch.chart.states.filter(({ kind }) => kind === "state")]) {
    const children = graph.childrenOf(parent);
    const states = children.filter((child) => !isPseudo(child));
    if (states.length === 0 || children.some(({ initial, kind }) => initial || kind === "start")) continue;
    const isSpring = (state: State): boolean =>
      graph.out(state).length > 0 &&
      graph.sources(state).every((source) => source === state || source.parent !== state.parent);
    const first =
      states.find((state) => isSpring(state) && graph.targets(state).some((target) => target !== state)) ?? states[0];
    first.initial = true;
    if (states.length === 1) continue;
    const message = `No arrow from [*] says where ${parent && !parent.unnamed ? parent.name : "this"} starts, so it starts in ${first.name}.`;
    sketch.warn("no-initial", message, parent ?? sketch.chart);
  }
}

/** A picture has no order, so `else` may stand before the branches that it is to follow. */
function orderBranches({ chart }: Sketch): void {
  const choices = new Set(chart.states.filter(({ kind }) => kind === "choice").map(({ id }) => id));
  const isDefault = ({ source, label }: Transition): boolean => choices.has(source) && /^\[?else\b/i.test(label);
  chart.transitions.sort((a, b) => Number(isDefault(a)) - Number(isDefault(b)));
}

/** A pseudo-state that leads nowhere, or an end that leads on, is a place to rest. */
function settleKinds(sketch: Sketch): void {
  const graph = new Graph(sketch.chart);
  for (const state of sketch.chart.states) {
    const leadsOn = graph.out(state).length > 0;
    if (state.kind === "final" && leadsOn) state.kind = "state";
    if (leadsOn || !["choice", "fork", "join"].includes(state.kind)) continue;
    sketch.warn("dead-end", `No arrow leaves ${state.name}, so it is read as an ordinary state.`, state);
    state.kind = "state";
  }
  sketch.chart.transitions = sketch.chart.transitions.filter(({ id, kind, source }) => {
    const isIdle = kind === "internal" && isPseudo(graph.state(source));
    if (isIdle) sketch.omit(sketch.places.get(id)!, "a reaction where the chart never rests");
    return !isIdle;
  });
}

/** Makes a picture into a chart that can run, and says where that took a choice of meaning. */
export function settle(sketch: Sketch): void {
  sketch.finish();
  settleKinds(sketch);
  markInitials(sketch);
  settleBars(sketch);
  for (const state of sketch.chart.states) sketch.ancestorsOf(state);
  sketch.chart.states = inFileOrder(sketch.chart.states);
  nameStates(sketch);
  chooseInitials(sketch);
  orderBranches(sketch);
}
