import type { Point } from "../model/project.ts";
import { boundsOf, crosses, distance, grown, nearestIn, type Rect } from "./geometry.ts";
import type { Grid } from "./grid.ts";

export interface Obstacle {
  box: Rect;
  /** How many lines already go round each corner. The next keeps further out. */
  lanes: number[];
}

const MARGIN = 11;
const LANE = 7;
const MOST_LANES = 4;
/** What a bend costs, as a length. */
const BEND = 24;
/** The legs that one search may try. */
const EFFORT = 400;

/** The last leg of a way: to a corner of an obstacle, or with none, to the goal. */
interface Leg {
  to: Point;
  before?: Leg;
  obstacle?: Obstacle;
  corner: number;
  length: number;
  estimate: number;
  /** The obstacles whose corners have been tried from here. */
  tried: Obstacle[];
}

function cornerOf({ box, lanes }: Obstacle, corner: number): Point {
  const { x, y, width, height } = grown(box, MARGIN + LANE * (lanes[corner] % MOST_LANES));
  return { x: corner & 1 ? x + width : x, y: corner & 2 ? y + height : y };
}

/**
 * The corners of a short way from a point to `goal`, or nothing if none is found. It is an A* search that heads
 * straight for the goal, and learns of an obstacle's corners only when a leg runs into it.
 */
export function detour<T extends Obstacle>(
  from: Point,
  goal: Rect,
  obstacles: Grid<T>,
  blocks: (obstacle: T) => boolean,
): Leg[] | undefined {
  const open: Leg[] = [];
  const reached = new Map<Obstacle, number>();
  const offer = (before: Leg, obstacle?: Obstacle, corner = 0): void => {
    const to = obstacle ? cornerOf(obstacle, corner) : nearestIn(goal, before.to);
    const length = before.length + distance(before.to, to) + (obstacle ? BEND + 4 * obstacle.lanes[corner] : 0);
    const estimate = length + 1.2 * distance(to, nearestIn(goal, to));
    const at = open.findLastIndex((leg) => leg.estimate >= estimate);
    open.splice(at + 1, 0, { to, before, obstacle, corner, length, estimate, tried: [] });
  };
  const passed = (obstacle: Obstacle, corner: number): boolean => !!((reached.get(obstacle) ?? 0) & (1 << corner));
  offer({ to: from, corner: 0, length: 0, estimate: 0, tried: [] });
  for (let effort = 0; effort < EFFORT && open.length > 0; ) {
    const leg = open.pop()!;
    const { to, obstacle, corner } = leg;
    if (obstacle && passed(obstacle, corner)) continue;
    effort++;
    const before = leg.before!;
    const line = [before.to, to];
    const hits = obstacles
      .within(grown(boundsOf(line), 4))
      .filter((each) => blocks(each) && crosses(line, each.box, 4));
    if (hits.length > 0) {
      const away = ({ box }: Obstacle): number => distance(before.to, nearestIn(box, before.to));
      const first = hits.reduce((nearest, hit) => (away(hit) < away(nearest) ? hit : nearest));
      if (before.tried.includes(first)) continue;
      before.tried.push(first);
      for (let next = 0; next < 4; next++) if (!passed(first, next)) offer(before, first, next);
    } else if (obstacle) {
      reached.set(obstacle, (reached.get(obstacle) ?? 0) | (1 << corner));
      offer(leg);
    } else {
      const way: Leg[] = [];
      for (let back = before; back.obstacle; back = back.before!) way.unshift(back);
      return way;
    }
  }
  return undefined;
}
