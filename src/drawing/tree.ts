import type { Id } from "../language/diagnostic.ts";
import { rivalsOf } from "../model/edits/transitions.ts";
import { type Chart, isPseudo, type Layout, type State, type Transition } from "../model/project.ts";
import { around, hull, ORIGIN, type Size } from "./geometry.ts";
import { glyphSize } from "./glyphs.ts";
import { grouped } from "./grouped.ts";
import { memo } from "./memo.ts";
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

/** A guard-free trigger with arguments. Those that differ are taken to match different values. */
const PATTERN = /^[^[/]*\)(?=\s*(?:\/|$))/;

const knownTurns = memo<(number | undefined)[]>(200_000);

/** For each of the transitions that leave a state, its turn among its rivals, if it has any. */
const turnsOf = (chart: Chart, state: State, transitions: Transition[]): (number | undefined)[] =>
  knownTurns(JSON.stringify([state.kind, chart.informal, transitions.map(({ label }) => label)]), () =>
    transitions.map((transition) => {
      const rivals = rivalsOf({ ...chart, states: [state], transitions }, transition);
      const patterns = new Set(rivals.map(({ label }) => PATTERN.exec(label)?.[0]));
      const compete = rivals.length > 1 && (patterns.has(undefined) || patterns.size < rivals.length);
      return compete ? rivals.indexOf(transition) + 1 : undefined;
    }),
  );

function rank({ arrows }: Scene, chart: Chart): void {
  const leaving = grouped(chart.transitions, ({ source }) => source);
  for (const state of chart.states) {
    const transitions = leaving.get(state.id) ?? [];
    for (const [index, turn] of turnsOf(chart, state, transitions).entries()) {
      const arrow = arrows.get(transitions[index].id);
      if (arrow) arrow.priority = turn;
    }
  }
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
    rank(scene, chart);
  }
  const arrows = [...scene.arrows.values()];
  const loops = grouped(arrows, (arrow) => arrow.source === arrow.target && !isListed(arrow) && arrow.source);
  const ends = grouped(
    arrows.flatMap(({ source, target }) => (source === target ? [] : [source, target])),
    (end) => end,
  );
  for (const shape of scene.shapes.values()) {
    if (isLeaf(shape) && !isGlyph(shape.state)) {
      const forLoops = heightForLoops(loops.get(shape)?.map(({ label }) => label) ?? []);
      shape.box.height = Math.max(shape.box.height, forLoops, heightForEdges(ends.get(shape)?.length ?? 0));
    }
    const states = shape.children.filter(({ state }) => state && !isPseudo(state));
    const first = shape.children.find(({ state }) => state?.initial) ?? states.at(0);
    if (first) first.initial = !isParallel(shape) && !shape.children.some(({ state }) => state?.kind === "start");
  }
  return scene;
}

/** A state where many edges meet grows, so that their tips have room. */
const heightForEdges = (count: number): number => Math.min(96, 8 * Math.floor(count * 0.6));

export const isListed = (arrow: Arrow): boolean => arrow.source.internals.includes(arrow);
