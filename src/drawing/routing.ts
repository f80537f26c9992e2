import { type Curve, hooked } from "./curve.ts";
import { along, around, centre, grown, heading, nearestIn, ORIGIN, type Rect } from "./geometry.ts";
import { placeLabels } from "./labels.ts";
import { drawLines } from "./lines.ts";
import type { Block, Link, Route } from "./link.ts";
import { memo } from "./memo.ts";
import { type Arrow, INITIAL_MARKER, isHollow, isLeaf, isRegion, lineage, outlineOf, type Shape } from "./shape.ts";

/** What lies around some arrows. */
export interface Surroundings {
  /** Shapes to keep clear of, the arrows' ends among them. */
  shapes: Shape[];
  /** The labels of other arrows. */
  labels: Rect[];
  /** What holds them all. Routes are found, and remembered, relative to its origin. */
  home?: Shape;
}

const knownRoutes = memo<Route[]>(4_000_000);

/** An edge that meets the inner side of a state's border goes out and back, unless it is local and so stays within. */
function withHook(arrow: Arrow, curve: Curve): Curve {
  if (arrow.transition.kind === "local" || arrow.source.id === arrow.target.id) return curve;
  const hook = ({ box }: Shape, line: Curve): Curve =>
    hooked(line, heading(nearestIn(grown(box, -2), line.at(-1)!), line.at(-1)!));
  if (isHollow(arrow, "target")) return hook(arrow.target, curve);
  return isHollow(arrow, "source") ? hook(arrow.source, curve.toReversed()).reverse() : curve;
}

/** Gives each arrow its label's place and its line. The labels of those that are `pinned` move only if they must. */
export function routeArrows(arrows: Arrow[], near: Surroundings, pinned: (arrow: Arrow) => boolean): void {
  const { shapes, labels, home } = near;
  const origin = home?.origin ?? ORIGIN;
  const local = ({ x, y, width, height }: Rect): Rect => ({ x: x - origin.x, y: y - origin.y, width, height });
  const mark = (rect: Rect): Block => ({ ...local(rect), role: "mark" });
  const blocks = shapes.map((shape): Block => {
    const room = isRegion(shape) || shape.id === home?.id;
    return { ...local(shape.box), role: room ? "room" : "state", outline: outlineOf(shape) };
  });
  for (const shape of shapes) {
    const { box, header, headerWidth } = shape;
    if (shape.initial) blocks.push(mark({ ...INITIAL_MARKER, ...along(box, INITIAL_MARKER) }));
    if (!isLeaf(shape) && header > 0)
      blocks.push(mark({ x: box.x + 8, y: box.y + 6, width: headerWidth - 32, height: header - 12 }));
  }
  for (const label of labels) blocks.push(mark(label));

  const indices = new Map(shapes.map(({ id }, index) => [id, index]));
  const links = arrows.map((arrow): Link => {
    const { source, target, label } = arrow;
    const hollow: Link["hollow"] = [isHollow(arrow, "source"), isHollow(arrow, "target")];
    return {
      ends: [indices.get(source.id)!, indices.get(target.id)!],
      hollow,
      through: [source, target].flatMap((end, half) =>
        lineage(hollow[half] ? end : end.parent).flatMap(({ id }) => indices.get(id) ?? []),
      ),
      label: pinned(arrow) ? local(label) : around(ORIGIN, label),
      pinned: pinned(arrow),
      title: hollow[0] ? source.headerWidth : hollow[1] ? target.headerWidth : 0,
    };
  });
  const routes = knownRoutes(JSON.stringify([blocks, links]), () => {
    const places = placeLabels(blocks, links);
    return drawLines(blocks, links, places).map((curve, index) => ({ label: places[index], curve }));
  });
  for (const [index, { label, curve }] of routes.entries()) {
    const arrow = arrows[index];
    arrow.label = around(along(centre(label), origin), label);
    arrow.curve = withHook(
      arrow,
      curve.map((point) => along(point, origin)),
    );
  }
}
