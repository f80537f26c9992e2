import { ViewportPortal } from "@xyflow/react";
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { isError } from "../../language/diagnostic.ts";
import { newId } from "../../model/project.ts";
import { edit } from "../store/document.ts";
import { useDiagnostics } from "../store/translation.ts";
import { useView } from "../store/view.ts";
import { Button } from "../ui/Button.tsx";
import { Floating } from "./Floating.tsx";
import { flag } from "./flags.ts";
import { centre } from "./scene/geometry.ts";
import { headerOf, rectOf, type Scene } from "./scene/shape.ts";
import { useCanvas } from "./store.ts";
import { Stroke } from "./TransitionEdge.tsx";

/** What to do next, until the first transition is drawn. */
export function Hint({ scene: { shapes, arrows } }: { scene: Scene }): ReactElement | undefined {
  if (shapes.size === 0)
    return <p className="canvas-hint placeholder">Double-click anywhere to draw your first state.</p>;
  if (arrows.size > 0 || ![...shapes.values()].some(({ state }) => state)) return undefined;
  return <p className="canvas-hint placeholder next">To add a transition, drag from a dot on the border of a state.</p>;
}

/** The wire or the marquee of a drag. */
export function DragMarks(): ReactElement {
  const { wire, marquee } = useCanvas(({ drag }) => drag) ?? {};
  return (
    <ViewportPortal>
      <svg className="canvas-drag-marks" aria-hidden>
        {wire && <Stroke curve={wire} />}
        {marquee && <rect {...marquee} />}
      </svg>
    </ViewportPortal>
  );
}

/** What is wrong with the element under the pointer, or else with the selected one. */
export function Mistakes({ scene }: { scene: Scene }): ReactElement | undefined {
  const hovered = useCanvas((canvas) => canvas.hovered ?? "");
  const selected = useView(({ selection }) => (selection.length === 1 ? selection[0] : ""));
  const id = useDiagnostics(hovered).length > 0 ? hovered : selected;
  const diagnostics = useDiagnostics(id);
  const shape = scene.shapes.get(id);
  const rect = shape ? headerOf(shape) : rectOf(scene, id);
  if (!rect || diagnostics.length === 0) return undefined;
  return (
    <Floating
      className="canvas-mistakes"
      at={{ x: centre(rect).x, y: rect.y + rect.height }}
      pivot={{ x: 0.5, y: 0 }}
      data-element={id}
      data-selected={flag(id === selected)}
    >
      <ul role="status">
        {diagnostics.map((diagnostic) => {
          const { severity, message, fix, origin } = diagnostic;
          const declare = (): void => edit((draft) => draft.declarations.push({ id: newId(), text: fix!.declaration }));
          return (
            <li key={`${origin.field} ${origin.span?.start} ${message}`} data-severity={severity}>
              {isError(diagnostic) ? <CircleAlert aria-label="Error" /> : <TriangleAlert aria-label="Warning" />}
              <span>{message}</span>
              {fix && <Button onClick={declare}>{fix.title}</Button>}
            </li>
          );
        })}
      </ul>
    </Floating>
  );
}
