import type { ReactElement } from "react";
import { addVariable, renameChart, setVariable } from "../../model/edits/charts.ts";
import { renameState, setAction } from "../../model/edits/states.ts";
import { setLabel } from "../../model/edits/transitions.ts";
import type { Point, Project } from "../../model/project.ts";
import { InlineEditor } from "../ui/InlineEditor.tsx";
import { focusCanvas } from "./camera.ts";
import { Floating } from "./Floating.tsx";
import { centre, moved } from "./scene/geometry.ts";
import { frameOfVariable, isLeaf, type Scene, type Shape } from "./scene/shape.ts";
import { LINE, linesOf, TITLE } from "./scene/text.ts";
import { change, type Editing, startEditing, useCanvas } from "./store.ts";

interface Field {
  label: string;
  value: string;
  placeholder?: string;
  /** The left end of its line, or the middle if it is `centred`. */
  at: Point;
  centred?: boolean;
  write(draft: Project, text: string): void;
}

const rowOf = ({ box }: Shape, row: number): Point => moved(box, { x: 8, y: TITLE + (row + 0.5) * LINE });

function fieldOf(scene: Scene, { id, field }: Editing): Field | undefined {
  const arrow = scene.arrows.get(id);
  if (arrow)
    return {
      label: "Transition label",
      value: arrow.transition.label,
      placeholder: "event [guard] / action",
      at: centre(arrow.label),
      centred: true,
      write: (draft, text) => setLabel(draft, id, text),
    };
  const shape = scene.shapes.get(id) ?? frameOfVariable(scene, id);
  if (!shape) return undefined;
  const { chart, state, box } = shape;
  if (field === "entry" || field === "exit")
    return {
      label: field === "entry" ? "Entry action" : "Exit action",
      value: state?.[field] ?? "",
      placeholder: `on ${field}: send ready; count = 0`,
      at: rowOf(shape, field === "exit" ? linesOf(state?.entry ?? "", "action").length : 0),
      write: (draft, text) => setAction(draft, id, field, text),
    };
  if (field === "variable") {
    const row = chart.variables.findIndex((variable) => variable.id === id);
    return {
      label: "Variable",
      value: chart.variables[row]?.text ?? "",
      placeholder: "count: 0..3 = 0",
      at: rowOf(shape, row < 0 ? chart.variables.length : row),
      write: (draft, text) => (row < 0 ? addVariable : setVariable)(draft, id, text),
    };
  }
  return {
    label: state ? "State name" : "Chart name",
    value: (state ?? chart).name,
    at: moved(box, { x: isLeaf(shape) ? box.width / 2 : 8, y: TITLE / 2 }),
    centred: isLeaf(shape),
    write: (draft, text) => (state ? renameState : renameChart)(draft, id, text),
  };
}

/** The one field of the canvas. It lies over the text that it edits. */
export function FieldEditor({ scene }: { scene: Scene }): ReactElement | undefined {
  const editing = useCanvas((canvas) => canvas.editing);
  const field = editing && fieldOf(scene, editing);
  if (!field) return undefined;
  const { at, centred, write, ...input } = field;
  const onDone = (text?: string): void => {
    if (document.activeElement?.closest(".canvas-editor")) focusCanvas();
    startEditing(text === undefined ? undefined : editing.next);
    if (text === undefined || text === field.value) return;
    change((draft) => {
      write(draft, text);
      return editing.id;
    }, editing.gesture);
  };
  return (
    <Floating className="canvas-editor" at={at} pivot={{ x: centred ? 0.5 : 0, y: 0.5 }}>
      <InlineEditor key={editing.id + editing.field} {...input} onDone={onDone} />
    </Floating>
  );
}
