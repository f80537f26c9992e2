import { addStateAt, holderFor, shapeNear } from "../../drawing/arrange.ts";
import { around, centre, moved, reach } from "../../drawing/geometry.ts";
import { isGlyph, type Shape } from "../../drawing/shape.ts";
import { LEAF } from "../../drawing/tree.ts";
import type { Id } from "../../language/diagnostic.ts";
import { addTransition } from "../../model/edits/transitions.ts";
import { newId, type Point, type Project } from "../../model/project.ts";
import { select } from "../store/view.ts";
import { revealElements } from "./camera.ts";
import { clearing } from "./placing.ts";
import { change, currentScene, type Editing, startEditing } from "./store.ts";

const MOST_ASIDE = 320;

export function show(ids: Id[]): void {
  select(ids);
  revealElements(ids);
}

/** Makes a shape and opens its text, if it shows one. With a `source`, a transition leads to it and its label opens next. */
export function create(make: (draft: Project) => Id, source?: Id): void {
  const gesture = newId();
  const id = change(make, gesture);
  const transition = source && change((draft) => addTransition(draft, source, id), gesture);
  const next: Editing | undefined = transition ? { id: transition, field: "label", gesture } : undefined;
  const { state, note } = currentScene().shapes.get(id)!;
  show([id]);
  startEditing(isGlyph(state) ? next : { id, field: note ? "note" : "name", gesture, next });
}

export function createStateAt(point: Point): void {
  const shape = shapeNear(currentScene(), point);
  create((draft) => addStateAt(draft, point, shape && holderFor(shape)));
}

/** Makes a state on one side of `source`, and a transition to it. With no room near, the siblings make way. */
export function grow(source: Shape, way: Point): void {
  const holder = holderFor(source.parent!);
  const wanted = moved(centre(source.box), way, reach(source.box, way) + (way.x ? 152 : 88));
  const aside = clearing(around(wanted, LEAF), holder.children, { x: Math.abs(way.y), y: Math.abs(way.x) });
  const point = aside.x + aside.y > MOST_ASIDE ? wanted : moved(wanted, aside);
  create((draft) => addStateAt(draft, point, holder), source.id);
}

/** Makes a transition and opens its label. */
export function createTransition(make: (draft: Project) => Id): void {
  const gesture = newId();
  const id = change(make, gesture);
  show([id]);
  startEditing({ id, field: "label", gesture });
}

export const connect = (source: Id, target: Id): void =>
  createTransition((draft) => addTransition(draft, source, target));
