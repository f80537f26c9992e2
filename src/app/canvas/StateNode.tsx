import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import type { ReactElement } from "react";
import { currentStep, usePlayer } from "../store/player.ts";
import { useDiagnostics } from "../store/translation.ts";
import { flag, reachable, severityOf, useDimmed, useSelected } from "./flags.ts";
import { Lines, Marked } from "./Marked.tsx";
import { isLeaf, isRegion, type Shape } from "./scene/shape.ts";
import { ACTIONS } from "./scene/text.ts";
import { useCanvas } from "./store.ts";

export type ShapeNode = Node<{ shape: Shape }>;

/** The side on which a region meets the one before it. */
function dividerOf({ id, parent }: Shape): "left" | "top" | undefined {
  const { box } = parent!.children.find((child) => child.id === id)!;
  if (box.x > parent!.box.x) return "left";
  return parent!.children.some((other) => other.box.y < box.y) ? "top" : undefined;
}

export function StateNode({ id, data: { shape } }: NodeProps<ShapeNode>): ReactElement {
  const state = shape.state!;
  const active = usePlayer((player) => currentStep(player)?.active.includes(id));
  const diagnostics = useDiagnostics(id);
  const about = (field: string): typeof diagnostics =>
    diagnostics.filter(({ origin }) => (origin.field ?? "name") === field);
  const region = isRegion(shape);
  const noun = region ? "region" : state.kind === "state" ? "state" : `${state.kind} state`;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div
      className={`canvas-state ${region ? "region" : isLeaf(shape) ? "leaf" : "composite"} ${state.kind}`}
      role="group"
      aria-label={`${state.name}, ${shape.initial ? "initial " : ""}${noun}`}
      aria-current={active}
      data-element={id}
      data-state={state.name}
      data-path={`${shape.chart.name}.${state.name}`}
      data-active={flag(active)}
      data-selected={flag(useSelected(id))}
      data-target={flag(useCanvas(({ drag }) => drag?.target === id))}
      data-dimmed={flag(useDimmed(shape.chart.id))}
      data-severity={severityOf(diagnostics)}
      data-divider={region ? dividerOf(shape) : undefined}
      {...reachable(id)}
    >
      {shape.initial && (
        <svg className="canvas-initial" viewBox="0 0 20 24" aria-hidden>
          <circle cx="6" cy="4" r="3.5" />
          <path d="M6 4 Q6 17 14 17" fill="none" />
          <path d="M19.5 17 l-6 -3 v6 z" stroke="none" />
        </svg>
      )}
      <header style={{ height: shape.header }}>
        <div className="canvas-title">
          <span data-part="name">
            <Marked text={state.name} diagnostics={about("name")} />
          </span>
        </div>
        {ACTIONS.map(
          (field) =>
            state[field] && (
              <div key={field} className="canvas-actions" data-part={field}>
                <i>{field}</i>
                <div>
                  <Lines text={state[field]} first="action" diagnostics={about(field)} />
                </div>
              </div>
            ),
        )}
      </header>
      {Object.values(Position).map((side) => (
        <Handle
          key={side}
          id={side}
          type="source"
          position={side}
          isConnectable={false}
          isConnectableStart={false}
          data-part="handle"
          title="Drag to connect"
        />
      ))}
    </div>
  );
}
