import type { Id } from "../../language/diagnostic.ts";
import type { Element, Project } from "../project.ts";
import { mend, withDescendants } from "./tree.ts";

/** Removes charts, states, transitions, variables and notes, with all that hangs on them. Other ids are ignored. */
export function removeElements(draft: Project, ids: Id[]): void {
  // In place, so that a list that loses nothing stays the same object.
  const drop = <T extends Element>(elements: T[], doomed: (element: T) => boolean): void => {
    for (let index = elements.length - 1; index >= 0; index--) {
      if (!doomed(elements[index])) continue;
      const [{ id }] = elements.splice(index, 1);
      delete draft.layout.positions[id];
      delete draft.layout.bends[id];
      delete draft.layout.folded?.[id];
    }
  };
  for (const chart of draft.charts) {
    const gone = withDescendants(
      chart,
      ids.includes(chart.id) ? [...chart.states, ...(chart.notes ?? [])].map(({ id }) => id) : ids,
    );
    const bereft = new Set(chart.states.filter(({ id }) => gone.has(id)).map(({ parent }) => parent));
    drop(chart.variables, ({ id }) => gone.has(id));
    drop(chart.notes ?? [], ({ id }) => gone.has(id));
    if (chart.notes?.length === 0) delete chart.notes;
    drop(chart.transitions, ({ id, source, target }) => gone.has(id) || gone.has(source) || gone.has(target));
    drop(chart.states, ({ id }) => gone.has(id));
    for (const { parent } of chart.states) bereft.delete(parent);
    for (const state of chart.states) if (bereft.has(state.id)) state.kind = "state";
    mend(draft, chart);
  }
  drop(draft.charts, ({ id }) => ids.includes(id));
}
