import { MoveRight, PanelTop, Square, StickyNote, Variable, Zap } from "lucide-react";
import { counted } from "../../language/counted.ts";
import type { Id } from "../../language/diagnostic.ts";
import { usesOfEvents } from "../../model/edits/events.ts";
import { uncover } from "../../model/edits/states.ts";
import type { Chart } from "../../model/project.ts";
import { goTo, modelOf } from "../shell/navigate.ts";
import { edit, useDocument } from "../store/document.ts";
import { useView } from "../store/view.ts";
import type { Choice } from "./picker.ts";

function showOnCanvas(elements: Id[]): void {
  edit((draft) => uncover(draft, elements));
  useView.setState({ model: undefined, selection: elements, focus: { elements } });
}

function partsOf({ id, name, states, transitions, variables, notes = [] }: Chart): Choice[] {
  const names = new Map(states.map((state) => [state.id, state.name]));
  const part = (element: Id, icon: Choice["icon"], label = "", detail = name): Choice[] =>
    label ? [{ icon, label, detail, run: () => showOnCanvas([element]) }] : [];
  return [
    ...part(id, PanelTop, name, "Chart"),
    ...states.flatMap((state) => part(state.id, Square, state.name)),
    ...variables.flatMap((variable) => part(variable.id, Variable, variable.text)),
    ...transitions.flatMap(({ id, label, source, target }) =>
      part(id, MoveRight, label, `${names.get(source)} → ${names.get(target)}`),
    ),
    ...states.flatMap((state) =>
      (["entry", "exit"] as const).flatMap((field) =>
        part(state.id, Square, state[field], `${field} of ${state.name}`),
      ),
    ),
    ...notes.flatMap((note) => part(note.id, StickyNote, note.text)),
  ];
}

/** All that a search can lead to. An event leads to its uses on the canvas, or else to its first use elsewhere. */
export function findables(): Choice[] {
  const { project } = useDocument.getState();
  const events = [...usesOfEvents(project)].map(
    ([label, uses]): Choice => ({
      icon: Zap,
      label,
      detail: `Event, ${counted(uses.length, "use")}`,
      run() {
        const drawn = uses.filter((id) => "states" in (modelOf(project, id) ?? {}));
        if (drawn.length > 0) showOnCanvas(drawn);
        else goTo({ element: uses[0] });
      },
    }),
  );
  return [...events, ...project.charts.flatMap(partsOf)];
}
