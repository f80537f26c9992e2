import { type Edge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import type { CSSProperties, ReactElement } from "react";
import type { Point } from "../../model/project.ts";
import { currentStep, usePlayer } from "../store/player.ts";
import { useDiagnostics } from "../store/translation.ts";
import { flag, reachable, severityOf, useDimmed, useSelected } from "./flags.ts";
import { Lines } from "./Marked.tsx";
import { arrowheadOf, type Curve, pathOf } from "./scene/curve.ts";
import { centre } from "./scene/geometry.ts";
import type { Arrow } from "./scene/shape.ts";
import { useCanvas } from "./store.ts";

export type ArrowEdge = Edge<{ arrow: Arrow }>;

const centredOn = ({ x, y }: Point): CSSProperties => ({
  transform: `translate(${x}px, ${y}px) translate(-50%, -50%)`,
});

export function Stroke({ curve }: { curve: Curve }): ReactElement {
  return (
    <>
      <path className="canvas-line" d={pathOf(curve)} />
      <path className="canvas-arrowhead" d={arrowheadOf(curve)} />
    </>
  );
}

export function TransitionEdge({ id, data }: EdgeProps<ArrowEdge>): ReactElement {
  const { transition, source, target, label, curve } = data!.arrow;
  const selected = useSelected(id);
  const editing = useCanvas((canvas) => canvas.editing?.id === id);
  const diagnostics = useDiagnostics(id);
  const firedAt = usePlayer((player) =>
    currentStep(player)?.origins.some(({ element }) => element === id) ? player.index : undefined,
  );
  const flags = {
    "data-element": id,
    "data-selected": flag(selected),
    "data-hovered": flag(useCanvas(({ hovered }) => hovered === id)),
    "data-fired": flag(firedAt !== undefined),
    "data-dimmed": flag(useDimmed(source.chart.id)),
    "data-severity": severityOf(diagnostics),
  };
  const ends = `${source.state!.name} -> ${target.state!.name}`;
  return (
    <g className="canvas-edge" data-edge={ends} {...flags}>
      <path className="canvas-reach" d={pathOf(curve)} />
      <Stroke curve={curve} />
      {firedAt !== undefined && (
        <circle key={firedAt} className="canvas-token" r="4.5" style={{ offsetPath: `path("${pathOf(curve)}")` }} />
      )}
      <EdgeLabelRenderer>
        {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls */}
        <div
          className="canvas-label nopan"
          role="group"
          aria-label={`Transition from ${source.state!.name} to ${target.state!.name}`}
          style={centredOn(centre(label))}
          data-part="label"
          data-editing={flag(editing)}
          data-transition={ends}
          {...flags}
          {...reachable(id)}
        >
          <Lines text={transition.label} first="event" diagnostics={diagnostics} />
        </div>
        {selected &&
          (["source", "target"] as const).map((end) => (
            <div
              key={end}
              className="canvas-grip nopan"
              title="Drag to reconnect"
              style={centredOn(curve[end === "source" ? 0 : 4])}
              data-element={id}
              data-part={end}
            />
          ))}
      </EdgeLabelRenderer>
    </g>
  );
}
