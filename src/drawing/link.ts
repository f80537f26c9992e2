import type { Point } from "../model/project.ts";
import { type Curve, curveThrough, type End, loopTo } from "./curve.ts";
import {
  along,
  around,
  centre,
  distance,
  encloses,
  exitFrom,
  grown,
  hull,
  nearestIn,
  normal,
  type Rect,
  SIDES,
  sideOf,
} from "./geometry.ts";

/** Routing knows nothing of charts. It is given plain data, so that an answer can be remembered by its question. */
export interface Block extends End {
  /** A `mark` is some text or a symbol. Edges may end on a `room`, but it is in nobody's way. */
  role: "state" | "mark" | "room";
}

export interface Link {
  /** Indices of blocks: its source and its target. */
  ends: [number, number];
  /** For each end, whether it is met from within. */
  hollow: [boolean, boolean];
  /** The blocks that hold one of its ends. */
  through: number[];
  label: Rect;
  /** The label stays where it is, unless it would cover something. */
  pinned: boolean;
  /** How wide the text is at the top of a hollow end. */
  title: number;
}

export interface Route {
  label: Rect;
  curve: Curve;
}

export const isLoop = ({ ends }: Link): boolean => ends[0] === ends[1];

/** The side of `frame` that lies behind a label, as seen from `state`, unless the frame's title is in the way. */
function sideBehind(frame: Rect, title: number, state: Rect, label: Rect): Point {
  const side = sideOf(state, label);
  return side.y < 0 && centre(label).x < frame.x + title + 8 ? { x: -1, y: 0 } : side;
}

/** A room is met at its nearest wall by a line from within, a little aside so that a line there and back parts. */
function wallOf(room: Rect, from: Point): Rect {
  if (!encloses(room, around(from))) return room;
  const walls = SIDES.map((side) => nearestIn(room, along(exitFrom(room, from, side), normal(side), 24)));
  return around(walls.reduce((best, wall) => (distance(from, wall) < distance(from, best) ? wall : best)));
}

/** What the line of a link joins. A hollow end shrinks to a point of its border, or for a loop, a short stretch. */
export function endsOf(blocks: Block[], { ends, hollow, title }: Link, label: Rect): End[] {
  return ends.map((end, index) => {
    if (!hollow[index]) return blocks[end].role === "room" ? wallOf(blocks[end], centre(label)) : blocks[end];
    const side = sideBehind(blocks[end], title, blocks[ends[1 - index]], label);
    const port = around(exitFrom(hull([blocks[end], label]), centre(label), side));
    return ends[0] === ends[1] ? grown(port, 8 * Math.abs(side.y), 8 * Math.abs(side.x)) : port;
  });
}

/** The curve of a link that has nothing in its way. */
export function plainCurve(blocks: Block[], link: Link, label: Rect): Curve {
  const [source, target] = endsOf(blocks, link, label);
  return isLoop(link) ? loopTo(source, label) : curveThrough(source, centre(label), target);
}
