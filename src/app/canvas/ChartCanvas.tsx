import "@xyflow/react/dist/base.css";
import "./drawing.css";
import "./canvas.css";
import {
  Background,
  ConnectionMode,
  ReactFlow,
  type ReactFlowProps,
  ReactFlowProvider,
  useKeyPress,
  useReactFlow,
} from "@xyflow/react";
import { type ReactElement, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Id } from "../../language/diagnostic.ts";
import { useShortcuts } from "../commands/command.ts";
import { useDocument } from "../store/document.ts";
import { layOutNewCharts } from "./auto-layout.ts";
import { ChartNode } from "./ChartNode.tsx";
import { CanvasMenu, SelectionBar, Toolbar } from "./Controls.tsx";
import { directCamera, MIN_ZOOM, releaseCamera } from "./camera.ts";
import { SHORTCUTS } from "./commands.ts";
import { FieldEditor } from "./FieldEditor.tsx";
import { flag } from "./flags.ts";
import { hit, onDoubleClick, onPress } from "./gestures.ts";
import { DragMarks, Hint, Mistakes } from "./Overlays.tsx";
import { type ShapeNode, StateNode } from "./StateNode.tsx";
import { type Arrow, isLeaf, lineage, type Shape } from "./scene/shape.ts";
import { currentScene, startEditing, useCanvas } from "./store.ts";
import { type ArrowEdge, TransitionEdge } from "./TransitionEdge.tsx";

/** Containers lie by depth, then come edges, then simple states; drawing.css puts the labels on top. */
const LAYER = { edge: 1000, leaf: 1001, carried: 2000 };

/**
 * React Flow draws, pans and zooms. Pressing, dragging and selecting are ours (gestures.ts), since its own drags
 * cannot be cancelled and know nothing of nesting.
 */
const FLOW: ReactFlowProps<ShapeNode, ArrowEdge> = {
  nodeTypes: { chart: ChartNode, state: StateNode },
  edgeTypes: { default: TransitionEdge },
  connectionMode: ConnectionMode.Loose,
  zIndexMode: "manual",
  minZoom: MIN_ZOOM,
  panOnScroll: true,
  panOnScrollSpeed: 1,
  zoomOnDoubleClick: false,
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  connectOnClick: false,
  disableKeyboardA11y: true,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
  onMove: (event) => event && releaseCamera(),
};

/** The same shape gives the same node, so a frame of a drag renders only what moved. */
const elements = new WeakMap<Shape | Arrow, ShapeNode | ArrowEdge>();

function cached<T extends ShapeNode | ArrowEdge>(key: Shape | Arrow, make: () => T): T {
  if (!elements.has(key)) elements.set(key, make());
  return elements.get(key) as T;
}

const nodeOf = (shape: Shape, carried?: Set<Id>): ShapeNode =>
  cached(shape, () => {
    const { x, y, ...size } = shape.box;
    const layer = isLeaf(shape) ? LAYER.leaf : lineage(shape).length;
    const zIndex = shape.state && carried?.has(shape.id) ? LAYER.carried + layer : layer;
    const kind = shape.state ? { type: "state", className: "nopan" } : { type: "chart" };
    // Without `measured`, React Flow forgets a changed node's handles, and its edges flicker.
    return { id: shape.id, ...kind, position: { x, y }, ...size, measured: size, zIndex, data: { shape } };
  });

const edgeOf = (arrow: Arrow): ArrowEdge =>
  cached(arrow, () => {
    const { id, source, target } = arrow.transition;
    return { id, source, target, zIndex: LAYER.edge, domAttributes: { "aria-hidden": true }, data: { arrow } };
  });

const SPACE = { preventDefault: false };
const MIDDLE_BUTTON = [1];

function Canvas(): ReactElement {
  const settled = useDocument(currentScene);
  const { drag, busy } = useCanvas(useShallow(({ drag, busy }) => ({ drag, busy })));
  const scene = drag?.scene ?? settled;
  const carried = drag?.carried;
  const nodes = useMemo(() => [...scene.shapes.values()].map((shape) => nodeOf(shape, carried)), [scene, carried]);
  const edges = useMemo(() => [...scene.arrows.values()].map(edgeOf), [scene]);
  const panning = useKeyPress("Space", SPACE);
  const flow = useReactFlow();
  const pane = useRef<HTMLDivElement>(null);
  useShortcuts(SHORTCUTS);
  const [directed, setDirected] = useState(false);
  useLayoutEffect(() => {
    setDirected(flow.viewportInitialized);
    return flow.viewportInitialized ? directCamera(flow, pane.current!) : undefined;
  }, [flow]);
  useLayoutEffect(() => {
    void layOutNewCharts();
    const stop = useDocument.subscribe(layOutNewCharts);
    return () => {
      stop();
      startEditing(undefined);
    };
  }, []);
  return (
    <section
      ref={pane}
      className="canvas"
      aria-label="Statecharts"
      aria-busy={busy}
      tabIndex={-1}
      data-panning={flag(panning)}
      data-dragging={flag(drag !== undefined)}
      onPointerDown={panning ? undefined : onPress}
      onDoubleClick={onDoubleClick}
      onPointerOver={(event) => useCanvas.setState({ hovered: hit(event).id })}
      onPointerLeave={() => useCanvas.setState({ hovered: undefined })}
    >
      <Toolbar />
      <CanvasMenu>
        <div className="canvas-drawing">
          <ReactFlow {...FLOW} nodes={nodes} edges={edges} panOnDrag={panning || MIDDLE_BUTTON}>
            <Background gap={16} />
            <DragMarks />
          </ReactFlow>
        </div>
      </CanvasMenu>
      <Hint scene={settled} />
      {!drag && directed && <SelectionBar scene={scene} />}
      {!drag && <Mistakes scene={scene} />}
      <FieldEditor scene={scene} />
    </section>
  );
}

/** All the charts of the project, side by side. It fills its parent. */
export function ChartCanvas(): ReactElement {
  return (
    <ReactFlowProvider>
      <Canvas />
    </ReactFlowProvider>
  );
}
