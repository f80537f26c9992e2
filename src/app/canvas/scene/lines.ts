import type { Point } from "../../../model/project.ts";
import { type Curve, coreOf, curveAlong, pointsOf } from "./curve.ts";
import { detour, type Obstacle } from "./detour.ts";
import { boundsOf, centre, crosses, distance, grown, type Rect } from "./geometry.ts";
import { Grid } from "./grid.ts";
import { type Block, endsOf, isLoop, type Link, plainCurve } from "./link.ts";
import { grouped } from "./tree.ts";

/** Between the tips of edges on one side of a state. */
const TIP_GAP = 11;

/** A block, by its index, or the label of a link. */
interface Thing extends Obstacle {
  owner: number | Link;
  solid: boolean;
}

/** The plain curve if it is clear, and otherwise one that goes round what is in its way. */
function lineOf(blocks: Block[], things: Grid<Thing>, link: Link, label: Rect, plain: Curve): Curve {
  const inWay = (half: number, { owner }: Thing): boolean =>
    owner !== link && owner !== link.ends[half] && !link.through.includes(owner as number);
  const isClear = (half: number): boolean => {
    const points = pointsOf(plain.slice(2 * half, 2 * half + 3));
    const near = things.within(grown(boundsOf(points), 3));
    return !near.some((thing) => inWay(half, thing) && crosses(points, grown(thing.box, thing.solid ? 3 : 0)));
  };
  if (isLoop(link) || (isClear(0) && isClear(1))) return plain;
  const ends = endsOf(blocks, link, label);
  const [back, on] = ends.map((end, half): Point[] => {
    const search = (heeded: (thing: Thing) => boolean): ReturnType<typeof detour> =>
      detour(centre(label), coreOf(end), things, (thing) => inWay(half, thing) && heeded(thing));
    const way = search(() => true) ?? search(({ solid }) => solid) ?? [];
    for (const { obstacle, corner } of way) obstacle!.lanes[corner]++;
    return way.map(({ to }) => to);
  });
  return curveAlong(ends[0], [...back.reverse(), centre(label), ...on], ends[1]);
}

/** Slides apart the tips that crowd together on a side of a box. */
function spreadTips(box: Rect, tips: Point[]): void {
  const level = ({ y }: Point): boolean => Math.abs(y - box.y) < 0.01 || Math.abs(y - box.y - box.height) < 0.01;
  for (const side of grouped(tips, (tip) =>
    level(tip) ? `y${tip.y > box.y + 1}` : `x${tip.x > box.x + 1}`,
  ).values()) {
    const [axis, size] = level(side[0]) ? (["x", "width"] as const) : (["y", "height"] as const);
    side.sort((a, b) => a[axis] - b[axis]);
    const gap = Math.min(TIP_GAP, (box[size] - 8) / side.length);
    if (!side.some((tip, index) => index > 0 && distance(tip, side[index - 1]) < gap - 3)) continue;
    let edge = box[axis] + 4 - gap;
    for (const tip of side) edge = tip[axis] = Math.max(tip[axis], edge + gap);
    edge = box[axis] + box[size] - 4 + gap;
    for (const tip of side.reverse()) edge = tip[axis] = Math.min(tip[axis], edge - gap);
  }
}

/** The line of each link, through its label, and round the blocks and the other labels. */
export function drawLines(blocks: Block[], links: Link[], labels: Rect[]): Curve[] {
  const things = new Grid<Thing>();
  const add = (box: Rect, owner: Thing["owner"], solid: boolean): void =>
    things.add(box, { box, owner, solid, lanes: [0, 0, 0, 0] });
  for (const [index, block] of blocks.entries()) if (block.role !== "room") add(block, index, block.role === "state");
  const plains = links.map((link, index) => plainCurve(blocks, link, labels[index]));
  for (const [index, link] of links.entries()) {
    const label = labels[index];
    // The grip of an empty label is not seen.
    if (label.height > 12) add(label, link, false);
    if (isLoop(link)) add(boundsOf(pointsOf(plains[index]).slice(3, -3)), link, false);
  }
  const curves = links.map((link, index) => lineOf(blocks, things, link, labels[index], plains[index]));
  const tips = links.flatMap(({ ends, hollow }, index) =>
    ends.flatMap((end, half) => (hollow[half] || blocks[end].outline ? [] : { end, tip: curves[index].at(-half)! })),
  );
  for (const [end, own] of grouped(tips, ({ end }) => end))
    spreadTips(
      blocks[end],
      own.map(({ tip }) => tip),
    );
  return curves;
}
