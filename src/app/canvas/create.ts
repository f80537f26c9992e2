import type { Id } from "../../language/diagnostic.ts";
import { addTransition } from "../../model/edits/transitions.ts";
import { newId, type Project } from "../../model/project.ts";
import { select } from "../store/view.ts";
import { revealElements } from "./camera.ts";
import { change, startEditing } from "./store.ts";

/** Makes a state or a chart and opens its name. With a `source`, a transition leads to it and its label opens next. */
export function create(make: (draft: Project) => Id, source?: Id): void {
  const gesture = newId();
  const id = change(make, gesture);
  const transition = source && change((draft) => addTransition(draft, source, id), gesture);
  select([id]);
  revealElements([id]);
  startEditing({
    id,
    field: "name",
    gesture,
    next: transition ? { id: transition, field: "label", gesture } : undefined,
  });
}

export function connect(source: Id, target: Id): void {
  const gesture = newId();
  const id = change((draft) => addTransition(draft, source, target), gesture);
  select([id]);
  startEditing({ id, field: "label", gesture });
}
