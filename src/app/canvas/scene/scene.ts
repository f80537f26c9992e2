import type { Id } from "../../../language/diagnostic.ts";
import type { Chart, Layout, Point, Project, State } from "../../../model/project.ts";
import { pointsOf } from "./curve.ts";
import {
  around,
  centre,
  dot,
  grown,
  hull,
  minus,
  moved,
  ORIGIN,
  overlaps,
  type Rect,
  reach,
  type Size,
  sideOf,
} from "./geometry.ts";
import { curveOf, INITIAL_MARKER, routeArrows } from "./routing.ts";
import { type Arrow, isInside, isParallel, isRegion, lineage, type Scene, type Shape, subtree } from "./shape.ts";
import { headerSize, labelSize } from "./text.ts";

export const PADDING = 20;
const CHART_GAP = 24;
export const LEAF: Size = { width: 64, height: 32 };
const EMPTY_CHART: Size = { width: 240, height: 120 };
const EMPTY_REGION: Size = { width: 128, height: 88 };

/** One computation of a scene. */
interface Drawing {
  layout: Layout;
  /** The arrows that lie within each shape and within none of its children. */
  arrowsIn: Map<Shape, Arrow[]>;
  /** Shapes that keep their place when siblings collide. */
  firm: Set<Shape>;
}

function newShape(chart: Chart, state?: State, parent?: Shape): Shape {
  const size = headerSize(chart, state);
  const least = !state ? EMPTY_CHART : isParallel(parent) ? EMPTY_REGION : LEAF;
  const box = hull([size, least].map((each) => ({ ...ORIGIN, ...each })));
  const { id } = state ?? chart;
  return { id, chart, state, parent, children: [], origin: ORIGIN, box, header: size.height, initial: false };
}

function shift(drawing: Drawing, root: Shape, by: Point): void {
  for (const shape of subtree(root)) {
    shape.origin = moved(shape.origin, by);
    shape.box = moved(shape.box, by);
    for (const arrow of drawing.arrowsIn.get(shape)!) arrow.label = moved(arrow.label, by);
  }
}

/** Whether regions stand side by side rather than one above the other. */
const inRow = ([first, second]: Shape[]): boolean => !second || sideOf(first.box, second.box).y === 0;

/** The corner for a shape that has no position: charts stand in a row, regions in line, and states fill rows. */
function freeCorner(shape: Shape, siblings: Shape[]): Point {
  const taken = hull(siblings.map(({ box }) => box));
  const rightOf = (rect: Rect, gap: number): Point => ({ x: rect.x + rect.width + gap, y: rect.y });
  const below = (gap: number): Point => ({ x: taken.x, y: taken.y + taken.height + gap });
  if (!shape.state) return rightOf(taken, CHART_GAP);
  if (isRegion(shape))
    return (siblings.length > 1 ? inRow(siblings) : taken.width < 3 * taken.height) ? rightOf(taken, 0) : below(0);
  const next = { ...shape.box, ...rightOf(siblings.at(-1)!.box, 112) };
  const inReach = next.x - taken.x <= Math.max(taken.width, 150 * Math.sqrt(siblings.length + 1));
  return inReach && !siblings.some(({ box }) => overlaps(grown(box, 48), next)) ? next : below(80);
}

/** Pushes siblings apart until none overlaps another. */
function separate(drawing: Drawing, siblings: Shape[]): void {
  const tiled = siblings.some(isRegion);
  const [gap, row] = [tiled ? 0 : CHART_GAP, inRow(siblings)];
  // A region claims the whole breadth of its parent.
  const claim = ({ box }: Shape): Rect => (tiled ? grown(box, row ? 0 : 1e6, row ? 1e6 : 0) : box);
  const rank = (shape: Shape): number => (drawing.firm.has(shape) ? -Number.MAX_VALUE : shape.box.x + shape.box.y);
  const settled: Rect[] = [];
  for (const shape of siblings.toSorted((a, b) => rank(a) - rank(b))) {
    let way: Point | undefined;
    for (;;) {
      const mine = claim(shape);
      const near = grown(mine, gap / 3);
      const other = settled.find((rect) => overlaps(rect, near));
      if (!other) break;
      way ??= sideOf(other, mine);
      const apart = dot(minus(centre(mine), centre(other)), way);
      shift(drawing, shape, moved(ORIGIN, way, reach(other, way) + reach(mine, way) + gap - apart));
    }
    settled.push(claim(shape));
  }
}

/** Stretches the regions of a parallel state to fill it. */
function tile({ box, header, children }: Shape, row: boolean): void {
  const [axis, size] = row ? (["x", "width"] as const) : (["y", "height"] as const);
  const body = { ...box, y: box.y + header, height: box.height - header };
  const regions = children.toSorted((a, b) => a.box[axis] - b.box[axis]);
  let from = body[axis];
  for (const [index, region] of regions.entries()) {
    const to = regions[index + 1]?.box[axis] ?? body[axis] + body[size];
    region.box = { ...body, [axis]: from, [size]: to - from };
    if (isParallel(region)) tile(region, inRow(region.children));
    from = to;
  }
}

function placeSiblings(drawing: Drawing, siblings: Shape[], origin: Point, start: Point): void {
  const { positions } = drawing.layout;
  const placed = siblings.filter(({ id }) => positions[id]);
  for (const shape of siblings) place(drawing, shape, moved(origin, positions[shape.id] ?? ORIGIN));
  separate(drawing, placed);
  for (const shape of siblings.filter(({ id }) => !positions[id])) {
    shift(drawing, shape, minus(placed.length > 0 ? freeCorner(shape, placed) : start, shape.box));
    placed.push(shape);
  }
}

/** Lays out what a shape holds, and fits its box around that. */
function place(drawing: Drawing, shape: Shape, origin: Point): void {
  const { children, header } = shape;
  const least = shape.box;
  shape.origin = origin;
  shape.box = moved(least, origin);
  if (children.length === 0) return;
  const margin = isParallel(shape) ? 0 : PADDING;
  // A state's name needs less padding below it than the rule under a chart's.
  const above = header - (shape.state && !isParallel(shape) ? 8 : 0);
  placeSiblings(drawing, children, origin, moved(origin, { x: margin, y: above + margin }));
  const content = children.flatMap(({ box, initial }) => [
    grown(box, margin),
    ...(initial ? [grown(moved(INITIAL_MARKER, box), 8)] : []),
  ]);
  shape.box = hull(content);

  const arrows = drawing.arrowsIn.get(shape)!;
  const bent = arrows.filter((arrow) => arrow.bent);
  for (const arrow of bent) {
    arrow.label = moved(arrow.label, lineage(shape).at(-1)!.origin);
    arrow.curve = curveOf(arrow);
  }
  const free = arrows.filter((arrow) => !arrow.bent);
  routeArrows(free, bent, subtree(shape).slice(1));
  for (const { label, curve, source, target } of arrows) {
    if (source === shape || target === shape) content.push(grown(label, PADDING));
    else content.push(grown(label, 8), ...pointsOf(curve).map((point) => grown(around(point), 8)));
  }

  const inside = hull(content);
  const needed = { ...inside, y: inside.y - above, height: inside.height + above };
  // Where the content is smaller than the least box, that box keeps as near to the origin as it can.
  const near = (axis: "x" | "y", size: "width" | "height"): number =>
    Math.min(needed[axis], Math.max(origin[axis], needed[axis] + needed[size] - least[size]));
  shape.box = hull([needed, { ...least, x: near("x", "width"), y: near("y", "height") }]);
  if (isParallel(shape)) tile(shape, inRow(children));
}

/**
 * Derives the drawing of every chart. Only positions and bends are stored: a box fits its content, and siblings that
 * would overlap give way to each other, though never the `anchor` or its ancestors.
 */
export function sceneOf({ charts, layout }: Project, anchor?: Id): Scene {
  const scene: Scene = { shapes: new Map(), arrows: new Map() };
  const { shapes, arrows } = scene;
  const arrowsIn = new Map<Shape, Arrow[]>();
  for (const chart of charts) {
    for (const state of [undefined, ...chart.states]) {
      const parent = state && shapes.get(state.parent ?? chart.id);
      const shape = newShape(chart, state, parent);
      shapes.set(shape.id, shape);
      arrowsIn.set(shape, []);
      parent?.children.push(shape);
    }
    for (const transition of chart.transitions) {
      const [source, target] = [shapes.get(transition.source)!, shapes.get(transition.target)!];
      const bend: Point | undefined = layout.bends[transition.id];
      const label = around(bend ?? ORIGIN, labelSize(transition.label));
      const arrow = { transition, source, target, label, curve: curveOf({ source, target, label }), bent: !!bend };
      const home = lineage(source).find((shape) => isInside(target, shape) || (shape === target && shape !== source));
      arrows.set(transition.id, arrow);
      arrowsIn.get(home!)!.push(arrow);
    }
  }
  for (const shape of shapes.values()) {
    const first = shape.children.find(({ state }) => state?.initial) ?? shape.children.at(0);
    if (first) first.initial = !isParallel(shape);
  }
  const firm = new Set(lineage(shapes.get(anchor ?? "")));
  const frames = charts.map(({ id }) => shapes.get(id)!);
  placeSiblings({ layout, arrowsIn, firm }, frames, ORIGIN, ORIGIN);
  for (const arrow of arrows.values()) arrow.curve = curveOf(arrow);
  return scene;
}
