import { produce } from "immer";
import type { Id } from "../language/diagnostic.ts";
import { addChart } from "../model/edits/charts.ts";
import { addState, isTied, nestStates } from "../model/edits/states.ts";
import { isPseudo, type Point, type Project } from "../model/project.ts";
import {
  along,
  around,
  centre,
  distance,
  encloses,
  grown,
  hull,
  minus,
  moved,
  nearestIn,
  ORIGIN,
  overlaps,
  rounded,
} from "./geometry.ts";
import { RANGE } from "./places.ts";
import { routeArrows } from "./routing.ts";
import { sceneOf } from "./scene.ts";
import {
  type Arrow,
  isInside,
  isLeaf,
  isParallel,
  isRegion,
  lineage,
  type Scene,
  type Shape,
  subtree,
} from "./shape.ts";
import { LEAF } from "./tree.ts";

export const GRID = 8;
/** A new state this near to a chart joins it. */
const NEARBY = 200;
const FIRST_STATE: Point = { x: 40, y: 56 };

function store(points: Record<Id, Point>, id: Id, point: Point): void {
  const { x, y } = rounded(point);
  if (points[id]?.x !== x || points[id].y !== y) points[id] = { x, y };
}

/** Stores the places that the scene found for what had none or was pushed aside. */
function pinned(project: Project, { shapes, arrows }: Scene): Project {
  const found = {
    positions: [...shapes.values()].map(({ id, origin, parent }) => ({
      id,
      at: minus(origin, parent?.origin ?? ORIGIN),
    })),
    bends: [...arrows].flatMap(([id, { bent, source, label }]) =>
      bent ? { id, at: inChart(source, centre(label)) } : [],
    ),
  };
  // Comparing outside the draft spares a proxy for every point.
  return produce(project, (draft) => {
    for (const part of ["positions", "bends"] as const)
      for (const { id, at } of found[part]) {
        const stored: Point | undefined = project.layout[part][id];
        if (!stored || distance(stored, rounded(at)) > 0) store(draft.layout[part], id, at);
      }
  });
}

const inChart = (shape: Shape, point: Point): Point => minus(point, lineage(shape).at(-1)!.origin);

/** Takes the bends that a folded state hides along with it. */
function carryHidden({ layout: { bends } }: Project, before: Scene, after: Scene): void {
  for (const [id, was] of before.hidden) {
    const now = after.shapes.get(was.id);
    if (now && after.hidden.has(id) && bends[id])
      store(bends, id, along(bends[id], minus(inChart(now, now.origin), inChart(was, was.origin))));
  }
}

/** Leads a transition of the chart that holds `shape` through a point of the canvas. */
export function bend(draft: Project, transition: Id, shape: Shape, point: Point): void {
  store(draft.layout.bends, transition, inChart(shape, point));
}

/**
 * Edits a project whose drawing is `scene`, so that nothing moves that need not.
 * The recipe may name a shape that the others must make way for.
 */
export function arranged(project: Project, scene: Scene, recipe: (draft: Project) => unknown): Project {
  let anchor: unknown;
  const edited = produce(pinned(project, scene), (draft) => {
    anchor = recipe(draft);
  });
  const holders = new Set(
    edited.charts.flatMap(({ id, states, notes = [] }) => [
      ...states.map(({ parent }) => parent ?? id),
      ...notes.map(() => id),
    ]),
  );
  const seated = produce(edited, ({ layout: { positions } }) => {
    // What has lost its last child stays where it was drawn.
    for (const { id, children, box, origin } of scene.shapes.values())
      if (children.length > 0 && !holders.has(id) && positions[id])
        positions[id] = moved(positions[id], minus(box, origin));
  });
  const after = sceneOf(seated, typeof anchor === "string" ? anchor : undefined);
  return produce(pinned(seated, after), (draft) => carryHidden(draft, scene, after));
}

/** The innermost shape at a point, among those that `accept` lets through. */
export const shapeAt = (scene: Scene, point: Point, accept: (shape: Shape) => boolean): Shape | undefined =>
  [...scene.shapes.values()].findLast((shape) => encloses(shape.box, around(point)) && accept(shape));

/** The shape that takes a child which is offered to `shape`. */
export const holderFor = (shape: Shape): Shape =>
  isParallel(shape) && shape.children.length > 0
    ? holderFor(shape.children[0])
    : shape.note || shape.folded || (shape.state && (shape.state.kind === "final" || isPseudo(shape.state)))
      ? parentHolder(shape)
      : shape;

const parentHolder = ({ parent }: Shape): Shape => (isParallel(parent) ? parentHolder(parent!) : parent!);

/** The shape at a point, or else the chart near it. */
export function shapeNear(scene: Scene, point: Point): Shape | undefined {
  const away = ({ box }: Shape): number => distance(point, nearestIn(box, point));
  const charts = [...scene.shapes.values()].filter((shape) => !shape.parent && away(shape) < NEARBY);
  return shapeAt(scene, point, () => true) ?? charts.sort((a, b) => away(a) - away(b))[0];
}

/** Adds a state around a point of the canvas: to `holder`, or to a new chart. */
export function addStateAt(draft: Project, point: Point, holder?: Shape): Id {
  const corner = rounded(around(point, LEAF), GRID);
  if (holder) return addState(draft, holder.id, minus(corner, holder.origin));
  const chart = addChart(draft);
  draft.layout.positions[chart] = minus(corner, FIRST_STATE);
  return addState(draft, chart, FIRST_STATE);
}

/** What moves when these elements are dragged: the outermost shapes, with a parallel state for its region. */
export function movable(scene: Scene, ids: Id[]): Shape[] {
  const whole = (id: Id): Shape[] =>
    lineage(scene.shapes.get(id))
      .filter((shape) => !isRegion(shape))
      .slice(0, 1);
  const shapes = [...new Set(ids.flatMap(whole))];
  return shapes.filter((shape) => !shapes.some((other) => isInside(shape, other)));
}

/**
 * The new parent of shapes that are dragged by `by` and let go at `pointer`; nothing if each keeps its own.
 * A state leaves its parent only once it is clear of it, so that a shorter drag makes the parent grow.
 */
export function dropTarget(scene: Scene, shapes: Shape[], by: Point, pointer: Point): Shape | undefined {
  const [{ chart, parent }] = shapes;
  if (shapes.some((shape) => !shape.state || shape.parent !== parent)) return undefined;
  const carried = new Set(shapes.flatMap(subtree));
  const free = !isTied(
    chart,
    shapes.map(({ id }) => id),
  );
  const under = shapeAt(scene, pointer, (shape) => !carried.has(shape) && (free || shape.chart === chart));
  const touches = ({ state, box }: Shape): boolean =>
    !state || shapes.some((each) => overlaps(moved(each.box, by), box));
  const kept = holderFor(lineage(parent).find(touches)!);
  return under && !isInside(kept, under) ? holderFor(under) : kept;
}

/** How far an arrow's label goes with a drag: all the way with both of its ends, half of it with one. */
const share = ({ source, target }: Arrow, carried: Set<Shape>): number =>
  (Number(carried.has(source)) + Number(carried.has(target))) / 2;

export function moveShapes(draft: Project, scene: Scene, shapes: Shape[], by: Point, holder?: Shape): Id {
  if (holder)
    nestStates(
      draft,
      shapes.map(({ id }) => id),
      holder.id,
    );
  for (const { id, origin, parent } of shapes)
    store(draft.layout.positions, id, minus(moved(origin, by), (holder ?? parent)?.origin ?? ORIGIN));
  const carried = new Set(shapes.flatMap(subtree));
  for (const arrow of scene.arrows.values()) {
    const part = share(arrow, carried);
    if (!arrow.bent || part === 0 || carried.has(lineage(arrow.source).at(-1)!)) continue;
    bend(draft, arrow.transition.id, holder ?? arrow.source, moved(centre(arrow.label), by, part));
  }
  return shapes[0].id;
}

/** Routes some arrows of a scene afresh, among what lies near them. */
function reroute({ shapes, arrows }: Scene, stale: Arrow[]): void {
  const ends = new Set(stale.flatMap(({ source, target }) => [source, target]));
  const area = grown(hull([...[...ends].map(({ box }) => box), ...stale.map(({ label }) => label)]), RANGE / 2);
  const near = [...shapes.values()].filter(
    (shape) => ends.has(shape) || ((isLeaf(shape) || shape.note) && overlaps(shape.box, area)),
  );
  const others = [...arrows.values()].filter((arrow) => overlaps(arrow.label, area) && !stale.includes(arrow));
  routeArrows(stale, { shapes: near, labels: others.map(({ label }) => label) }, ({ bent }) => bent);
}

/** The scene in the middle of a drag: the shapes and their edges have moved, and nothing has made way yet. */
export function lifted(scene: Scene, roots: Shape[], by: Point): Scene {
  const [shapes, arrows] = [new Map(scene.shapes), new Map(scene.arrows)];
  const carried = new Set(roots.flatMap(subtree));
  for (const shape of carried) shapes.set(shape.id, { ...shape, box: moved(shape.box, by) });
  const stale: Arrow[] = [];
  for (const [id, arrow] of scene.arrows) {
    const part = share(arrow, carried);
    if (part === 0) continue;
    const ends = { source: shapes.get(arrow.source.id)!, target: shapes.get(arrow.target.id)! };
    const curve = arrow.curve.map((point) => along(point, by));
    arrows.set(id, { ...arrow, ...ends, label: moved(arrow.label, by, part), curve });
    if (part < 1) stale.push(arrows.get(id)!);
  }
  const next = { ...scene, shapes, arrows };
  if (stale.length > 0) reroute(next, stale);
  return next;
}

/** The scene while the label of an arrow is dragged, with its centre at a point. */
export function withLabelAt(scene: Scene, arrow: Arrow, point: Point): Scene {
  const dragged = { ...arrow, label: around(point, arrow.label), bent: true };
  const next = { ...scene, arrows: new Map(scene.arrows).set(arrow.transition.id, dragged) };
  reroute(next, [dragged]);
  return next;
}
