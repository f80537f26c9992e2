import type { Point } from "../model/project.ts";
import { arcTo, type Curve, coreOf, type End, joined, legsTo, PULL, pointsOf, swerveTo, waysFrom } from "./curve.ts";
import { detour, type Obstacle } from "./detour.ts";
import { along, boundsOf, centre, crosses, distance, grown, heading, type Rect } from "./geometry.ts";
import { Grid } from "./grid.ts";
import { grouped } from "./grouped.ts";
import { type Block, endsOf, isLoop, type Link, plainCurve } from "./link.ts";

/** Between the tips of edges on one side of a state. */
const TIP_GAP = 11;
/** What the lines of one container may look at. In a huge tangle the longest then go straight, rather than stall. */
const EFFORT = 400_000;
/** Arcs to try, from the best-looking. */
const PULLS = [PULL, 0.95, 0.45, 0.2];
/** How far a rounded bend may pass from its corner, from the best-looking. */
const SLACKS = [80, 24, 6];

/** A block, by its index, or the label of a link. */
interface Thing extends Obstacle {
  owner: number | Link;
  solid: boolean;
}

/** What one half of a link must keep clear of. */
const inWayOf =
  (link: Link, half: number) =>
  ({ owner }: Thing): boolean =>
    owner !== link && owner !== link.ends[half] && !link.through.includes(owner as number);

const keepsClear = (things: Grid<Thing>, inWay: (thing: Thing) => boolean, points: Point[], room = 1): boolean =>
  !things
    .within(grown(boundsOf(points), 5))
    .some((thing) => inWay(thing) && crosses(points, thing.box, room * (thing.solid ? 5 : 2)));

/** From a label to one end of its link: an arc if one is clear, and otherwise a way round what is in between. */
function halfOf(things: Grid<Thing>, inWay: (thing: Thing) => boolean, label: Rect, way: Point, end: End): Curve {
  const middle = centre(label);
  const isClear = (points: Point[]): boolean => keepsClear(things, inWay, points);
  if (things.work > EFFORT) return arcTo(middle, way, end);
  for (const pull of PULLS) {
    const arc = arcTo(middle, way, end, pull);
    if (isClear(pointsOf(arc))) return arc;
  }
  const swerve = swerveTo(middle, way, end);
  if (swerve && isClear(pointsOf(swerve))) return swerve;
  // Leaving the label in line with the other half shows that the two belong together.
  const stubs = [0.5, 0.2].map((pull) => arcTo(middle, way, end, pull)[1]);
  const starts = [[middle, stubs.find((stub) => isClear([middle, stub])) ?? middle], [middle]];
  const attempts = [...starts.map((start) => ({ start, all: true })), { start: [middle], all: false }];
  for (const { start, all } of attempts) {
    const legs = detour(start.at(-1)!, coreOf(end), things, (thing) => inWay(thing) && (all || thing.solid));
    if (!legs) continue;
    for (const { obstacle, corner } of legs) obstacle!.lanes[corner]++;
    const corners = [...start, ...legs.map(({ to }) => to)];
    for (const slack of SLACKS) {
      const curve = legsTo(corners, end, slack);
      if (slack === SLACKS.at(-1) || isClear(pointsOf(curve))) return curve;
    }
  }
  return arcTo(middle, way, end);
}

function lineOf(blocks: Block[], things: Grid<Thing>, link: Link, label: Rect): Curve {
  const ends = endsOf(blocks, link, label);
  const [back, on] = waysFrom(ends[0], centre(label), ends[1]).map((way, half) =>
    halfOf(things, inWayOf(link, half), label, way, ends[half]),
  );
  return joined(back, on);
}

/** The last arc of one half of a link, from its tip inwards. */
interface Tip {
  link: Link;
  half: number;
  arc: Curve;
}

/** Slides apart the tips that crowd together on a side of a box, in the order in which their lines arrive. */
function spreadTips(things: Grid<Thing>, box: Rect, tips: Tip[]): void {
  const level = ({ y }: Point): boolean => Math.abs(y - box.y) < 0.01 || Math.abs(y - box.y - box.height) < 0.01;
  const sides = grouped(tips, ({ arc: [at] }) => (level(at) ? `y${at.y > box.y + 1}` : `x${at.x > box.x + 1}`));
  for (const side of sides.values()) {
    if (side.length < 2) continue;
    const [axis, size] = level(side[0].arc[0]) ? (["x", "width"] as const) : (["y", "height"] as const);
    const arrival = ({ arc: [at, from] }: Tip): number => along(at, heading(at, from), 200)[axis];
    const places = side.map(({ arc: [at] }) => at[axis]).sort((a, b) => a - b);
    const gap = Math.min(TIP_GAP, (box[size] - 8) / side.length);
    if (!places.some((place, index) => place - places[index - 1] < gap - 3)) continue;
    // Each is pushed as far as it must be from either end of the side, and takes the mean of the two.
    const [first, last] = [box[axis] + 4, box[axis] + box[size] - 4];
    const [up, down] = [[...places], [...places]];
    for (let index = 1; index < up.length; index++) up[index] = Math.max(up[index], up[index - 1] + gap);
    for (let index = down.length - 2; index >= 0; index--) down[index] = Math.min(down[index], down[index + 1] - gap);
    for (const [index, { link, half, arc }] of side.sort((a, b) => arrival(a) - arrival(b)).entries()) {
      const [least, most] = [first + index * gap, last - (side.length - 1 - index) * gap];
      const tip = { ...arc[0], [axis]: Math.min(Math.max((up[index] + down[index]) / 2, least), most) };
      if (things.work > EFFORT || keepsClear(things, inWayOf(link, half), pointsOf(arc.with(0, tip)), 0))
        Object.assign(arc[0], tip);
    }
  }
}

/** The line of each link, through its label, and round the blocks and the other labels. */
export function drawLines(blocks: Block[], links: Link[], labels: Rect[]): Curve[] {
  const things = new Grid<Thing>();
  const add = (box: Rect, owner: Thing["owner"], solid: boolean): void =>
    things.add(box, { box: grown(box, 0), owner, solid, lanes: [0, 0, 0, 0] });
  for (const [index, block] of blocks.entries()) if (block.role !== "room") add(block, index, block.role === "state");
  const loops = links.map((link, index) => (isLoop(link) ? plainCurve(blocks, link, labels[index]) : undefined));
  for (const [index, link] of links.entries()) {
    // The grip of an empty label is not seen.
    if (labels[index].height > 12) add(labels[index], link, false);
    if (loops[index]) add(boundsOf(pointsOf(loops[index]).slice(1, -1)), link, false);
  }
  const curves: Curve[] = [];
  const spans = links.map(({ ends }, index) => ({ index, span: distance(blocks[ends[0]], blocks[ends[1]]) }));
  for (const { index } of spans.sort((a, b) => a.span - b.span))
    curves[index] = loops[index] ?? lineOf(blocks, things, links[index], labels[index]);
  const tips = links.flatMap((link, index) =>
    [curves[index].slice(0, 3), curves[index].slice(-3).reverse()].flatMap((arc, half): Tip[] =>
      loops[index] || link.hollow[half] || blocks[link.ends[half]].outline ? [] : [{ link, half, arc }],
    ),
  );
  for (const [end, own] of grouped(tips, ({ link, half }) => link.ends[half])) spreadTips(things, blocks[end], own);
  return curves;
}
