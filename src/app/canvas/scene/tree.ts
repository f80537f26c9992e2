import type { Id } from "../../../language/diagnostic.ts";
import { type Chart, isPseudo, type Layout, type Transition } from "../../../model/project.ts";
import { around, hull, ORIGIN, type Size } from "./geometry.ts";
import { glyphSize } from "./glyphs.ts";
import { heightForLoops } from "./places.ts";
import { type Arrow, isGlyph, isLeaf, isParallel, type Scene, type Shape } from "./shape.ts";
import { chartHeader, labelSize, noteSize, stateHeader } from "./text.ts";

export const LEAF: Size = { width: 64, height: 32 };
const EMPTY_CHART: Size = { width: 240, height: 120 };
const EMPTY_REGION: Size = { width: 128, height: 88 };
const NOTHING: Size = { width: 0, height: 0 };

function newShape(id: Id, chart: Chart, header: Size, least: Size, more: Partial<Shape>): Shape {
  const box = hull([header, least].map((size) => around({ x: size.width / 2, y: size.height / 2 }, size)));
  const sizes = { origin: ORIGIN, box, header: header.height, headerWidth: header.width };
  return { id, chart, children: [], internals: [], initial: false, folded: false, ...sizes, ...more };
}

export function grouped<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/** Numbers the transitions that leave one state on the same event, or on none. */
function rank(arrows: Arrow[]): void {
  const rivalry = ({ transition: { source, label }, source: { state } }: Arrow): string =>
    `${source} ${state!.kind === "choice" ? "" : label.split(/(?<!after\s*)\(|[[/]/, 1)[0].trim()}`;
  const competing = arrows.filter(
    ({ source: { state }, target }) => (!isPseudo(state!) || state!.kind === "choice") && target.state!.kind !== "join",
  );
  for (const rivals of grouped(competing, rivalry).values())
    if (rivals.length > 1) for (const [index, arrow] of rivals.entries()) arrow.priority = index + 1;
}

function addShapes({ shapes, hidden }: Scene, chart: Chart, { folded }: Layout): void {
  const add = (shape: Shape): void => {
    shapes.set(shape.id, shape);
    shape.parent?.children.push(shape);
  };
  const frame = newShape(chart.id, chart, chartHeader(chart), EMPTY_CHART, {});
  add(frame);
  const parents = new Set(chart.states.map(({ parent }) => parent));
  const internals = grouped(chart.transitions, ({ kind, source }) => kind === "internal" && source);
  for (const state of chart.states) {
    const { id } = state;
    const parent = shapes.get(state.parent ?? chart.id) ?? hidden.get(state.parent!)!;
    if (parent.folded) hidden.set(id, parent);
    else if (isGlyph(state)) add(newShape(id, chart, NOTHING, glyphSize(state), { state, parent }));
    else {
      const labels = internals.get(id)?.map(({ label }) => label) ?? [];
      const header = stateHeader(state, labels, parents.has(id), chart.informal);
      const more = { state, parent, folded: parents.has(id) && !!folded?.[id] };
      add(newShape(id, chart, header, isParallel(parent) ? EMPTY_REGION : LEAF, more));
    }
  }
  for (const note of chart.notes ?? [])
    add(newShape(note.id, chart, NOTHING, noteSize(note.text), { note, parent: frame }));
}

function addArrow({ shapes, arrows, hidden }: Scene, transition: Transition, { bends }: Layout): void {
  const { id } = transition;
  const ends = [transition.source, transition.target];
  const [source, target] = ends.map((end) => shapes.get(end) ?? hidden.get(end)!);
  if (source === target && ends.some((end) => hidden.has(end))) return void hidden.set(id, source);
  const listed = transition.kind === "internal" && !isGlyph(source.state);
  const label = around(ORIGIN, labelSize(transition.label, source.chart.informal));
  const arrow = { transition, source, target, label, curve: [], bent: !listed && !!bends[id] };
  arrows.set(id, arrow);
  if (listed) source.internals.push(arrow);
}

/** The shapes and arrows of the charts, each of its least size and not yet placed. */
export function treeOf(charts: Chart[], layout: Layout): Scene {
  const scene: Scene = { shapes: new Map(), arrows: new Map(), hidden: new Map() };
  for (const chart of charts) {
    addShapes(scene, chart, layout);
    for (const transition of chart.transitions) addArrow(scene, transition, layout);
  }
  const arrows = [...scene.arrows.values()];
  rank(arrows);
  const loops = grouped(arrows, (arrow) => arrow.source === arrow.target && !isListed(arrow) && arrow.source);
  for (const shape of scene.shapes.values()) {
    const height = isLeaf(shape) && !isGlyph(shape.state) ? heightForLoops(loops.get(shape)?.map(labelOf) ?? []) : 0;
    shape.box.height = Math.max(shape.box.height, height);
    const states = shape.children.filter(({ state }) => state && !isPseudo(state));
    const first = shape.children.find(({ state }) => state?.initial) ?? states.at(0);
    if (first) first.initial = !isParallel(shape) && !shape.children.some(({ state }) => state?.kind === "start");
  }
  return scene;
}

const labelOf = ({ label }: Arrow): Size => label;

export const isListed = (arrow: Arrow): boolean => arrow.source.internals.includes(arrow);
