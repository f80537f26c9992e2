import type { Point } from "../model/project.ts";
import { pointsOf } from "./curve.ts";
import { around, boundsOf, centre, crosses, distance, grown, hull, overlaps, type Rect, rounded } from "./geometry.ts";
import { Grid } from "./grid.ts";
import { grouped } from "./grouped.ts";
import { type Block, isLoop, type Link, plainCurve } from "./link.ts";
import { columnsBeside, FEW_LOOPS, placesAround, placesBeside, placesBetween } from "./places.ts";

/** Between a label and a state: room for an arrowhead. */
const CLEARANCE = 12;
/** What each place costs more than the one before it, so that a small blemish does not send an edge far round. */
const DETOUR = 0.04;
/** The comparisons that the edges of one container may spend, so that a huge tangle is still drawn at once. */
const EFFORT = 20_000;
/** After looking at this many lines, labels only keep clear of blocks and of each other. */
const GLANCES = 100_000;
/** What drawing a curve costs, in comparisons. */
const TRY = 10;

interface Drawn {
  label: Rect;
  /** What other edges should not pass through: the label, and a loop's own line. */
  claim: Rect;
  points: Point[];
  bounds: Rect;
}

interface Floor {
  blocks: Block[];
  blocksAt: Grid<number>;
  labelsAt: Grid<Rect>;
  drawnAt: Grid<Drawn>;
}

function drawn({ blocks }: Floor, link: Link, label: Rect): Drawn {
  const points = pointsOf(plainCurve(blocks, link, label));
  const bounds = hull([label, boundsOf(points)]);
  return { label, claim: grown(isLoop(link) ? bounds : label, 2), points, bounds: grown(bounds, CLEARANCE) };
}

const isNear = (tip: Point, { points }: Drawn): boolean =>
  distance(tip, points[0]) < 7 || distance(tip, points.at(-1)!) < 7;

/** How much two edges are in each other's way. */
function clash(a: Drawn, b: Drawn): number {
  const crowded = isNear(a.points[0], b) || isNear(a.points.at(-1)!, b);
  const hidden = Number(crosses(a.points, b.claim)) + Number(crosses(b.points, a.claim));
  return 16 * Number(overlaps(a.claim, b.claim)) + 2 * hidden + Number(crowded);
}

/** The cost of an edge's covering a block or running through it. */
function hindrance(block: Block, index: number, link: Link, { label, claim, points }: Drawn): number {
  if (block.role === "mark") return 16 * Number(overlaps(claim, block)) + 2 * Number(crosses(points, block));
  if (link.through.includes(index)) return 3 * Number(overlaps(label, grown(block, 4)));
  const cut = !link.ends.includes(index) && crosses(points, block, 5);
  return 20 * Number(overlaps(label, grown(block, CLEARANCE))) + 12 * Number(cut);
}

const covers = ({ blocksAt, labelsAt }: Floor, { through }: Link, label: Rect, gap: number): boolean =>
  labelsAt.within(grown(label, Math.min(gap, 4))).length > 0 ||
  blocksAt.within(grown(label, gap)).some((index) => !through.includes(index));

/** The label where it is, or else at the nearest place where it covers nothing. */
function cleared(floor: Floor, link: Link, label: Rect): Rect {
  if (covers(floor, link, label, 0))
    for (const place of placesAround(centre(label))) {
      const tried = around(rounded(place), label);
      if (!covers(floor, link, tried, CLEARANCE)) return tried;
    }
  return label;
}

/** The first place where the edge is in nobody's way, or else the place where it is least so. */
function best(floor: Floor, link: Link, places: Iterable<Point>, effort: number): Rect {
  let [label, least, tries] = [link.label, Infinity, 0];
  for (const place of places) {
    const tried = around(place, label);
    let cost = tries++ * DETOUR + (covers(floor, link, tried, 0) ? 16 : 0);
    effort--;
    if (cost < least && floor.drawnAt.work >= GLANCES) [label, least] = [tried, cost];
    else if (cost < least) {
      const mine = drawn(floor, link, tried);
      const [blocks, others] = [floor.blocksAt.within(mine.bounds), floor.drawnAt.within(mine.bounds)];
      for (const index of blocks) if (cost < least) cost += hindrance(floor.blocks[index], index, link, mine);
      for (const other of others) if (cost < least) cost += clash(mine, other);
      if (cost < least) [label, least] = [tried, cost];
      effort -= TRY + blocks.length + others.length;
    }
    if (least <= tries * DETOUR || effort < 0) break;
  }
  return label;
}

/** `fellows` are the links that join the same two ends, either way. */
function placesFor(blocks: Block[], link: Link, fellows: Link[]): Iterable<Point> {
  const [labels, rank] = [fellows.map(({ label }) => label), fellows.indexOf(link)];
  const [a, b] = fellows[0].ends.map((end) => blocks[end]);
  if (!isLoop(link) && !link.hollow.includes(true)) return placesBetween(a, b, labels, rank);
  const box = blocks[link.ends[link.hollow[0] ? 1 : 0]];
  return placesBeside(box, link.label, fellows.length > FEW_LOOPS ? [columnsBeside(box, labels)[rank]] : []);
}

/** Where the label of each link goes. None covers a block or another label. Short edges choose first. */
export function placeLabels(blocks: Block[], links: Link[]): Rect[] {
  const floor: Floor = { blocks, blocksAt: new Grid(), labelsAt: new Grid(), drawnAt: new Grid() };
  for (const [index, block] of blocks.entries()) if (block.role !== "room") floor.blocksAt.add(block, index);
  const free = links.filter(({ pinned }) => !pinned);
  const labels = new Map<Link, Rect>();
  const settle = (link: Link, label: Rect): void => {
    labels.set(link, label);
    floor.labelsAt.add(label, label);
    const mine = free.length > 0 && floor.drawnAt.work < GLANCES && drawn(floor, link, label);
    if (mine) floor.drawnAt.add(mine.bounds, mine);
  };
  for (const link of links) if (link.pinned && !covers(floor, link, link.label, 0)) settle(link, link.label);
  for (const link of links) if (link.pinned && !labels.has(link)) settle(link, cleared(floor, link, link.label));

  const pairOf = ({ ends }: Link): string => ends.toSorted().join();
  const fellows = grouped(free, pairOf);
  const turn = (link: Link): number => {
    if (isLoop(link) && fellows.get(pairOf(link))!.length > FEW_LOOPS) return 0;
    const { width, height } = hull(link.ends.map((end) => blocks[end]));
    return isLoop(link) || link.hollow.includes(true) ? Number.MAX_VALUE : width + height;
  };
  const turns = new Map(free.map((link) => [link, turn(link)]));
  for (const link of free.sort((a, b) => turns.get(a)! - turns.get(b)!)) {
    const places = placesFor(blocks, link, fellows.get(pairOf(link))!);
    settle(link, cleared(floor, link, best(floor, link, places, EFFORT / free.length)));
  }
  return links.map((link) => labels.get(link)!);
}
