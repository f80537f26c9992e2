import type { Id } from "../../../language/diagnostic.ts";
import type { Chart, Point, State, Transition } from "../../../model/project.ts";
import type { Curve } from "./curve.ts";
import type { Rect } from "./geometry.ts";

/** A chart or a state as drawn, in the coordinates of the canvas. */
export interface Shape {
  id: Id;
  chart: Chart;
  /** Missing for the chart's own frame. */
  state?: State;
  parent?: Shape;
  children: Shape[];
  /** What the stored positions of its children count from. It is the box's corner only while there are none. */
  origin: Point;
  box: Rect;
  /** The height of the name and what is listed under it. */
  header: number;
  initial: boolean;
}

export interface Arrow {
  transition: Transition;
  source: Shape;
  target: Shape;
  label: Rect;
  curve: Curve;
  /** The user put the label there. */
  bent: boolean;
}

export interface Scene {
  /** A parent stands before its children. */
  shapes: Map<Id, Shape>;
  arrows: Map<Id, Arrow>;
}

/** The shape and its ancestors, innermost first. */
export const lineage = (shape?: Shape): Shape[] => (shape ? [shape, ...lineage(shape.parent)] : []);

export const subtree = (shape: Shape): Shape[] => [shape, ...shape.children.flatMap(subtree)];

export const isInside = ({ parent }: Shape, ancestor: Shape): boolean =>
  parent !== undefined && (parent.id === ancestor.id || isInside(parent, ancestor));

export const isParallel = (shape?: Shape): boolean => shape?.state?.kind === "parallel";

export const isRegion = (shape: Shape): boolean => isParallel(shape.parent);

export const isLeaf = (shape: Shape): boolean => !!shape.state && shape.children.length === 0 && !isRegion(shape);

export const headerOf = ({ box, header }: Shape): Rect => ({ ...box, height: header });

export const frameOfVariable = ({ shapes }: Scene, id: Id): Shape | undefined =>
  [...shapes.values()].find(({ state, chart }) => !state && chart.variables.some((variable) => variable.id === id));

/** Where an element is drawn; nothing for one that is not on the canvas. */
export function rectOf(scene: Scene, id: Id): Rect | undefined {
  const rect = scene.shapes.get(id)?.box ?? scene.arrows.get(id)?.label;
  const frame = rect ? undefined : frameOfVariable(scene, id);
  return frame ? headerOf(frame) : rect;
}
