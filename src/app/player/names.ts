import type { Id } from "../../language/diagnostic.ts";
import type { Project } from "../../model/project.ts";

/** A state or a transition as the player calls it: `Idle`, `Idle → Busy`. */
export function nameOf({ charts }: Project, element: Id): string | undefined {
  const stateName = (wanted: Id): string | undefined =>
    charts.flatMap(({ states }) => states).find(({ id }) => id === wanted)?.name;
  const transition = charts.flatMap(({ transitions }) => transitions).find(({ id }) => id === element);
  return transition ? `${stateName(transition.source)} → ${stateName(transition.target)}` : stateName(element);
}
