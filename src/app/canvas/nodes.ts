import type { Node } from "@xyflow/react";
import { dividerOf, isLeaf, lineage, type Scene, type Shape } from "../../drawing/shape.ts";
import type { Id } from "../../language/diagnostic.ts";

/** `shape` may be that of an earlier scene, in which it looked the same. */
export type ShapeNode = Node<{ shape: Shape }>;

/** Containers lie by depth, then come edges, then simple states; transition.css puts the labels on top. */
const LAYER = { leaf: 1001, carried: 2000 };

/** Everything that the node of a shape shows. */
const looksOf = (shape: Shape): unknown[] => [
  shape.state ?? shape.note ?? shape.chart,
  shape.chart.name,
  shape.chart.informal,
  shape.header,
  shape.initial,
  shape.folded,
  shape.children.length,
  shape.parent?.state?.kind,
  dividerOf(shape),
  ...shape.internals.flatMap(({ transition, priority }) => [transition, priority]),
];

export const same = (a: unknown[], b: unknown[]): boolean =>
  a.length === b.length && a.every((each, index) => each === b[index]);

interface Made {
  shape: Shape;
  looks: unknown[];
  node: ShapeNode;
}

let made = new Map<Id, Made>();

function make(shape: Shape, carried: boolean, before?: Made): Made {
  const { x, y, width, height } = shape.box;
  const layer = isLeaf(shape) || shape.note ? LAYER.leaf : lineage(shape).length;
  const zIndex = shape.parent && carried ? LAYER.carried + layer : layer;
  const looks = looksOf(shape);
  const kept = before && same(before.looks, looks) ? before.node : undefined;
  const place = kept ? [kept.position.x, kept.position.y, kept.width, kept.height, kept.zIndex] : [];
  if (kept && same(place, [x, y, width, height, zIndex])) return { shape, looks, node: kept };
  const kind = shape.parent ? { type: shape.note ? "note" : "state", className: "nopan" } : { type: "chart" };
  const [size, data] = [{ width, height }, kept?.data ?? { shape }];
  return { shape, looks, node: { id: shape.id, ...kind, position: { x, y }, ...size, measured: size, zIndex, data } };
}

/** React Flow's nodes. One that has not changed stays the same object, so an edit or a drag renders only what did. */
export function nodesOf({ shapes }: Scene, carried?: Set<Id>): ShapeNode[] {
  const before = made;
  made = new Map();
  return Array.from(shapes, ([id, shape]) => {
    const last = before.get(id);
    const now = last?.shape === shape ? last : make(shape, !!carried?.has(id), last);
    made.set(id, now);
    return now.node;
  });
}
