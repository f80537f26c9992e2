import { GRID, holderFor, shapeNear } from "../../drawing/arrange.ts";
import {
  centre,
  dot,
  grown,
  minus,
  moved,
  normal,
  ORIGIN,
  overlaps,
  type Rect,
  rounded,
} from "../../drawing/geometry.ts";
import { isInside, isLeaf, type Scene, type Shape } from "../../drawing/shape.ts";
import type { Point } from "../../model/project.ts";

const GAP = 24;

/** The container at a point, or the chart near it. A simple state there is passed over. */
export function floorAt(scene: Scene, point: Point): Shape | undefined {
  const shape = shapeNear(scene, point);
  return shape && holderFor(isLeaf(shape) ? shape.parent! : shape);
}

/** The least move along `way` that takes a box clear of some shapes. */
export function clearing(box: Rect, shapes: Shape[], way: Point): Point {
  let by = ORIGIN;
  while (shapes.some((shape) => overlaps(grown(shape.box, GAP), moved(box, by)))) by = moved(by, way, GRID);
  return by;
}

/** A line along which boxes are aligned. */
export type Guide = [from: Point, to: Point];

export const SIZE = { x: "width", y: "height" } as const;
export type Axis = keyof typeof SIZE;

/** The middle comes first, since aligned middles give straight edges. */
const MARKS = [0.5, 0, 1];

export const markOf = (box: Rect, axis: Axis, mark: number): number => box[axis] + box[SIZE[axis]] * mark;

/**
 * Adjusts a move of `box` along the free `axes`, so that its middle or an edge lines up with that of another box
 * within `slack`, or else so that it goes by whole steps of the grid.
 */
export function snapped(
  box: Rect,
  wanted: Point,
  axes: Axis[],
  others: Rect[],
  slack: number,
): { by: Point; guides: Guide[] } {
  const by = { ...ORIGIN };
  const lines = axes.flatMap((axis) => {
    const shift = (other: Rect, mark: number): number => markOf(other, axis, mark) - markOf(box, axis, mark);
    const miss = (other: Rect, mark: number): number => Math.abs(shift(other, mark) - wanted[axis]);
    const [best] = MARKS.flatMap((mark) =>
      others
        .filter((other) => miss(other, mark) <= slack)
        .sort((a, b) => miss(a, mark) - miss(b, mark))
        .map((other) => ({ other, mark })),
    );
    by[axis] = best ? Math.round(shift(best.other, best.mark)) : rounded(wanted, GRID)[axis];
    if (!best) return [];
    const aligned = others.filter((other) => shift(other, best.mark) === shift(best.other, best.mark));
    return [{ axis, at: markOf(best.other, axis, best.mark), aligned }];
  });
  const guides = lines.map(({ axis, at, aligned }): Guide => {
    const across = axis === "x" ? "y" : "x";
    const ends = [moved(box, by), ...aligned].flatMap((each) => [
      markOf(each, across, 0) - GRID,
      markOf(each, across, 1) + GRID,
    ]);
    const pointAt = (along: number): Point => (axis === "x" ? { x: at, y: along } : { x: along, y: at });
    return [pointAt(Math.min(...ends)), pointAt(Math.max(...ends))];
  });
  return { by, guides };
}

/** The move along an axis that gives each box the same gap to the next. The first and the last stay. */
export function spreading(boxes: Rect[], axis: Axis): number[] {
  const ordered = boxes.toSorted((a, b) => markOf(a, axis, 0.5) - markOf(b, axis, 0.5));
  const length = (some: Rect[]): number => some.reduce((sum, box) => sum + box[SIZE[axis]], 0);
  const start = ordered[0][axis];
  const gap = (markOf(ordered.at(-1)!, axis, 1) - start - length(boxes)) / (boxes.length - 1);
  return boxes.map((box) => {
    const before = ordered.slice(0, ordered.indexOf(box));
    return start + length(before) + gap * before.length - box[axis];
  });
}

/** The nearest shape in a direction: a sibling or a simple state, and for a chart another chart. */
export function neighbourOf({ shapes }: Scene, from: Shape, way: Point): Shape | undefined {
  const cost = ({ box }: Shape): number => {
    const apart = minus(centre(box), centre(from.box));
    return dot(apart, way) > GRID ? dot(apart, way) + 3 * Math.abs(dot(apart, normal(way))) : Infinity;
  };
  return [...shapes.values()]
    .filter((shape) => shape.parent === from.parent || (from.parent && isLeaf(shape) && !isInside(shape, from)))
    .filter((shape) => cost(shape) < Infinity)
    .sort((a, b) => cost(a) - cost(b))[0];
}
