import type { Id } from "../language/diagnostic.ts";
import { type Chart, isPseudo, type Note, type Point, type State, type Transition } from "../model/project.ts";
import type { Curve, End } from "./curve.ts";
import type { Rect } from "./geometry.ts";

/** A chart, a state or a note as drawn, in the coordinates of the canvas. */
export interface Shape {
  id: Id;
  chart: Chart;
  state?: State;
  note?: Note;
  /** Missing for the chart's own frame. */
  parent?: Shape;
  children: Shape[];
  /** What the stored positions of its children count from. It is the box's corner only while there are none. */
  origin: Point;
  box: Rect;
  /** The height of the name and what is listed under it. */
  header: number;
  /** The width of that text. */
  headerWidth: number;
  /** The internal transitions that it lists. */
  internals: Arrow[];
  initial: boolean;
  /** Its children are hidden. */
  folded: boolean;
}

export interface Arrow {
  transition: Transition;
  source: Shape;
  target: Shape;
  label: Rect;
  /** Empty for an internal transition, whose label is a row of its state. */
  curve: Curve;
  /** The layout says where the label is. */
  bent: boolean;
  /** Its turn, from 1, among the transitions of its source that wait for the same event. */
  priority?: number;
}

export interface Scene {
  /** A parent stands before its children. */
  shapes: Map<Id, Shape>;
  arrows: Map<Id, Arrow>;
  /** The folded shape that hides each state and transition which is not drawn. */
  hidden: Map<Id, Shape>;
}

/** The shape and its ancestors, innermost first. */
export const lineage = (shape?: Shape): Shape[] => (shape ? [shape, ...lineage(shape.parent)] : []);

export const subtree = (shape: Shape): Shape[] => [shape, ...shape.children.flatMap(subtree)];

export const isInside = ({ parent }: Shape, ancestor: Shape): boolean =>
  parent !== undefined && (parent.id === ancestor.id || isInside(parent, ancestor));

export const isParallel = (shape?: Shape): boolean => shape?.state?.kind === "parallel";

export const isRegion = (shape: Shape): boolean => isParallel(shape.parent);

export const isLeaf = (shape: Shape): boolean => !!shape.state && shape.children.length === 0 && !isRegion(shape);

/** A symbol stands for it, with no name. An unnamed final state is one too, unless it has actions to show. */
export const isGlyph = (state?: State): boolean =>
  !!state && (isPseudo(state) || (state.kind === "final" && !!state.unnamed && !state.entry && !state.exit));

export function outlineOf({ state }: Shape): End["outline"] {
  if (!isGlyph(state)) return undefined;
  return state!.kind === "choice" ? "diamond" : state!.kind === "fork" || state!.kind === "join" ? "bar" : "round";
}

/** From the corner of an initial state. */
export const INITIAL_MARKER: Rect = { x: -18, y: -8, width: 18, height: 20 };

/** Whether this end of the arrow is on the inner side of its state's border. */
export function isHollow(arrow: Arrow, end: "source" | "target"): boolean {
  const [shape, other] = [arrow[end], arrow[end === "source" ? "target" : "source"]];
  return isInside(other, shape) || (shape.id === other.id && isRegion(shape));
}

/** The side on which a region meets the one before it. */
export function dividerOf({ id, parent }: Shape): "left" | "top" | undefined {
  if (!isParallel(parent)) return undefined;
  const { box } = parent!.children.find((child) => child.id === id)!;
  if (box.x > parent!.box.x) return "left";
  return parent!.children.some((other) => other.box.y < box.y) ? "top" : undefined;
}

/** A simple state has its text in the middle. */
export function headerOf(shape: Shape): Rect {
  const { box, header } = shape;
  return { ...box, y: box.y + (isLeaf(shape) ? (box.height - header) / 2 : 0), height: header };
}

/** The frame whose header lists a variable or an omission. */
export const frameOfVariable = ({ shapes }: Scene, id: Id): Shape | undefined =>
  [...shapes.values()].find(
    ({ parent, chart }) => !parent && [...chart.variables, ...(chart.omissions ?? [])].some((row) => row.id === id),
  );

/** Where an element is drawn, or what hides it; nothing for one that is not on the canvas. */
export function rectOf(scene: Scene, id: Id): Rect | undefined {
  const rect = (scene.shapes.get(id) ?? scene.hidden.get(id))?.box ?? scene.arrows.get(id)?.label;
  const frame = rect ? undefined : frameOfVariable(scene, id);
  return frame ? headerOf(frame) : rect;
}
