import type { Point } from "../model/project.ts";
import {
  along,
  centre,
  distance,
  dot,
  exitFrom,
  grown,
  heading,
  minus,
  nearestIn,
  normal,
  ORIGIN,
  type Rect,
} from "./geometry.ts";

/** Quadratic arcs that join smoothly: a start, then a control point and an end for each. */
export type Curve = Point[];

/** What an edge ends on. Without an outline, it is a box. */
export interface End extends Rect {
  outline?: "round" | "diamond" | "bar";
}

export const LOOP = 24;

/** The part of an end that edges aim at, which keeps them off its corners. */
export const coreOf = (end: End): Rect =>
  grown(end, -Math.min(end.width / 2, end.outline === "bar" ? 8 : 28), -Math.min(end.height / 2, 16));

/** Where the line from a point of an end's core to a point outside leaves it. */
function borderOf(end: End, aim: Point, towards: Point): Point {
  if (!end.outline || end.outline === "bar") return exitFrom(end, aim, heading(aim, towards));
  const way = heading(centre(end), towards);
  return along(centre(end), way, end.width / 2 / (end.outline === "round" ? 1 : Math.abs(way.x) + Math.abs(way.y)));
}

/**
 * The direction between two legs of a line. The harmonic mean keeps the line from overshooting on either axis, and a
 * little of the chord rounds a corner, where that mean is zero.
 */
function tangent(first: Point, second: Point): Point {
  const mean = (a: number, b: number): number => (a * b > 0 ? (a * b) / (a + b) : 0) + (a + b) / 40;
  return { x: mean(first.x, second.x), y: mean(first.y, second.y) };
}

/** The two ways in which a line leaves its middle: back towards its source, and on towards its target. */
export function waysFrom(source: End, middle: Point, target: End): [Point, Point] {
  const [from, to] = [nearestIn(coreOf(source), middle), nearestIn(coreOf(target), middle)];
  const onwards = tangent(minus(middle, from), minus(to, middle));
  return [heading(onwards, ORIGIN), heading(ORIGIN, onwards)];
}

const axisOf = ({ x, y }: Point): "x" | "y" => (Math.abs(x) > Math.abs(y) ? "x" : "y");

export const PULL = 0.7;

/** One arc from a point to an end. It keeps to `way` for the share `pull` of the room that there is. */
export function arcTo(from: Point, way: Point, end: End, pull = PULL): Curve {
  const aim = nearestIn(coreOf(end), from);
  const axis = axisOf(way);
  const level = (aim[axis] - from[axis]) / way[axis];
  const run = Math.min(dot(minus(borderOf(end, aim, from), from), way), level);
  const control = along(from, way, Math.max(run, 0) * pull);
  return [from, control, borderOf(end, aim, control)];
}

/** From the first point to an end, straight from corner to corner, with each rounded by up to `slack`. */
export function legsTo(corners: Point[], end: End, slack: number): Curve {
  const last = corners.at(-1)!;
  const points = [...corners, borderOf(end, nearestIn(coreOf(end), last), last)];
  const curve = [points[0]];
  const lineTo = (point: Point): unknown => curve.push(along(point, minus(curve.at(-1)!, point), 0.5), point);
  for (let index = 1; index < corners.length; index++) {
    const [before, corner, after] = points.slice(index - 1);
    const radius = (4 * slack) / distance(heading(before, corner), heading(corner, after));
    const towards = (side: Point): Point =>
      along(corner, heading(corner, side), Math.min(radius, distance(corner, side) / (side === points[0] ? 1 : 2)));
    lineTo(towards(before));
    curve.push(corner, towards(after));
  }
  lineTo(points.at(-1)!);
  return curve;
}

/** Like an S: it steps aside half way, and meets the end nearly head-on. Nothing if the end does not lie ahead. */
export function swerveTo(from: Point, way: Point, end: End): Curve | undefined {
  const axis = axisOf(way);
  const room = nearestIn(end, from)[axis] - from[axis];
  if (room * Math.sign(way[axis]) < 2 * LOOP) return undefined;
  const aim = nearestIn(coreOf(end), from);
  // Lines from further out lean further, and so keep their order.
  const approach = { ...along(aim, minus(from, aim), 0.15), [axis]: from[axis] + 0.6 * room };
  return legsTo([from, along(from, way, (0.4 * room) / way[axis]), approach], end, Infinity);
}

/** One curve, from two that start at its middle. */
export const joined = (back: Curve, on: Curve): Curve => [...back.toReversed(), ...on.slice(1)];

/** From the border of one end, through a point, to the border of another. */
export function curveThrough(source: End, middle: Point, target: End): Curve {
  const [back, on] = waysFrom(source, middle, target);
  return joined(arcTo(middle, back, source), arcTo(middle, on, target));
}

/** Out of an end as far as its label, and back. */
export function loopTo(box: End, label: Rect): Curve {
  const aim = nearestIn(coreOf(box), centre(label));
  const near = nearestIn(label, aim);
  const way = heading(aim, near);
  const border = exitFrom(box, aim, way);
  const middle = along(border, way, Math.max(LOOP, dot(minus(near, border), way)) - 2);
  const half = (side: number): [Point, Point] => {
    const control = along(middle, normal(way), side * 17);
    return [borderOf(box, along(aim, normal(way), side * 4), control), control];
  };
  const [[start, first], [end, second]] = [half(-1), half(1)];
  return [start, first, middle, second, end];
}

/** A curve that ends on the inner side of a border, led on through it and back, as it leaves that state. */
export function hooked(curve: Curve, outwards: Point): Curve {
  const at = (out: number, aside: number): Point => along(along(curve.at(-1)!, outwards, out), normal(outwards), aside);
  return [...curve, at(16, 0), at(16, 7), at(16, 14), at(0, 14)];
}

const STEPS = [0.2, 0.4, 0.6, 0.8, 1];

export function pointsOf(curve: Curve): Point[] {
  const points = curve.slice(0, 1);
  for (let index = 1; index < curve.length; index += 2) {
    const [from, control, to] = [curve[index - 1], curve[index], curve[index + 1]];
    for (const t of STEPS) {
      const [a, b, c] = [(1 - t) * (1 - t), 2 * t * (1 - t), t * t];
      points.push({ x: a * from.x + b * control.x + c * to.x, y: a * from.y + b * control.y + c * to.y });
    }
  }
  return points;
}

const pair = ({ x, y }: Point): string => `${x.toFixed(1)},${y.toFixed(1)}`;

export const pathOf = (curve: Curve): string =>
  curve.map((point, index) => (index === 0 ? "M" : index % 2 ? "Q" : "") + pair(point)).join(" ");

export function arrowheadOf(curve: Curve): string {
  const tip = curve.at(-1)!;
  const back = heading(tip, pointsOf(curve).findLast((point) => distance(point, tip) > 4) ?? curve[0]);
  const barb = (side: number): string => pair(along(along(tip, back, 8), normal(back), side * 3.5));
  return `M${pair(tip)} L${barb(-1)} L${barb(1)} Z`;
}
