import type { Point } from "../model/project.ts";

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

export const ORIGIN: Point = { x: 0, y: 0 };

export const SIDES = [
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];

/** `thing` moved by `times` the vector `by`. */
export const moved = <T extends Point>(thing: T, by: Point, times = 1): T => ({
  ...thing,
  x: thing.x + by.x * times,
  y: thing.y + by.y * times,
});

/** The point that lies `times` the vector `by` from another. */
export const along = ({ x, y }: Point, by: Point, times = 1): Point => ({ x: x + by.x * times, y: y + by.y * times });

export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export const rounded = ({ x, y }: Point, grid = 1): Point => ({
  x: Math.round(x / grid) * grid + 0,
  y: Math.round(y / grid) * grid + 0,
});

/** The unit vector from one point to another; to the right if they coincide. */
export function heading(from: Point, to: Point): Point {
  const length = distance(from, to);
  return length < 1e-6 ? { x: 1, y: 0 } : { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

export const normal = ({ x, y }: Point): Point => ({ x: -y, y: x });

export const centre = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

export const around = ({ x, y }: Point, { width, height }: Size = { width: 0, height: 0 }): Rect => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/** How far a rectangle of this size reaches from its centre along a unit vector. */
export const reach = ({ width, height }: Size, way: Point): number =>
  (Math.abs(way.x) * width + Math.abs(way.y) * height) / 2;

export const grown = ({ x, y, width, height }: Rect, dx: number, dy = dx): Rect => ({
  x: x - dx,
  y: y - dy,
  width: width + 2 * dx,
  height: height + 2 * dy,
});

/** The least rectangle with whole coordinates that holds all of `rects`. */
export function hull(rects: Rect[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rects) {
    left = Math.min(left, Math.floor(x));
    top = Math.min(top, Math.floor(y));
    right = Math.max(right, Math.ceil(x + width));
    bottom = Math.max(bottom, Math.ceil(y + height));
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function boundsOf(points: Point[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const overlaps = (a: Rect, b: Rect): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const encloses = (a: Rect, b: Rect): boolean =>
  a.x <= b.x && a.y <= b.y && a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;

export const nearestIn = (rect: Rect, { x, y }: Point): Point => ({
  x: Math.min(Math.max(x, rect.x), rect.x + rect.width),
  y: Math.min(Math.max(y, rect.y), rect.y + rect.height),
});

/** Where a ray from a point inside `rect` leaves it. */
export function exitFrom(rect: Rect, from: Point, way: Point): Point {
  const run = (start: number, size: number, at: number, step: number): number =>
    Math.abs(step) < 1e-9 ? Infinity : (start + (step > 0 ? size : 0) - at) / step;
  return along(from, way, Math.min(run(rect.x, rect.width, from.x, way.x), run(rect.y, rect.height, from.y, way.y)));
}

/** The side of `a` that `b` lies on, as a unit vector along an axis. */
export function sideOf(a: Rect, b: Rect): Point {
  const { x, y } = minus(centre(b), centre(a));
  const beside = Math.abs(x) * (a.height + b.height) >= Math.abs(y) * (a.width + b.width);
  return beside ? { x: x < 0 ? -1 : 1, y: 0 } : { x: 0, y: y < 0 ? -1 : 1 };
}

/** Whether the line through `points` passes through `rect`, or within `margin` of it. */
export function crosses(points: Point[], { x, y, width, height }: Rect, margin = 0): boolean {
  const [midX, midY, halfX, halfY] = [x + width / 2, y + height / 2, width / 2 + margin, height / 2 + margin];
  for (let index = 1; index < points.length; index++) {
    const ax = points[index - 1].x - midX;
    const bx = points[index].x - midX;
    if ((ax <= -halfX && bx <= -halfX) || (ax >= halfX && bx >= halfX)) continue;
    const ay = points[index - 1].y - midY;
    const by = points[index].y - midY;
    if ((ay <= -halfY && by <= -halfY) || (ay >= halfY && by >= halfY)) continue;
    if (Math.abs(ax * by - bx * ay) <= Math.abs(by - ay) * halfX + Math.abs(bx - ax) * halfY) return true;
  }
  return false;
}

/** On each axis, the middle of the gap between two rectangles, or of their overlap. */
export const midway = (a: Rect, b: Rect): Point => ({
  x: (Math.max(a.x, b.x) + Math.min(a.x + a.width, b.x + b.width)) / 2,
  y: (Math.max(a.y, b.y) + Math.min(a.y + a.height, b.y + b.height)) / 2,
});

/** The width of the least pane of the usual shape that shows all of something. */
export const sprawl = ({ width, height }: Size): number => Math.max(width, 1.4 * height);
