import { ViewportPortal } from "@xyflow/react";
import type { ReactElement } from "react";
import type { Scene } from "../../drawing/shape.ts";
import { useCanvas } from "./store.ts";
import { Stroke } from "./TransitionEdge.tsx";

/** The keys of a drag, or else what to do next until the first transition is drawn. */
export function Hint({ scene: { shapes, arrows } }: { scene: Scene }): ReactElement | undefined {
  if (useCanvas(({ drag }) => drag?.guides !== undefined))
    return <p className="canvas-hint placeholder next">Shift keeps to one axis. Alt copies. Escape cancels.</p>;
  if (shapes.size === 0)
    return <p className="canvas-hint placeholder">Double-click anywhere to draw your first state.</p>;
  if (arrows.size > 0 || ![...shapes.values()].some(({ state }) => state)) return undefined;
  return <p className="canvas-hint placeholder next">To add a transition, drag from a dot on the border of a state.</p>;
}

/** The wire, the marquee, the guides or the copies of a drag. */
export function DragMarks(): ReactElement {
  const { wire, marquee, guides = [], copies = [] } = useCanvas(({ drag }) => drag) ?? {};
  return (
    <ViewportPortal>
      <svg className="canvas-drag-marks" aria-hidden>
        {wire && <Stroke curve={wire} />}
        {marquee && <rect {...marquee} />}
        {copies.map((box, index) => (
          <rect key={index} {...box} rx={8} />
        ))}
        {guides.map(([from, to], index) => (
          <line key={index} className="canvas-guide" x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
        ))}
      </svg>
    </ViewportPortal>
  );
}
