import { pointsOf } from "../../src/drawing/curve.ts";
import { crosses, overlaps } from "../../src/drawing/geometry.ts";
import { isLeaf, isRegion, lineage, type Scene } from "../../src/drawing/shape.ts";

export const pairs = <T>(items: T[]) => items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b]));

/** What is hard to read in a drawing, found by comparing everything with everything. */
export function blemishes({ shapes, arrows }: Scene) {
  const found = {
    labelOnLabel: [] as string[],
    labelOnState: [] as string[],
    edgeThroughState: [] as string[],
    edgeThroughLabel: [] as string[],
  };
  const edges = [...arrows.values()].filter(({ curve }) => curve.length > 0);
  const boxes = [...shapes.values()].filter((shape) => shape.parent && !isRegion(shape));
  for (const edge of edges) {
    const name = `${edge.source.state!.name} -> ${edge.target.state!.name}: ${edge.transition.label}`;
    const [points, holders] = [pointsOf(edge.curve), [...lineage(edge.source), ...lineage(edge.target)]];
    const around = [...lineage(edge.source.parent), ...lineage(edge.target.parent)];
    for (const shape of boxes) {
      const about = `${name} and ${shape.state?.name ?? "a note"}`;
      const title = {
        ...shape.box,
        x: shape.box.x + 8,
        y: shape.box.y + 6,
        width: shape.headerWidth - 32,
        height: shape.header - 12,
      };
      const solid = isLeaf(shape) || !around.includes(shape) ? shape.box : shape.header > 0 && title;
      if (solid && overlaps(edge.label, solid)) found.labelOnState.push(about);
      if (!holders.includes(shape) && crosses(points, shape.box)) found.edgeThroughState.push(about);
    }
    for (const { label, transition } of edges)
      if (label !== edge.label && transition.label && crosses(points, label))
        found.edgeThroughLabel.push(`${name} and ${transition.label}`);
  }
  for (const [a, b] of pairs(edges))
    if (overlaps(a.label, b.label)) found.labelOnLabel.push(`${a.transition.label} and ${b.transition.label}`);
  return found;
}
