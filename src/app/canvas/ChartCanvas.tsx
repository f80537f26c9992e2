import "@xyflow/react/dist/base.css";
import "./drawing.css";
import "./state.css";
import "./transition.css";
import "./canvas.css";
import {
  Background,
  ReactFlow,
  type ReactFlowProps,
  ReactFlowProvider,
  useKeyPress,
  useReactFlow,
} from "@xyflow/react";
import { type ReactElement, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { useDocument } from "../store/document.ts";
import { layOutNewCharts } from "./auto-layout.ts";
import { ChartNode } from "./ChartNode.tsx";
import { CanvasMenu, SelectionBar, Toolbar } from "./Controls.tsx";
import { directCamera, MAX_ZOOM, MIN_ZOOM, releaseCamera } from "./camera.ts";
import { hearPastes } from "./clipboard.ts";
import { useCanvasCommands } from "./commands.ts";
import { FieldEditor } from "./FieldEditor.tsx";
import { flag } from "./flags.ts";
import { hit, onDoubleClick, onPress } from "./gestures.ts";
import { Minimap } from "./Minimap.tsx";
import { Mistakes } from "./Mistakes.tsx";
import { nodesOf, type ShapeNode } from "./nodes.ts";
import { DragMarks, Hint } from "./Overlays.tsx";
import { NoteNode, StateNode } from "./StateNode.tsx";
import { currentScene, startEditing, useCanvas } from "./store.ts";
import { TransitionEdges } from "./TransitionEdge.tsx";

/**
 * React Flow draws, pans and zooms. Pressing, dragging and selecting are ours (gestures.ts), since its own drags
 * cannot be cancelled and know nothing of nesting.
 */
const FLOW: ReactFlowProps<ShapeNode> = {
  nodeTypes: { chart: ChartNode, state: StateNode, note: NoteNode },
  zIndexMode: "manual",
  minZoom: MIN_ZOOM,
  maxZoom: MAX_ZOOM,
  panOnScroll: true,
  panOnScrollSpeed: 1,
  zoomOnDoubleClick: false,
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  elementsSelectable: false,
  connectOnClick: false,
  disableKeyboardA11y: true,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
  onMove: (event) => event && releaseCamera(),
};

const SPACE = { preventDefault: false };
const MIDDLE_BUTTON = [1];

function Canvas(): ReactElement {
  const settled = useDocument(currentScene);
  const { drag, busy } = useCanvas(useShallow(({ drag, busy }) => ({ drag, busy })));
  const scene = drag?.scene ?? settled;
  const carried = drag?.carried;
  const nodes = useMemo(() => nodesOf(scene, carried), [scene, carried]);
  const panning = useKeyPress("Space", SPACE);
  const flow = useReactFlow();
  const pane = useRef<HTMLDivElement>(null);
  useCanvasCommands();
  useEffect(hearPastes, []);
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
          <ReactFlow {...FLOW} nodes={nodes} panOnDrag={panning || MIDDLE_BUTTON}>
            <Background gap={16} />
            <TransitionEdges arrows={scene.arrows} />
            <DragMarks />
          </ReactFlow>
        </div>
      </CanvasMenu>
      <Hint scene={settled} />
      {!drag && directed && <SelectionBar scene={scene} />}
      {directed && <Minimap scene={settled} />}
      {!drag && directed && <Mistakes scene={scene} />}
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
