import type { Point } from "../../../model/project.ts";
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
/** How far a rounded bend may pass from its corner. */
const SLACK = 7;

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

/** From the border of one end, through a point, to the border of another. */
export function curveThrough(source: End, middle: Point, target: End): Curve {
  const [from, to] = [nearestIn(coreOf(source), middle), nearestIn(coreOf(target), middle)];
  const half = (end: End, aim: Point, way: Point): [Point, Point] => {
    const run = dot(minus(borderOf(end, aim, middle), middle), way);
    const control = along(middle, way, Math.max(run, 0) * 0.7);
    return [borderOf(end, aim, control), control];
  };
  const onwards = tangent(minus(middle, from), minus(to, middle));
  const [start, first] = half(source, from, heading(onwards, ORIGIN));
  const [end, second] = half(target, to, heading(ORIGIN, onwards));
  return [start, first, middle, second, end];
}

/** Straight from corner to corner, with each of them rounded. */
export function curveAlong(source: End, corners: Point[], target: End): Curve {
  const tip = (end: End, corner: Point): Point => borderOf(end, nearestIn(coreOf(end), corner), corner);
  const points = [tip(source, corners[0]), ...corners, tip(target, corners.at(-1)!)];
  const curve = [points[0]];
  const lineTo = (point: Point): unknown => curve.push(along(point, minus(curve.at(-1)!, point), 0.5), point);
  for (const [index, corner] of corners.entries()) {
    const sides = [points[index], points[index + 2]];
    const sharpness = distance(heading(sides[0], corner), heading(corner, sides[1]));
    const [from, to] = sides.map((side) =>
      along(corner, heading(corner, side), Math.min(distance(corner, side) / 2, (4 * SLACK) / sharpness)),
    );
    lineTo(from);
    curve.push(corner, to);
  }
  lineTo(points.at(-1)!);
  return curve;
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
    for (const t of STEPS)
      points.push(along(along(control, minus(from, control), (1 - t) ** 2), minus(to, control), t ** 2));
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
