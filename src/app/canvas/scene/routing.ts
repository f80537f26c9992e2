import type { Point } from "../../../model/project.ts";
import { type Curve, coreOf, curveThrough, LOOP, loopTo, pointsOf, portBehind } from "./curve.ts";
import {
  around,
  centre,
  crosses,
  distance,
  grown,
  heading,
  hull,
  midway,
  minus,
  moved,
  nearestIn,
  normal,
  overlaps,
  type Rect,
  reach,
} from "./geometry.ts";
import { type Arrow, headerOf, isInside, type Shape } from "./shape.ts";

/** Between a label and a state: room for an arrowhead. */
const CLEARANCE = 12;
/** How far from its ends an edge may stray. */
const RANGE = 320;
/** What each place costs more than the one before it, so that a small blemish does not send an edge far round. */
const DETOUR = 0.04;
/** The comparisons that the edges of one container may spend, so that a huge tangle is still drawn at once. */
const EFFORT = 500_000;
/** From the corner of an initial state. */
export const INITIAL_MARKER: Rect = { x: -18, y: -8, width: 18, height: 20 };

export function curveOf({ source, target, label }: Pick<Arrow, "source" | "target" | "label">): Curve {
  if (source.id === target.id) return loopTo(source.box, label);
  const port = (end: Shape, other: Shape): Rect =>
    isInside(other, end) ? portBehind(end.box, other.box, label) : end.box;
  return curveThrough(port(source, target), centre(label), port(target, source));
}

const SIDES = [
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];

/** Places for the label of a loop, or of an edge between a state and its ancestor, best first. */
function* placesBeside(box: Rect, label: Rect): Generator<Point> {
  for (const gap of [LOOP, 2 * LOOP, 3 * LOOP, 5 * LOOP])
    for (const slide of [0, 1, -1])
      for (const side of SIDES) {
        const beside = moved(centre(box), side, reach(box, side) + gap + reach(label, side));
        yield moved(beside, normal(side), slide * (2 * reach(label, normal(side)) + 6));
      }
}

/** Places for the label of an edge between two states, best first. `fellows` join the same two, either way. */
function* placesBetween(arrow: Arrow, fellows: Arrow[]): Generator<Point> {
  const [a, b] = [fellows[0].source.box, fellows[0].target.box];
  const gap = midway(coreOf(a), coreOf(b));
  const [from, to] = [nearestIn(coreOf(a), gap), nearestIn(coreOf(b), gap)];
  const across = normal(heading(from, to));
  const lane = ({ label }: Arrow): number => reach(label, across) + 5;
  const rank = fellows.indexOf(arrow);
  const offset = fellows.reduce((sum, fellow, index) => sum + Math.sign(rank - index) * lane(fellow), 0);
  const best = moved(gap, across, offset);
  const outwards = offset < 0 ? -1 : 1;
  for (let swerve = 0; swerve < RANGE; swerve += 12 + swerve / 5)
    for (const slide of [0, 0.12, -0.12, 0.25, -0.25])
      for (const side of swerve ? [outwards, -outwards] : [0])
        yield moved(moved(best, across, side * swerve), minus(to, from), slide);
}

const innerEnd = ({ source, target }: Arrow): Shape | undefined =>
  source.id === target.id || isInside(source, target) ? source : isInside(target, source) ? target : undefined;

interface Drawn {
  /** What other edges should not pass through: the label, and a loop's own line. */
  label: Rect;
  points: Point[];
  bounds: Rect;
}

function drawn({ source, target, label, curve }: Arrow): Drawn {
  const points = pointsOf(curve);
  const bounds = grown(hull([label, ...points.map((point) => around(point))]), 4);
  return {
    label: grown(source.id === target.id ? hull([label, around(curve[1]), around(curve[3])]) : label, 2),
    points,
    bounds,
  };
}

const tipsOf = ({ points }: Drawn): Point[] => [points[0], points.at(-1)!];

/** How much two arrows are in each other's way. */
function clash(a: Drawn, b: Drawn): number {
  if (!overlaps(a.bounds, b.bounds)) return 0;
  const crowded = tipsOf(a).some((one) => tipsOf(b).some((other) => distance(one, other) < 7));
  const hidden = Number(crosses(a.points, b.label)) + Number(crosses(b.points, a.label));
  return 16 * Number(overlaps(a.label, b.label)) + 2 * hidden + Number(crowded);
}

/** The cost of an arrow's covering a state or running through it, as a function of where the arrow is drawn. */
function hindrance(shape: Shape, { source, target }: Arrow): (mine: Drawn, label: Rect) => number {
  const holds = isInside(source, shape) || isInside(target, shape);
  const solid = !holds && shape.id !== source.id && shape.id !== target.id;
  const [margin, body] = [holds ? headerOf(shape) : grown(shape.box, CLEARANCE), grown(shape.box, 5)];
  const marker = shape.initial ? moved(INITIAL_MARKER, shape.box) : undefined;
  return ({ points, bounds, label: claim }, label) =>
    20 * Number(overlaps(label, margin)) +
    12 * Number(solid && overlaps(bounds, body) && crosses(points, body)) +
    (marker && overlaps(bounds, marker) ? 4 * Number(overlaps(claim, marker)) + Number(crosses(points, marker)) : 0);
}

/** Gives the arrow the first place where it is in nobody's way, or else the place where it is least so. */
function route(arrow: Arrow, places: Iterable<Point>, shapes: Shape[], others: Drawn[], effort: number): void {
  const range = grown(hull([arrow.source.box, arrow.target.box]), RANGE);
  const neighbours = others.filter(({ bounds }) => overlaps(bounds, range));
  const hindrances = shapes.filter(({ box }) => overlaps(box, range)).map((shape) => hindrance(shape, arrow));
  let [least, detour] = [Infinity, 0];
  for (const place of places) {
    const tried = { ...arrow, label: around(place, arrow.label) };
    tried.curve = curveOf(tried);
    const mine = drawn(tried);
    let cost = detour;
    for (const costOf of hindrances) cost += costOf(mine, tried.label);
    for (const other of neighbours) cost += clash(mine, other);
    if (cost < least) {
      Object.assign(arrow, tried);
      least = cost;
    }
    detour += DETOUR;
    effort -= hindrances.length + neighbours.length;
    if (least <= detour || effort < 0) return;
  }
}

/** Finds places for the labels of `free` among `shapes` and the arrows that are `fixed`. Short edges choose first. */
export function routeArrows(free: Arrow[], fixed: Arrow[], shapes: Shape[]): void {
  const endsOf = ({ source, target }: Arrow): string => [source.id, target.id].sort().join();
  const fellows = new Map<string, Arrow[]>();
  for (const arrow of free) fellows.set(endsOf(arrow), [...(fellows.get(endsOf(arrow)) ?? []), arrow]);
  const span = (arrow: Arrow): number => {
    const { width, height } = hull([arrow.source.box, arrow.target.box]);
    return innerEnd(arrow) ? Number.MAX_VALUE : width + height;
  };
  const others = fixed.map(drawn);
  for (const arrow of free.toSorted((a, b) => span(a) - span(b))) {
    const inner = innerEnd(arrow);
    const places = inner ? placesBeside(inner.box, arrow.label) : placesBetween(arrow, fellows.get(endsOf(arrow))!);
    route(arrow, places, shapes, others, EFFORT / free.length);
    others.push(drawn(arrow));
  }
}
