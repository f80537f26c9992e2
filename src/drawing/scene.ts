import type { Id } from "../language/diagnostic.ts";
import type { Layout, Point, Project } from "../model/project.ts";
import { LOOP, pointsOf } from "./curve.ts";
import {
  along,
  around,
  boundsOf,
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
  rounded,
  sideOf,
  sprawl,
} from "./geometry.ts";
import { Grid } from "./grid.ts";
import { grouped } from "./grouped.ts";
import { routeArrows } from "./routing.ts";
import {
  type Arrow,
  headerOf,
  INITIAL_MARKER,
  isHollow,
  isInside,
  isParallel,
  isRegion,
  lineage,
  type Scene,
  type Shape,
  subtree,
} from "./shape.ts";
import { LINE, rowsOf } from "./text.ts";
import { isListed, treeOf } from "./tree.ts";

export const PADDING = 20;
const CHART_GAP = 24;

/** One computation of a scene. */
export interface Drawing {
  scene: Scene;
  layout: Layout;
  /** The arrows that lie within each shape and within none of its children. */
  arrowsIn: Map<Shape | undefined, Arrow[]>;
  /** How many arrows cross the border of each shape. */
  traffic: Map<Shape, number>;
  /** Shapes that keep their place when siblings collide. */
  firm: Set<Shape>;
  /** Some siblings did collide. */
  pushed?: boolean;
}

function homeOf(arrow: Arrow): Shape | undefined {
  const { source, target } = arrow;
  if (isListed(arrow)) return undefined;
  if (isHollow(arrow, "source")) return source;
  return isHollow(arrow, "target") ? target : lineage(source).find((shape) => isInside(target, shape));
}

export function drawingOf({ charts, layout }: Pick<Project, "charts" | "layout">, anchor?: Id): Drawing {
  const scene = treeOf(charts, layout);
  const firm = new Set(lineage(scene.shapes.get(anchor ?? "")));
  const traffic = new Map<Shape, number>();
  for (const { source, target } of scene.arrows.values())
    for (const [end, other] of [
      [source, target],
      [target, source],
    ])
      for (let holder = end.parent; holder && holder !== other && !isInside(other, holder); holder = holder.parent)
        traffic.set(holder, (traffic.get(holder) ?? 0) + 1);
  return { scene, layout, arrowsIn: grouped(scene.arrows.values(), homeOf), traffic, firm };
}

export function shift(drawing: Drawing, root: Shape, by: Point): void {
  for (const shape of subtree(root)) {
    shape.origin = along(shape.origin, by);
    shape.box = moved(shape.box, by);
    for (const arrow of drawing.arrowsIn.get(shape) ?? []) {
      arrow.label = moved(arrow.label, by);
      arrow.curve = arrow.curve.map((point) => along(point, by));
    }
  }
}

/** Whether regions stand side by side rather than one above the other. */
const inRow = ([first, second]: Shape[]): boolean => !second || sideOf(first.box, second.box).y === 0;

/** The corner for a shape that has no position: charts keep compact, regions in line, and states fill rows. */
function freeCorner(shape: Shape, siblings: Shape[]): Point {
  const taken = hull(siblings.map(({ box }) => box));
  const rightOf = (rect: Rect, gap: number): Point => ({ x: rect.x + rect.width + gap, y: rect.y });
  const below = (gap: number): Point => ({ x: taken.x, y: taken.y + taken.height + gap });
  const beside =
    sprawl(hull([taken, { ...shape.box, ...rightOf(taken, 0) }])) <=
    sprawl(hull([taken, { ...shape.box, ...below(0) }]));
  if (!shape.parent) return beside ? rightOf(taken, CHART_GAP) : below(CHART_GAP);
  if (shape.note) return below(CHART_GAP);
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
  const settled = new Grid<Rect>();
  for (const shape of siblings.toSorted((a, b) => rank(a) - rank(b))) {
    let way: Point | undefined;
    for (;;) {
      const mine = claim(shape);
      const near = grown(mine, gap / 3);
      const other = settled.within(near).at(0);
      if (!other) break;
      drawing.pushed = true;
      way ??= sideOf(other, mine);
      const apart = dot(minus(centre(mine), centre(other)), way);
      shift(drawing, shape, moved(ORIGIN, way, reach(other, way) + reach(mine, way) + gap - apart));
    }
    settled.add(claim(shape), claim(shape));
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
  for (const shape of siblings) place(drawing, shape, along(origin, positions[shape.id] ?? ORIGIN));
  separate(drawing, placed);
  for (const shape of siblings.filter(({ id }) => !positions[id])) {
    shift(drawing, shape, minus(placed.length > 0 ? freeCorner(shape, placed) : start, shape.box));
    placed.push(shape);
  }
}

/** The child of `home` that is, or holds, a shape. */
export const childTowards = (home: Shape, shape: Shape): Shape | undefined =>
  lineage(shape).find(({ parent }) => parent === home);

/** Routes the arrows of a shape among its children, and within those that hold an end of one. */
function route(drawing: Drawing, home: Shape, settled: boolean): void {
  const arrows = drawing.arrowsIn.get(home);
  if (!arrows) return;
  const holders = new Set(
    arrows.flatMap(({ source, target }) => [...lineage(source.parent), ...lineage(target.parent)]),
  );
  const [shapes, labels]: [Shape[], Rect[]] = [[], []];
  const enter = ({ children }: Shape): void => {
    for (const child of children) {
      shapes.push(child);
      if (!holders.has(child) && !isRegion(child)) continue;
      for (const { label } of drawing.arrowsIn.get(child) ?? []) labels.push(label);
      enter(child);
    }
  };
  enter(home);
  // Until its box is settled, its header goes wherever the content leaves room.
  if (arrows.some(({ source, target }) => source === home || target === home))
    shapes.push({ ...home, initial: false, header: settled ? home.header : 0 });
  routeArrows(arrows, { shapes, labels, home }, ({ bent }) => settled || bent);
}

/** A state's name needs less padding below it than the rule under a chart's. */
const headroom = (shape: Shape): number => Math.max(0, shape.header - (shape.state && !isParallel(shape) ? 8 : 0));

const marginOf = (shape: Shape): number => (isParallel(shape) ? 0 : PADDING);

/** Routes the arrows of a shape whose children are placed, and fits its box, so far the least one, around all that. */
export function fit(drawing: Drawing, shape: Shape): void {
  const { children, origin, box: least } = shape;
  const arrows = drawing.arrowsIn.get(shape) ?? [];
  if (children.length + arrows.length === 0) return;
  const above = headroom(shape);
  // Lines to the children may have to pass beside the others.
  const lanes = isParallel(shape) || children.length < 2 ? 0 : 8 * Math.min(drawing.traffic.get(shape) ?? 0, 4);
  const content = children.flatMap(({ box, initial }) => [
    grown(box, marginOf(shape) + lanes, marginOf(shape)),
    ...(initial ? [grown(moved(INITIAL_MARKER, box), 8)] : []),
  ]);
  if (children.length === 0) content.push({ ...least, y: least.y + above, height: least.height - above });
  const row = inRow(children);
  const wrap = (): void => {
    const inside = hull(content);
    const needed = { ...inside, y: inside.y - above, height: inside.height + above };
    // Where the content is smaller than the least box, that box keeps as near to the origin as it can.
    const near = (axis: "x" | "y", size: "width" | "height"): number =>
      Math.min(needed[axis], Math.max(origin[axis], needed[axis] + needed[size] - least[size]));
    shape.box = hull([needed, { ...least, x: near("x", "width"), y: near("y", "height") }]);
    if (isParallel(shape)) tile(shape, row);
  };
  wrap();
  route(drawing, shape, false);
  for (const { label, curve, source, target } of arrows) {
    if (source === shape || target === shape) content.push(grown(label, LOOP));
    else content.push(grown(label, 8), grown(boundsOf(pointsOf(curve)), 8));
  }
  wrap();
}

/** How far the box of a folded shape is from its origin, so that its corner stays about where it was. */
export function foldedCorner({ positions }: Layout, shape: Shape): Point {
  const margin = marginOf(shape);
  const cornerOf = (holder: string): Point => {
    const inner = shape.chart.states.filter(({ id, parent }) => parent === holder && positions[id]);
    const places = inner.map(({ id }) => along(positions[id], cornerOf(id)));
    return places.length > 0 ? minus(boundsOf(places), { x: margin, y: margin + headroom(shape) }) : ORIGIN;
  };
  return cornerOf(shape.id);
}

/** Lays out what a shape holds, and fits its box around that. */
function place(drawing: Drawing, shape: Shape, origin: Point): void {
  const { positions, bends } = drawing.layout;
  const margin = marginOf(shape);
  shape.origin = origin;
  shape.box = moved(shape.box, shape.folded ? along(origin, foldedCorner(drawing.layout, shape)) : origin);
  if (shape.children.length > 0)
    placeSiblings(drawing, shape.children, origin, along(origin, { x: margin, y: headroom(shape) + margin }));
  for (const arrow of drawing.arrowsIn.get(shape) ?? []) {
    if (!arrow.bent) continue;
    let point = along(lineage(shape).at(-1)!.origin, bends[arrow.transition.id]);
    // A label follows the ends that were pushed aside.
    for (const child of [arrow.source, arrow.target].map((end) => childTowards(shape, end)))
      if (child && positions[child.id])
        point = along(point, minus(child.origin, along(origin, positions[child.id])), 0.5);
    arrow.label = around(rounded(point), arrow.label);
  }
  fit(drawing, shape);
}

/** Gives each internal transition its rows, at the foot of its state's header. */
function list(shape: Shape): void {
  const box = headerOf(shape);
  let bottom = box.y + box.height - 8;
  for (const arrow of shape.internals.toReversed()) {
    const height = rowsOf(arrow.transition.label) * LINE;
    bottom -= height;
    arrow.label = { x: box.x + 8, y: bottom, width: Math.min(box.width - 16, 240), height };
  }
}

let latest: (Pick<Project, "charts" | "layout"> & { scene: Scene }) | undefined;

/**
 * Derives the drawing of every chart. Only positions and bends are stored: a box fits its content, and siblings that
 * would overlap give way to each other, though never the `anchor` or its ancestors.
 */
export function sceneOf(project: Project, anchor?: Id): Scene {
  const { charts, layout } = project;
  if (!anchor && latest?.charts === charts && latest.layout === layout) return latest.scene;
  const drawing = drawingOf(project, anchor);
  const { scene, arrowsIn } = drawing;
  const frames = charts.map(({ id }) => scene.shapes.get(id)!);
  placeSiblings(drawing, frames, ORIGIN, ORIGIN);
  for (const shape of [...scene.shapes.values()].reverse()) {
    list(shape);
    // These ends have grown since their arrows were routed.
    const grew = (end: Shape): boolean => end === shape || isRegion(end);
    if (arrowsIn.get(shape)?.some(({ source, target }) => grew(source) || grew(target))) route(drawing, shape, true);
  }
  // An edit asks first with its anchor and then without, and the anchor matters only in a collision.
  if (Object.isFrozen(charts) && Object.isFrozen(layout) && !(anchor && drawing.pushed))
    latest = { charts, layout, scene };
  return scene;
}
