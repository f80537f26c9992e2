import type { Point } from "../model/project.ts";
import { coreOf, LOOP } from "./curve.ts";
import {
  along,
  centre,
  heading,
  midway,
  minus,
  nearestIn,
  normal,
  type Rect,
  reach,
  SIDES,
  type Size,
} from "./geometry.ts";

/** How far from its ends the label of an edge may stray. */
export const RANGE = 320;
/** A state with more loops than this has them in two columns. */
export const FEW_LOOPS = 2;

const rowFor = ({ height }: Size): number => Math.max(height + 6, 32);
const heightOf = (labels: Size[]): number => labels.reduce((sum, label) => sum + rowFor(label), 0);
const halves = (labels: Size[]): Size[][] => {
  const half = Math.ceil(labels.length / 2);
  return [labels.slice(0, half), labels.slice(half)];
};

/** A state grows until its loops have room along its sides. */
export const heightForLoops = (labels: Size[]): number =>
  labels.length > FEW_LOOPS ? Math.max(...halves(labels).map(heightOf)) : 0;

/** The places of labels in a column to the right of a box, and in another to its left if they need it. */
export function columnsBeside(box: Rect, labels: Size[]): Point[] {
  const columns = heightOf(labels) <= box.height ? [labels] : halves(labels);
  const { x, y } = centre(box);
  return columns.flatMap((column, left) => {
    let top = y - heightOf(column) / 2;
    return column.map((label) => {
      top += rowFor(label);
      return { x: x + (left ? -1 : 1) * (LOOP + (box.width + label.width) / 2), y: top - rowFor(label) / 2 };
    });
  });
}

/** Places for the label of a loop, or of an edge between a state and its ancestor, best first. */
export function* placesBeside(box: Rect, label: Size, first: Point[]): Generator<Point> {
  yield* first;
  for (const gap of [LOOP, 2 * LOOP, 3 * LOOP, 5 * LOOP])
    for (const slide of [0, 1, -1])
      for (const side of SIDES) {
        const beside = along(centre(box), side, reach(box, side) + gap + reach(label, side));
        yield along(beside, normal(side), slide * (2 * reach(label, normal(side)) + 6));
      }
}

/** Places for one of the `labels` of the edges that join two boxes, either way, best first. */
export function* placesBetween(a: Rect, b: Rect, labels: Size[], rank: number): Generator<Point> {
  const gap = midway(coreOf(a), coreOf(b));
  const [from, to] = [nearestIn(coreOf(a), gap), nearestIn(coreOf(b), gap)];
  const across = normal(heading(from, to));
  const offset = labels.reduce((sum, label, index) => sum + Math.sign(rank - index) * (reach(label, across) + 5), 0);
  const best = along(gap, across, offset);
  const outwards = offset < 0 ? -1 : 1;
  for (let swerve = 0; swerve < RANGE; swerve += 12 + swerve / 5)
    for (const slide of [0, 0.12, -0.12, 0.25, -0.25])
      for (const side of swerve ? [outwards, -outwards] : [0])
        yield along(along(best, across, side * swerve), minus(to, from), slide);
}

/** Places ever further from a point, without end. */
export function* placesAround(point: Point): Generator<Point> {
  for (let radius = 4; ; radius += 4 + radius / 6)
    for (let turn = 0; turn < 16; turn++)
      yield along(point, { x: Math.sin((turn * Math.PI) / 8), y: Math.cos((turn * Math.PI) / 8) }, radius);
}
