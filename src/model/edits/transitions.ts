import type { Id } from "../../language/diagnostic.ts";
import { newId, type Project, type Transition } from "../project.ts";
import { chartOf } from "./tree.ts";

const transitionOf = (draft: Project, id: Id): Transition =>
  chartOf(draft, id).transitions.find((transition) => transition.id === id)!;

/** Joins two states of one chart, with the lowest priority. */
export function addTransition(draft: Project, source: Id, target: Id): Id {
  const id = newId();
  chartOf(draft, source).transitions.push({ id, source, target, label: "" });
  return id;
}

export function setLabel(draft: Project, id: Id, label: string): void {
  transitionOf(draft, id).label = label;
}

/** Moves one end to another state of the chart. The bend goes, since it was made for the old ends. */
export function reconnect(draft: Project, id: Id, end: "source" | "target", state: Id): void {
  const transition = transitionOf(draft, id);
  if (transition[end] === state) return;
  transition[end] = state;
  delete draft.layout.bends[id];
}
