import type { ELK, ElkNode } from "elkjs/lib/elk-api.js";
import type { Id } from "../../../language/diagnostic.ts";
import type { Chart, Layout, Point } from "../../../model/project.ts";
import { rounded } from "./geometry.ts";
import { LEAF, PADDING } from "./scene.ts";
import { isInside, isParallel, lineage, type Scene, type Shape } from "./shape.ts";

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "DOWN",
  "elk.edgeRouting": "POLYLINE",
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
  "elk.layered.spacing.nodeNodeBetweenLayers": "20",
  "elk.spacing.nodeNode": "40",
  "elk.spacing.edgeNode": "20",
  "elk.spacing.edgeEdge": "16",
  "elk.spacing.componentComponent": "40",
  "elk.spacing.nodeSelfLoop": "24",
};

/** Each level is laid out by itself, so an edge counts as one between the siblings that hold its ends. */
function graphOf(scene: Scene, shape: Shape): ElkNode {
  const { id, box, header, children, chart } = shape;
  if (children.length === 0)
    return { id, ...(isParallel(shape.parent) ? LEAF : { width: box.width, height: box.height }) };
  const sibling = (end: Shape): Id => lineage(end).find(({ parent }) => parent === shape)!.id;
  const edges = chart.transitions.flatMap((transition) => {
    const { source, target, label } = scene.arrows.get(transition.id)!;
    if (!isInside(source, shape) || !isInside(target, shape)) return [];
    const [from, to] = [sibling(source), sibling(target)];
    if (from === to && (source.id !== from || target.id !== to)) return [];
    const { width, height } = label;
    const labels = [{ text: "label", width, height, layoutOptions: { "elk.edgeLabels.inline": "true" } }];
    return { id: transition.id, sources: [from], targets: [to], labels };
  });
  const margin = isParallel(shape) ? 0 : PADDING;
  const layoutOptions = {
    ...OPTIONS,
    "elk.padding": `[top=${header + margin},left=${margin},bottom=${margin},right=${margin}]`,
    ...(isParallel(shape) && { "elk.algorithm": "box", "elk.aspectRatio": "100", "elk.spacing.nodeNode": "0" }),
  };
  const ordered = children.toSorted((a, b) => Number(b.initial) - Number(a.initial));
  return { id, layoutOptions, edges, children: ordered.map((child) => graphOf(scene, child)) };
}

/** New positions for the states of the charts. */
export async function layOut(elk: ELK, scene: Scene, charts: Chart[]): Promise<Record<Id, Point>> {
  const positions: Record<Id, Point> = {};
  const read = ({ children = [] }: ElkNode): void => {
    for (const child of children) {
      positions[child.id] = rounded({ x: child.x!, y: child.y! });
      read(child);
    }
  };
  for (const { id } of charts) read(await elk.layout(graphOf(scene, scene.shapes.get(id)!)));
  return positions;
}

export const lacksLayout = ({ states }: Chart, { positions }: Layout): boolean =>
  states.length > 1 && !states.some(({ id }) => positions[id]);
