import type { Point } from "../../../model/project.ts";
import {
  around,
  centre,
  dot,
  exitFrom,
  grown,
  heading,
  hull,
  minus,
  moved,
  nearestIn,
  normal,
  ORIGIN,
  type Rect,
  sideOf,
} from "./geometry.ts";

/** Two quadratic arcs that join smoothly in the middle. */
export type Curve = [start: Point, control: Point, middle: Point, control: Point, end: Point];

export const LOOP = 24;

/** The part of a box that edges aim at, which keeps them off its corners. */
export const coreOf = (box: Rect): Rect => grown(box, -Math.min(box.width / 2, 28), -Math.min(box.height / 2, 16));

/**
 * The direction between two legs of a line. The harmonic mean keeps the line from overshooting on either axis, and a
 * little of the chord rounds a corner, where that mean is zero.
 */
function tangent(first: Point, second: Point): Point {
  const mean = (a: number, b: number): number => (a * b > 0 ? (a * b) / (a + b) : 0) + (a + b) / 40;
  return { x: mean(first.x, second.x), y: mean(first.y, second.y) };
}

/** From the border of one box, through a point, to the border of another. */
export function curveThrough(source: Rect, middle: Point, target: Rect): Curve {
  const [from, to] = [nearestIn(coreOf(source), middle), nearestIn(coreOf(target), middle)];
  const half = (box: Rect, aim: Point, way: Point): [Point, Point] => {
    const run = dot(minus(exitFrom(box, aim, heading(aim, middle)), middle), way);
    const control = moved(middle, way, Math.max(run, 0) * 0.7);
    return [exitFrom(box, aim, heading(aim, control)), control];
  };
  const onwards = tangent(minus(middle, from), minus(to, middle));
  const [start, first] = half(source, from, heading(onwards, ORIGIN));
  const [end, second] = half(target, to, heading(ORIGIN, onwards));
  return [start, first, middle, second, end];
}

/** Out of a box as far as its label, and back. */
export function loopTo(box: Rect, label: Rect): Curve {
  const aim = nearestIn(coreOf(box), centre(label));
  const near = nearestIn(label, aim);
  const way = heading(aim, near);
  const border = exitFrom(box, aim, way);
  const middle = moved(border, way, Math.max(LOOP, dot(minus(near, border), way)) - 2);
  const half = (side: number): [Point, Point] => {
    const [foot, control] = [moved(aim, normal(way), side * 4), moved(middle, normal(way), side * 17)];
    return [exitFrom(box, foot, heading(foot, control)), control];
  };
  const [[start, first], [end, second]] = [half(-1), half(1)];
  return [start, first, middle, second, end];
}

/** The point on the inner side of an ancestor's border that lies behind the label, as seen from the state. */
export const portBehind = (ancestor: Rect, state: Rect, label: Rect): Rect =>
  around(exitFrom(hull([ancestor, label]), centre(label), sideOf(state, label)));

const STEPS = [0.2, 0.4, 0.6, 0.8, 1];

export function pointsOf([start, first, middle, second, end]: Curve): Point[] {
  const arc = (a: Point, control: Point, b: Point): Point[] =>
    STEPS.map((t) => moved(moved(control, minus(a, control), (1 - t) ** 2), minus(b, control), t ** 2));
  return [start, ...arc(start, first, middle), ...arc(middle, second, end)];
}

const pair = ({ x, y }: Point): string => `${x.toFixed(1)},${y.toFixed(1)}`;

export const pathOf = ([start, first, middle, second, end]: Curve): string =>
  `M${pair(start)} Q${pair(first)} ${pair(middle)} Q${pair(second)} ${pair(end)}`;

export function arrowheadOf(curve: Curve): string {
  const tip = curve[4];
  const back = heading(tip, pointsOf(curve).at(-2)!);
  const barb = (side: number): string => pair(moved(moved(tip, back, 8), normal(back), side * 3.5));
  return `M${pair(tip)} L${barb(-1)} L${barb(1)} Z`;
}
