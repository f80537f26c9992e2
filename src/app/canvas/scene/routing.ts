import type { Point } from "../../../model/project.ts";
import { type Curve, coreOf, curveThrough, LOOP, loopTo, pointsOf, portBehind } from "./curve.ts";
import {
  around,
  centre,
  crosses,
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
  label: Rect;
  points: Point[];
  bounds: Rect;
}

function drawn({ label, curve }: Pick<Arrow, "label" | "curve">): Drawn {
  const points = pointsOf(curve);
  return { label: grown(label, 2), points, bounds: hull([label, ...points.map((point) => around(point))]) };
}

/** Gives the arrow the first place where it is in nobody's way, or else the place where it is least so. */
function route(arrow: Arrow, places: Iterable<Point>, shapes: Shape[], others: Drawn[]): void {
  const ends = [arrow.source, arrow.target];
  const range = grown(hull(ends.map(({ box }) => box)), RANGE);
  const neighbours = others.filter(({ bounds }) => overlaps(bounds, range));
  const obstacles = shapes
    .filter(({ box }) => overlaps(box, range))
    .map((shape) => {
      const holds = ends.some((end) => isInside(end, shape));
      const solid = !holds && !ends.some(({ id }) => id === shape.id);
      return { margin: holds ? headerOf(shape) : grown(shape.box, CLEARANCE), body: solid && grown(shape.box, 5) };
    });
  let least = Infinity;
  for (const place of places) {
    const label = around(place, arrow.label);
    const curve = curveOf({ ...arrow, label });
    const mine = drawn({ label, curve });
    let cost = 0;
    for (const { margin, body } of obstacles) {
      if (overlaps(label, margin)) cost += 10;
      if (body && overlaps(mine.bounds, body) && crosses(mine.points, body)) cost += 6;
    }
    for (const other of neighbours) {
      if (!overlaps(grown(mine.bounds, 4), other.bounds)) continue;
      if (overlaps(mine.label, other.label)) cost += 8;
      cost += Number(crosses(mine.points, other.label)) + Number(crosses(other.points, mine.label));
    }
    if (cost >= least) continue;
    Object.assign(arrow, { label, curve });
    least = cost;
    if (cost === 0) return;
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
    route(arrow, places, shapes, others);
    others.push(drawn(arrow));
  }
}
